"""The page's own modules, and which of them import which."""

import posixpath
import re
from pathlib import Path

STATIC = Path(__file__).parent / "static"

# A static import, as Prettier lays it out. The groups are what comes before the path, and the path.
IMPORT = re.compile(r'^(import (?:[^;]*? from )?)"(\.[^"]+)";', re.MULTILINE)


def read_asset(path: str) -> str:
    return (STATIC / path).read_text(encoding="utf-8")


def resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))


def modules_behind(entry: str) -> list[str]:
    """The entry and all that it imports, as paths under static/js."""
    found = [entry]
    for module in found:
        for _, path in IMPORT.findall(read_asset(f"js/{module}")):
            if (imported := resolve(module, path)) not in found:
                found.append(imported)
    return found
