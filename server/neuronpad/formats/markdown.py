"""Markdown with TeX maths, as a tree of the few elements that the page may show.

What people also write in plain notes is not markup here: indenting, underlining with dashes, a
line that begins with > or +, and a * between two factors.
"""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, list_block
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from neuronpad.formats.tex import Tree, mathml

MAX_LENGTH = 20_000
MAX_CELLS = 5_000  # a table's short rows are filled out to the width of its first
MAX_DEPTH = 16  # below the parser's own limit, past which it drops text

_TAGS = {"p", "em", "strong", "a", "ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td"}
# The page's own headings come first.
_HEADINGS = {"h1": "h3", "h2": "h4", "h3": "h5", "h4": "h5", "h5": "h5", "h6": "h5"}
_PLAIN = {"paragraph_open", "paragraph_close", "inline", "text", "softbreak", "hardbreak"}
_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
_TIMES = re.compile(r"(?<=[^\W_]|[)\]])\*{1,2}(?=[^\W_]|[(\[]|[-−.]\d)")


def read_markdown(text: str) -> list[Tree] | None:
    """None for text that is best shown as it was typed."""
    lines = text.splitlines() or [""]
    if len(text) > MAX_LENGTH or len(lines) * max(line.count("|") for line in lines) > MAX_CELLS:
        return None
    tokens = [each for token in _parser().parse(text) for each in _flattened(token)]
    if all(token.type in _PLAIN for token in tokens) and not re.search(r"\\[$*_]", text):
        return None
    open_elements: list[list[Tree]] = [[]]
    for token in tokens:
        if token.hidden:  # the paragraphs of a tight list
            continue
        if token.nesting == 0:
            open_elements[-1].append(_leaf(token))
        elif token.nesting < 0:
            open_elements.pop()
        elif len(open_elements) > MAX_DEPTH:
            return None
        else:
            children: list[Tree] = []
            tag = token.tag if token.tag in _TAGS else _HEADINGS[token.tag]
            open_elements[-1].append((tag, _attributes(token), children))
            open_elements.append(children)
    return open_elements[0]


def _flattened(token: Token) -> list[Token]:
    parts = (token.children or []) if token.type == "inline" else [token]
    return [part for part in parts if part.type != "text" or part.content]


def _attributes(token: Token) -> dict[str, str]:
    return {name: str(value) for name, value in token.attrs.items() if name in ("href", "start")}


def _leaf(token: Token) -> Tree:
    match token.type:
        case "softbreak" | "hardbreak":
            return "\n"
        case "code_inline":
            return ("code", {}, [token.content])
        case "fence":
            return ("pre", {}, [token.content.removesuffix("\n")])
        case "math_inline" | "math_inline_double" | "math_block":
            typed = token.markup + token.content + token.markup
            shown = mathml(token.content, block=token.markup == "$$") or typed
            return ("p", {}, [shown]) if token.block else shown
        case _:
            return token.content


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return _LINK.match(url) is not None


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("zero")
    parser.enable(["heading", "list", "fence", "table"])
    parser.enable(["newline", "escape", "backticks", "emphasis", "link", "autolink"])
    parser.use(
        dollarmath_plugin,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        allow_blank_lines=False,
        double_inline=True,
    )
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.block.ruler.at("list", _list_without_plus, {"alt": ["paragraph"]})
    return parser


def _times(state: StateInline, silent: bool) -> bool:
    found = _TIMES.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _list_without_plus(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    is_plus = state.src.startswith("+", state.bMarks[start] + state.tShift[start])
    return not is_plus and list_block(state, start, end, silent)
