// Reading what a view draws, without a page.

// Buttons name their shortcuts by the platform.
globalThis.navigator ??= { platform: "" };

/** All that a drawing says, to the eye or to a screen reader. */
export function textOf(drawing) {
  if (!drawing) return "";
  if (typeof drawing === "string") return drawing;
  if (Array.isArray(drawing)) return drawing.map(textOf).join("");
  const { "aria-label": label, "aria-valuetext": valueText, value } = drawing.props;
  const attributes = [label, valueText, value].filter((text) => typeof text === "string");
  return attributes.map((text) => `[${text}]`).join("") + textOf(drawing.children);
}
