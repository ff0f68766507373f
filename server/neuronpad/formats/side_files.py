"""Finds the files that hold a model's weights, by one rule for uploads and for a folder."""

import hashlib
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import Protocol

from neuronpad.engine.errors import MissingFileError, NeuronpadError, quote

MAX_NAMES_SHOWN = 6


@dataclass
class SideFile:
    """What a model says of a file that it names."""

    location: str
    size: int = 0  # up to the end of its last tensor
    tensors: list[str] = field(default_factory=list)
    checksum: str = ""  # SHA-1, if the model gives one

    @property
    def parts(self) -> tuple[str, ...]:
        return PureWindowsPath(self.location).parts  # which takes both kinds of slash

    @property
    def name(self) -> str:
        return PureWindowsPath(self.location).name


class Beside(Protocol):
    """The files that came with a model."""

    def named(self, file: SideFile) -> bytes | None:
        """The one that has this file's name."""

    def renamed(self) -> bytes | None:
        """The one that is evidently meant for the model, whatever name the model gives."""


@dataclass(frozen=True)
class Uploads:
    files: dict[str, bytes]

    def named(self, file: SideFile) -> bytes | None:
        return self.files.get(file.name)

    def renamed(self) -> bytes | None:
        return next(iter(self.files.values())) if len(self.files) == 1 else None


def read_side_files(files: list[SideFile], beside: Beside) -> dict[str, bytes]:
    """Each file's bytes, by its location. Only a model's one file may have been renamed."""
    if len({file.name for file in files}) < len({file.parts for file in files}):
        raise NeuronpadError(
            "Its weights are in files of the same name in different folders, "
            "which Neuronpad cannot tell apart. Save them in one file."
        )
    found: dict[str, bytes] = {}
    for file in files:
        data = beside.named(file)
        if data is None and len(files) == 1:
            data = _renamed(file, beside)
        if data is not None:
            _check_contents(file, data)
            found[file.location] = data
    if missing := [quote(file.name) for file in files if file.location not in found]:
        raise MissingFileError(_ask_for(missing, len(files)))
    return found


def _renamed(file: SideFile, beside: Beside) -> bytes | None:
    """With no name to go by, a file of another size is another model's."""
    data = beside.renamed()
    if data is not None and len(data) != file.size:
        raise MissingFileError(
            f"{_ask_for([quote(file.name)], 1)} The file that came has another name, "
            f"and {len(data):,} bytes where the model needs {file.size:,}."
        )
    return data


def _check_contents(file: SideFile, data: bytes) -> None:
    if len(data) < file.size:
        raise NeuronpadError(f"{quote(file.name)} is too short to be this model's weights.")
    if (
        file.checksum
        and file.checksum.lower() != hashlib.sha1(data, usedforsecurity=False).hexdigest()
    ):
        raise NeuronpadError(
            f"{quote(file.name)} is not this model's weights: its checksum is another."
        )


def _ask_for(missing: list[str], count: int) -> str:
    if count == 1:
        return f"Its weights are in a second file, {missing[0]}, which must come with it."
    names = ", ".join(missing[:MAX_NAMES_SHOWN])
    more = f" and {len(missing) - MAX_NAMES_SHOWN} more" if missing[MAX_NAMES_SHOWN:] else ""
    return (
        f"Its weights are in {count} other files, which must all come with it. "
        f"Missing: {names}{more}."
    )
