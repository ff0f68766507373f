// Rows as text for other programs, in which labels stay text; and cells from a spreadsheet.

/** @typedef {(string | number)[][]} Rows The first row is the header. */

/** @param {Rows} rows */
export function toCsv(rows) {
  /** @param {string | number} cell */
  function field(cell) {
    if (typeof cell === "number") return String(cell);
    // A spreadsheet would run it. In some locales a semicolon or a tab starts a new cell too.
    const inert = cell.replace(/(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
    return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  }
  return rows.map((row) => `${row.map(field).join(",")}\n`).join("");
}

/** @param {Rows} rows */
export function toMarkdown([header, ...rows]) {
  /** @param {string | number} cell */
  const field = (cell) =>
    typeof cell === "number"
      ? cell
      : cell.replace(/[\\`*_[\]<>|&~$!]/g, "\\$&").replace(/\s+/g, " ");
  const lines = [header.map(field), header.map(() => "---:"), ...rows.map((row) => row.map(field))];
  return lines.map((cells) => `| ${cells.join(" | ")} |\n`).join("");
}

/**
 * Spreadsheets put tabs between cells; people also type semicolons, spaces or commas. An empty
 * cell keeps its place. A blank line is one in a single column, and mere spacing among wider rows.
 * @param {string} text
 */
export function parseCells(text) {
  const lines = text.replace(/^\ufeff|(\r\n?|\n)$/g, "").split(/\r\n?|\n/);
  const spaced = lines.some((line) => /[^,\s]\s+[^,\s]/.test(line.replace(/\s*\/\s*/g, "/")));
  // One comma on each line is a column of decimals as much as it is two columns.
  const commas = lines.some((line) => /,.*,|, |,-|\..*,|,.*\.|,$/.test(line));
  const separator = ["\t", ";"].find((mark) => text.includes(mark)) ?? (commas && !spaced && ",");
  const rows = lines.map((line) =>
    (separator ? line.split(separator) : line.trim().split(/\s+/)).map((cell) => cell.trim()),
  );
  const wide = rows.some((cells) => cells.length > 1);
  return rows.filter((cells) => !wide || cells.length > 1 || cells[0]);
}
