"""The rows of a CSV, TSV or other text file."""

import codecs
import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import UNSET
from msgspec.structs import replace

from neuronpad.data.cells import is_number
from neuronpad.data.sheets import ReadingError, Row, Sheet, check_width
from neuronpad.engine.errors import quote
from neuronpad.engine.network import Reading

# In order of preference, where they fit equally well. A space stands for any run of blanks.
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
# What spreadsheets save. With every encoding to choose from, one accent is often guessed wrongly.
GUESSED_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
    *("cp932", "cp949", "gb18030"),
]
# Python has these codecs for other work. Some are slow, and some make text that cannot be saved.
NOT_ENCODINGS = {"idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape", "utf-7"}
SAMPLE_CHARACTERS, SAMPLE_LINES, SAMPLE_CELLS = 200_000, 60, 40
END = "\0"  # a last line that is in no text, so that a quote left open is seen to swallow it


def open_text(file: bytes, reading: Reading) -> Sheet:
    import chardet  # slow to load

    encoding = reading.encoding or chardet.detect(
        file, max_bytes=len(file) or 1, include_encodings=GUESSED_ENCODINGS, compat_names=False
    ).get("encoding")
    reading = replace(reading, encoding=encoding or UNSET, sheet=UNSET)
    text = _decode(file, reading)
    if reading.separator in ('"', "\r", "\n", END):
        raise ReadingError(f"{quote(reading.separator)} cannot part cells.", "separator", reading)
    reading = replace(reading, separator=reading.separator or guess_separator(text))
    return Sheet(_rows(text, reading), reading, [])


def _decode(file: bytes, reading: Reading) -> str:
    name = reading.encoding
    not_text = "This is not a CSV, TSV or xlsx file, or else it has another encoding."
    if not name:
        raise ReadingError(not_text, "encoding", reading)
    try:
        if codecs.lookup(name).name in NOT_ENCODINGS:
            raise LookupError(name)
        text = file.decode(name).lstrip("\ufeff").rstrip("\x1a\0")
    except UnicodeError:
        raise ReadingError(f"The file is not {name} text.", "encoding", reading) from None
    except (LookupError, ValueError):
        raise ReadingError(f"There is no encoding {quote(name)}.", "encoding", reading) from None
    if END in text:
        raise ReadingError(not_text, "encoding", reading)
    return text


def _lines(text: str) -> Iterator[re.Match[str]]:
    return re.finditer(r"[^\r\n]*(?:\r{0,2}\n|\r|$)", text)


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


def _rows(text: str, reading: Reading) -> Iterator[Row]:
    size = lines_read = 0

    def lines() -> Iterator[str]:
        nonlocal size, lines_read
        for found in _lines(text):
            size, lines_read = found.end(), lines_read + 1
            yield found[0]
        yield END

    line, cause = 1, "a quote in it is never closed"
    try:
        for cells in _split(lines(), reading.separator or ","):
            if cells == [END]:
                return
            if cells and cells[-1].endswith(END):
                break
            check_width(len(cells))
            yield Row(line, cells, size / (len(text) or 1))
            line = lines_read + 1
    except csv.Error as error:
        cause = f"{error}. Is a quote left open, or the separator wrong"
    raise ReadingError(f"Row {line} cannot be read: {cause}.", "separator", reading)


def guess_separator(text: str) -> str:
    """The one that gives the most regular rows of the cleanest cells.

    The idea is CleverCSV's, which is compiled and so cannot run in a browser. csv.Sniffer misreads
    decimal commas and aligned columns.
    """
    sample = itertools.islice(_lines(text[:SAMPLE_CHARACTERS]), 200)
    lines = [found[0] for found in sample if found[0].strip()]
    if lines and (declared := re.fullmatch(r'"?sep=([^"])"?\s*', lines[0].rstrip("\r\n"))):
        return declared[1]
    lines = [line for line in lines if not line.startswith(("# ", "//"))][:SAMPLE_LINES]
    if _is_one_column(lines):
        return "\t"
    return max(SEPARATORS.values(), key=lambda separator: _consistency(lines, separator))


def _is_one_column(lines: list[str]) -> bool:
    """As a name with no comma over cells like 0,5 or 1 200 is, or one over names of two words."""
    if not lines or re.search(r"[\t;,|]", lines[0]):
        return False
    counts = [len(line.split()) for line in lines]
    if counts[0] == 1 and not any(re.search(r"[\t;,|]|\d +[-\d]", line) for line in lines):
        return True
    if len(set(counts[1:])) == 1 and counts[0] > 1 and counts[1] - counts[0] in (0, 1):
        return False
    return not re.fullmatch(r"[-+.\deE\s]+", lines[0]) and all(map(is_number, lines[1:]))


def _consistency(lines: list[str], separator: str) -> float:
    try:
        rows = list(_split(lines, separator))
    except csv.Error:
        return -1
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return 0
    # Whatever is inside quotes was meant as one cell.
    bare = [re.sub(r'"[^"]*"', "x", line) for line in lines]
    cells = [cell for row in _split(bare, separator) for cell in row[:SAMPLE_CELLS]]
    clean = sum(map(_is_clean, cells)) / len(cells)
    # Prose is parted by spaces too, so they count only where they part numbers or quotes.
    if separator == " ":
        clean *= max(sum(cell == "x" or is_number(cell) for cell in cells) / len(cells), 0.1)
    return max(widths.values()) / len(rows) * max(clean, 0.1)


def _is_clean(cell: str) -> bool:
    """Whether it seems to be one value, and not several that another separator would part."""
    several = re.search(r"[\t;|]|,\S|\d\.? +[-+]?[\d.]+(\s|$)", cell)
    return several is None or is_number(cell)
