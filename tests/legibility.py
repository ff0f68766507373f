"""Measures text as the browser has drawn it."""

FAULTS = """(least) => {
  const canvas = document.querySelector("#canvas");
  const { left, right, top } = canvas.getBoundingClientRect();
  const floor = document.querySelector("#player").getBoundingClientRect().top;
  const texts = [...canvas.querySelectorAll("text")].map((element) => ({
    words: element.textContent,
    size: parseFloat(getComputedStyle(element).fontSize) * element.getScreenCTM().d,
    box: element.getBoundingClientRect(),
    owner: element.closest("[data-node]"),
  }));
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
  const bodies = [...canvas.querySelectorAll("[data-node]")].map((element) => ({
    element,
    box: element.firstChild.getBoundingClientRect(),
  }));
  return {
    small: texts.filter(({ size }) => size < least - 0.01).map(({ words, size }) => [words, size]),
    overlapping: texts.flatMap((a, index) => [
      ...texts.slice(0, index).filter((b) => overlap(a.box, b.box)).map((b) => [a.words, b.words]),
      ...bodies
        .filter(({ element, box }) => element !== a.owner && overlap(a.box, box))
        .map(({ element }) => [a.words, element.dataset.node]),
    ]),
    spilling: texts
      .filter(({ owner, box }) => box.width > owner?.firstChild.getBoundingClientRect().width)
      .map(({ words }) => words),
    cut: texts
      .filter(({ box: b }) => b.left < left || b.right > right || b.top < top || b.bottom > floor)
      .map(({ words }) => words),
  };
}"""


def faults(editor, least=12, whole=True):
    """Text that is too small, overlaps, spills out of its node or, if all should show, is cut."""
    found = editor.page.evaluate(FAULTS, least)
    return {kind: texts for kind, texts in found.items() if texts and (whole or kind != "cut")}


SMALLEST = """(selector) => {
  const sizes = [...document.querySelectorAll(`:is(${selector}) *`)]
    .filter((element) => [...element.childNodes].some((node) => node.data?.trim()))
    .filter((element) => element.checkVisibility() && !element.closest("math, .unseen"))
    .map((element) => {
      const { a = 1, b = 0 } = element.getScreenCTM?.() ?? {};
      return parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b);
    });
  return Math.min(...sizes);
}"""


def smallest_text(editor, selector):
    """In pixels, in plots too. Maths is left out, since its subscripts are meant to be small."""
    return editor.page.evaluate(SMALLEST, selector)
