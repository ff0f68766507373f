"""TeX maths as a tree of MathML, with nothing in it that colours, links or moves."""

import re
from typing import TypeAlias
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

# Text, or an element: its tag, attributes and children.
Tree: TypeAlias = "str | tuple[str, dict[str, str], list[Tree]]"

MAX_LENGTH = 2_000
MAX_DEPTH = 40

# A few lines of macros can expand without end.
_DEFINITION = re.compile(r"\\(def|newcommand|newenvironment)(?![a-zA-Z])")
_CHARACTER_REFERENCE = re.compile(r"&#x([0-9A-Fa-f]{1,5});")

_TOKENS = {"mi", "mn", "mo", "mtext", "mspace"}
_GROUPS = {"math", "mrow", "mstyle", "msqrt", "mpadded", "mphantom", "mtable", "mtr", "mtd"}
_CHILD_COUNTS = {
    **dict.fromkeys(["mfrac", "mroot", "msub", "msup", "munder", "mover"], 2),
    **dict.fromkeys(["msubsup", "munderover"], 3),
}
_FLAGS = ["accent", "displaystyle", "fence", "largeop", "movablelimits", "stretchy"]
_ATTRIBUTES = {
    **dict.fromkeys(_FLAGS, "true|false"),
    **dict.fromkeys(["width", "minsize", "maxsize", "lspace", "rspace"], r"[0-2](\.\d+)?em"),
    "display": "block",
    "form": "prefix|infix|postfix",
    "linethickness": "0",
    "columnalign": "left|center|right",
    "mathvariant": "normal|bold|italic|bold-italic",
}


def mathml(tex: str, *, block: bool) -> "Tree | None":
    """None if it is not TeX that can be shown in full."""
    if len(tex) > MAX_LENGTH or _DEFINITION.search(tex) or not _is_closed(tex):
        return None
    # The converter knows the environment only by its other name.
    tex = tex.replace("{aligned}", "{align*}")
    try:
        return _tree(convert_to_element(tex, display="block" if block else "inline"), depth=0)
    except Exception:  # its errors share no base class, and some are Python's own
        return None


def _is_closed(tex: str) -> bool:
    """The converter would close a brace itself, and drop whatever follows a %."""
    bare = re.sub(r"\\.", "", tex)
    return bare.count("{") == bare.count("}") and "%" not in bare


def _tree(element: Element, depth: int) -> Tree:
    tag = element.tag
    complete = tag in _TOKENS or tag in _GROUPS or _CHILD_COUNTS.get(tag) == len(element)
    unknown_command = re.match(r"\\[a-zA-Z]", element.text or "")
    if not complete or unknown_command or depth > MAX_DEPTH:
        raise ValueError(tag)
    attributes = {
        name: value
        for name, value in element.attrib.items()
        if name in _ATTRIBUTES and re.fullmatch(_ATTRIBUTES[name], value)
    }
    children = [_tree(child, depth + 1) for child in element]
    text = _CHARACTER_REFERENCE.sub(_character, element.text or "")
    text.encode()  # refuses half of a surrogate pair
    return (tag, attributes, [text, *children] if text else children)


def _character(reference: re.Match[str]) -> str:
    return chr(int(reference[1], 16))
