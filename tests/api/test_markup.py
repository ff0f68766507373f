"""Markdown and TeX, as the tree that the page shows."""

import pytest

from networks import network, neuron


@pytest.fixture
def tree(client):
    return lambda text: client.post("/api/markup", json={"texts": [text]}).json["trees"][0]


def elements(trees):
    for tree in trees or []:
        if not isinstance(tree, str):
            yield tree
            yield from elements(tree[2])


def words(trees):
    return "".join(tree if isinstance(tree, str) else words(tree[2]) for tree in trees)


def test_markdown_becomes_elements(tree):
    assert tree("# Try\n**this** or\n*that*\n\n3. `a`") == [
        ["h3", {}, ["Try"]],
        ["p", {}, [["strong", {}, ["this"]], " or", "\n", ["em", {}, ["that"]]]],
        ["ol", {"start": "3"}, [["li", {}, [["code", {}, ["a"]]]]]],
    ]


def test_tex_becomes_mathml(tree):
    product = [["msub", {}, [["mi", {}, ["w"]], ["mn", {}, ["1"]]]], ["mo", {}, ["<"]]]
    row = ["mrow", {}, [*product, ["mi", {}, ["θ"]]]]
    assert tree(r"$w_1 < \theta$") == [["p", {}, [["math", {}, [row]]]]]
    assert tree("$$\nw_1 < \\theta\n$$") == [["p", {}, [["math", {"display": "block"}, [row]]]]]


@pytest.mark.parametrize(
    "text",
    [
        "One\ntwo\n\n\n    three",
        "$5 and $6, or $5-$6",
        "5$ and 6$",
        "a_b_c and w_1 + w_2",
        "2 * 3 * 4, 2*3*4, w1*x1 + w2*x2, (a)*(b)*-1, x**2 + y**2",
        "x < y &amp; <b>z</b> <script>alert(1)</script>",
        "z = a\n+ b\n> 0 fires\n---",
        "[a](javascript:alert(1)) [b](/api/site) <ftp://host> [c](data:text/html,x)",
    ],
)
def test_plain_notes_stay_as_they_were_typed(tree, text):
    assert tree(text) is None


@pytest.mark.parametrize(
    "tex",
    [
        *(r"\frac{a}", "x^", "{x", r"\nonsense x", r"\left( x", "5% + x", r"\text{&#xD800;}"),
        r"\def\a{\a\a}\a",
        "{" * 900 + "x" + "}" * 900,
    ],
)
def test_bad_tex_shows_as_typed(tree, tex):
    assert tree(f"${tex}$") == [["p", {}, [f"${tex}$"]]]


def test_nothing_styles_or_loads(tree):
    shown = tree(
        r"![a](https://example.org/a.png) $\color{red} x$ $\style{color:red}{y}$ "
        r"$\href{https://example.org}{z}$ $\class{primary}{q} \hspace{900em}$ $\text{<b>}$"
    )
    assert [each[:2] for each in elements(shown) if each[1]] == [
        ["a", {"href": "https://example.org/a.png"}]
    ]
    assert words(shown).endswith("<b>")


@pytest.mark.parametrize(
    "text",
    [
        "*" * 5000 + "a" + "*" * 5000,
        "- " * 5000 + "a",
        "*a* " * 6000,
        "|a" * 99 + "\n" + "|-" * 99 + "\na" * 99,
    ],
    ids=["emphasis", "lists", "length", "table"],
)
def test_deep_or_long_text_is_left_plain(tree, text):
    assert tree(text) is None


def test_too_much_at_once_is_refused(client):
    reply = client.post("/api/markup", json={"texts": ["a" * 15_000] * 3})
    assert "at most 40,000 characters" in reply.json["error"]


def test_the_page_that_plays_by_itself_holds_its_trees(client):
    document = network("x", neuron("y", "step", {"x": 1}), notes="**Try**")
    html = client.post("/api/page", json={"network": document}).json["html"]
    assert '["**Try**",[["p",{},[["strong",{},["Try"]]]]]]' in html
