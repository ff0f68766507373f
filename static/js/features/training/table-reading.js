// The controls that correct how a table's file is read. Most start folded away.

import { countOf, shorten } from "../../document/numbers.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { dropdown } from "../../ui/fields.js";

/** @import { Reading } from "../../document/data.js" */
/** @import { TableImport } from "./table-import.js" */

/** @typedef {[string, string][]} Options */

/** @type {Options} */
const ENCODINGS = [
  ["utf-8", "Unicode (UTF-8)"],
  ["utf-16", "Unicode (UTF-16)"],
  ["cp1252", "Western (Windows-1252)"],
  ["mac-roman", "Western (Mac)"],
  ["cp850", "Western (DOS)"],
  ["cp1250", "Central European (Windows-1250)"],
  ["iso8859-2", "Central European (ISO-8859-2)"],
  ["cp1257", "Baltic (Windows-1257)"],
  ["cp1251", "Cyrillic (Windows-1251)"],
  ["koi8-r", "Cyrillic (KOI8-R)"],
  ["cp1253", "Greek (Windows-1253)"],
  ["cp1254", "Turkish (Windows-1254)"],
  ["cp1255", "Hebrew (Windows-1255)"],
  ["cp1256", "Arabic (Windows-1256)"],
  ["cp874", "Thai (Windows-874)"],
  ["cp1258", "Vietnamese (Windows-1258)"],
  ["gb18030", "Chinese (GB 18030)"],
  ["big5", "Chinese (Big5)"],
  ["cp932", "Japanese (Shift JIS)"],
  ["euc-jp", "Japanese (EUC-JP)"],
  ["cp949", "Korean (Windows-949)"],
];
/** @type {Options} */
const SEPARATORS = [
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  [" ", "Spaces"],
  ["|", "Bar"],
  [":", "Colon"],
];
/** @type {Options} */
const HEADERS = [
  ["0", "None"],
  ["1", "1 row"],
  ["2", "2 rows"],
  ["3", "3 rows"],
];
/** @type {Options} */
const UNNAMED_COLUMNS = [
  ["first", "First"],
  ["last", "Last"],
];
/** @type {Options} */
const DECIMAL_MARKS = [
  [".", "Point: 1.5"],
  [",", "Comma: 1,5"],
];
const ROWS_OFFERED = 60;

/** @param {TableImport} tableImport */
export function drawReading(tableImport) {
  const { reading, sheets } = tableImport.guess;
  const { value: preview, error } = tableImport.preview.state;
  const open = tableImport.showsReading;
  const size =
    preview && `${countOf(preview.rows, "row")}, ${countOf(preview.columns.length, "column")}`;
  return h(
    "div",
    { key: "reading", class: "table-reading" },
    sheets.length > 1 &&
      dropdown(
        "Sheet",
        reading.sheet ?? null,
        sheets.map((sheet) => [sheet, `Sheet: ${shorten(sheet, 40)}`]),
        (sheet) => tableImport.correct({ sheet }),
        { key: "sheet" },
      ),
    textButton("How it is read…", () => tableImport.set({ showsReading: !open }), {
      key: "toggle",
      "aria-expanded": open,
    }),
    !error && h("span", { key: "size", class: "quiet" }, size),
    open && h("div", { key: "choices", class: "table-choices" }, drawChoices(tableImport)),
  );
}

/** @param {TableImport} tableImport */
function drawChoices(tableImport) {
  const { reading, sheets } = tableImport.guess;
  const { first_row = 1, header_rows, row_names } = reading;
  /** @type {(label: string, value: unknown, options: Options, read: (value: string) => Reading) => ReturnType<typeof h>} */
  const choice = (label, value, options, read) => {
    const shown = value === undefined ? "" : String(value);
    /** @type {Options} */
    const unlisted = options.some(([one]) => one === shown) ? [] : [[shown, shown || "Not known"]];
    /** @param {string} chosen */
    const choose = (chosen) => chosen && tableImport.correct(read(chosen));
    const list = dropdown(label, shown, [...unlisted, ...options], choose);
    return h("label", { key: label }, label, list);
  };
  /** @type {Options} */
  const rows = Array.from({ length: ROWS_OFFERED }, (_, at) => [`${at + 1}`, `Row ${at + 1}`]);
  const isText = sheets.length === 0;
  // Each of these is a kind of UTF-8.
  const encoding = reading.encoding?.replace(/^(ascii|utf-8-sig)$/, "utf-8");
  return [
    isText && choice("Encoding", encoding, ENCODINGS, (name) => ({ encoding: name })),
    isText && choice("Separator", reading.separator, SEPARATORS, (separator) => ({ separator })),
    choice("Starts at", first_row, rows, (row) => ({ first_row: Number(row) })),
    choice("Header", header_rows, HEADERS, (count) => ({ header_rows: Number(count) })),
    choice("Decimal mark", reading.decimal, DECIMAL_MARKS, (decimal) => ({ decimal })),
    row_names !== undefined &&
      choice("Column with no name", row_names ? "first" : "last", UNNAMED_COLUMNS, (place) => ({
        row_names: place === "first",
      })),
    textButton("Guess again", () => tableImport.guessAgain(), { key: "again" }),
  ];
}
