// An SVG on the page as a file that stands alone.

export const XLINK = "http://www.w3.org/1999/xlink";
const SHAPE_STYLES = ["stroke-width", "stroke-dasharray", "stroke-linecap", "paint-order"];
const TEXT_STYLES = ["font-size", "text-anchor"];

export const FONT_FAMILY = "Inter, Helvetica, Arial, 'DejaVu Sans', sans-serif";

/** @param {SVGSVGElement} svg */
export function svgText(svg) {
  // XML has no way to write these characters.
  const text = new XMLSerializer().serializeToString(svg).toWellFormed();
  return text.replace(/[^\t\n\r -\ufffd\u{10000}-\u{10ffff}]/gu, "\ufffd");
}

/** Programs other than browsers know little CSS. @param {SVGSVGElement} svg */
export function writeStyles(svg) {
  const elements = [...svg.querySelectorAll("*")];
  const styles = elements.map(stylesOf);
  elements.forEach((element, index) => {
    for (const { name, value } of [...element.attributes]) {
      if (/^(class|style|role|data-.*|aria-.*|href)$/.test(name)) element.removeAttribute(name);
      if (name === "href") element.setAttributeNS(XLINK, "xlink:href", value);
    }
    for (const [name, value] of styles[index]) element.setAttribute(name, value);
  });
}

/** @param {Element} element @returns {[string, string][]} */
function stylesOf(element) {
  const style = getComputedStyle(element);
  /** @type {(names: string[]) => [string, string][]} */
  const plain = (names) =>
    names.map((name) => [name, style.getPropertyValue(name).replaceAll("px", "")]);
  /** @type {(name: "fill" | "stroke") => [string, string][]} */
  const paint = (name) => {
    const [red, green, blue, alpha = 1] = style[name].match(/[\d.]+/g)?.map(Number) ?? [];
    if (red === undefined) return [[name, "none"]];
    const hex = [red, green, blue].map((part) => part.toString(16).padStart(2, "0")).join("");
    const opacity = alpha * Number(style.getPropertyValue(`${name}-opacity`));
    return [[name, `#${hex}`], ...(opacity < 1 ? [pair(`${name}-opacity`, opacity)] : [])];
  };

  if (element.matches("g")) return style.opacity === "1" ? [] : plain(["opacity"]);
  if (element.matches("text")) {
    const weight = pair("font-weight", Number(style.fontWeight) > 500 ? "bold" : "normal");
    return [...paint("fill"), ...plain(TEXT_STYLES), weight];
  }
  if (!element.matches("path, rect, circle")) return [];
  return [
    ...paint("fill"),
    ...paint("stroke"),
    ...(style.stroke === "none" ? [] : plain(SHAPE_STYLES)),
  ];
}

/** @param {string} name @param {string | number} value @returns {[string, string]} */
function pair(name, value) {
  return [name, String(value)];
}
