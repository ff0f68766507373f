// Links to networks. The part after "#" holds a network, or the token of a stored one.

/** @import { Site } from "../state/workspace.js" */

/** @param {Site} site @param {string} fragment */
export function linkTo({ url }, fragment) {
  return `${url}#${fragment}`;
}

/** Whether links name an address that only this computer can reach. @param {Site} site */
export function linksAreLocal({ url }) {
  return /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(new URL(url).hostname);
}

/** The part of some text that names a network, if the text is a link. @param {string} text */
export function fragmentOf(text) {
  return /^(?:https?:[^#\s]*)?#([ns]=.*)$/s.exec(text.trim())?.[1] ?? null;
}
