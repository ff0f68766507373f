"""Reads the files in a zip, in memory and under limits. A name is only ever a label."""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath

from neuronpad.engine.errors import LimitError, NeuronpadError
from neuronpad.engine.limits import MEGABYTE, Limits

MAX_ENTRIES = 10_000
MAX_DEPTH = 3  # a student's zip, in a platform's, in the teacher's
UNPACKING = 4  # how many times the file limit may be unpacked in all

DIRECTORY_RECORD = b"PK\x01\x02"
ENCRYPTED_FLAG, UTF8_FLAG = 0x1, 0x800
# zipfile unpacks the others without a bound on what comes out.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError)

LITTER_NAMES = {".ds_store", "thumbs.db", "desktop.ini", ".directory"}
LITTER_PREFIXES = ("._", "~$", ".~lock.")


@dataclass(frozen=True)
class Member:
    """A file, or the reason why it is not to be had."""

    path: str  # through every zip that holds it
    entry: tuple[int, ...] = ()  # its place in each of those, since names can repeat
    data: bytes = b""
    problem: str | None = None


def is_litter(path: str) -> bool:
    """Whether a desktop left it there for its own use."""
    *folders, name = path.lower().split("/")
    return "__macosx" in folders or name in LITTER_NAMES or name.startswith(LITTER_PREFIXES)


def is_zip(file: Member) -> bool:
    """Office files are zips too, so the name decides, if it has an ending."""
    if file.problem or is_litter(file.path):
        return False
    if file.path.lower().endswith(".zip"):
        return True
    return file.data.startswith(b"PK\x03\x04") and not PurePosixPath(file.path).suffix


class Unpacker:
    """Its limits are for all the zips that it is given, together."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._entries = self._bytes = 0

    def files_in(self, file: Member) -> Iterator[Member]:
        """The file itself, unless it is a zip that can be opened and holds some."""
        if not is_zip(file):
            yield file
            return
        try:
            archive = self._open(file.data, depth=len(file.entry) + 1)
        except NeuronpadError as error:
            yield Member(file.path, file.entry, problem=str(error))
            return
        for index, info in enumerate(archive.infolist()):
            if not _is_folder(info):
                yield from self.files_in(self._member(file, archive, index))

    def follow(self, data: bytes, entry: Sequence[int]) -> bytes:
        """The file that has this `entry`."""
        for depth, index in enumerate(entry, 1):
            archive = self._open(data, depth)
            if not 0 <= index < len(archive.infolist()):
                raise NeuronpadError("The zip has no such entry.")
            data = self._read(archive, archive.infolist()[index])
        return data

    def _open(self, data: bytes, depth: int) -> zipfile.ZipFile:
        """Refuses a zip by what its directory says, before any of it is unpacked."""
        self._limits.check_bytes(len(data))
        if depth > MAX_DEPTH:
            raise LimitError(f"Zips are opened only {MAX_DEPTH} deep.")
        # Counted first, because zipfile makes an object of every entry as it opens.
        if self._entries + data.count(DIRECTORY_RECORD) > MAX_ENTRIES:
            raise LimitError(f"The zip goes past the limit of {MAX_ENTRIES:,} entries.")
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
        except DAMAGE:
            raise NeuronpadError("This is not a zip, or it is damaged or cut short.") from None

        infos = archive.infolist()
        if all(map(_is_folder, infos)):
            raise NeuronpadError("The zip holds no files.")
        if all(info.flag_bits & ENCRYPTED_FLAG for info in infos if not _is_folder(info)):
            raise NeuronpadError("The zip needs a password. Unzip it first.")
        size = sum(each for each in map(_size, infos) if each <= self._limits.file_bytes)
        max_bytes = UNPACKING * self._limits.file_bytes
        if self._bytes + size > max_bytes:
            raise LimitError(f"The zip unpacks past the limit of {max_bytes // MEGABYTE:,} MB.")
        self._entries += len(infos)
        self._bytes += size
        return archive

    def _member(self, outer: Member, archive: zipfile.ZipFile, index: int) -> Member:
        info = archive.infolist()[index]
        path, entry = f"{outer.path}/{_name(info)}", (*outer.entry, index)
        try:
            return Member(path, entry, self._read(archive, info))
        except NeuronpadError as error:
            return Member(path, entry, problem=str(error))

    def _read(self, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
        self._limits.check_bytes(_size(info))
        if info.flag_bits & ENCRYPTED_FLAG:
            raise NeuronpadError("It needs a password. Unzip it first.")
        if info.compress_type not in METHODS:
            raise NeuronpadError("It is packed by a method other than Deflate. Unzip it first.")
        try:
            with archive.open(info) as file:
                return file.read(info.file_size + 1)  # with no count, a false size is no bound
        except DAMAGE:
            raise NeuronpadError("Its entry in the zip is damaged.") from None


def _size(info: zipfile.ZipInfo) -> int:
    return max(info.file_size, info.compress_size)


def _is_folder(info: zipfile.ZipInfo) -> bool:
    return info.filename.endswith(("/", "\\"))


def _name(info: zipfile.ZipInfo) -> str:
    """Without the flag a name should be in code page 437, but macOS and Linux write UTF-8."""
    name = info.filename
    if not info.flag_bits & UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name).replace("\\", "/")
