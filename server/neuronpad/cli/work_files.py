"""The files that `check` is given, with those in any folder."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from neuronpad.engine.errors import NeuronpadError
from neuronpad.formats.archive import Member
from neuronpad.loading import read_bytes


def is_folder(path: str) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (Path raises on a name that is too long)


def paths_in(work: Iterable[str], *, without: str) -> Iterator[str]:
    """`without` is the teacher's own file, which may well lie in the folder."""
    for path in work:
        if is_folder(path):
            found = _walk(path)
            yield from (each for each in found if Path(each).resolve() != Path(without).resolve())
        else:
            yield path


def read_member(path: str) -> Member:
    # A name that is not UTF-8 comes with surrogates, which could not be printed.
    name = path.replace(os.sep, "/").encode(errors="replace").decode()
    try:
        return Member(name, data=read_bytes(Path(path)))
    except OSError as error:
        return Member(name, problem=f"Cannot open it: {error.strerror}.")
    except NeuronpadError as error:
        return Member(name, problem=str(error))


def _walk(top: str) -> list[str]:
    """A folder that cannot be listed is given as it is, so that it is reported."""
    paths: list[str] = []
    errors: list[OSError] = []
    for folder, folders, names in os.walk(top, onerror=errors.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += filter(os.path.isfile, (str(Path(folder, name)) for name in names))
    return sorted(paths + [error.filename for error in errors])
