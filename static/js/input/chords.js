// Keys as the table of actions spells them, on any keyboard layout.

/**
 * Shortcuts follow the letters of a Latin layout, wherever it puts them. Other scripts have no
 * such letters, so there a key stands for the letter that QWERTY has in its place.
 * @param {KeyboardEvent} event
 */
export function chordOf(event) {
  const { key, code, shiftKey } = event;
  const mod = hasMod(event);
  const latin = /^[a-z]$/i.test(key) ? key : typesOtherScript(event) && code.slice("Key".length);
  let name = key;
  if (latin) name = shiftKey ? `Shift+${latin.toUpperCase()}` : latin.toLowerCase();
  // French and Persian layouts have no plain digits on that row.
  else if (mod && code === "Digit0" && !/^[ -~]$/.test(key)) name = "0";
  return mod ? `Mod+${name}` : name;
}

/** Ctrl or ⌘. Windows also reports AltGr as Ctrl with Alt. @param {KeyboardEvent} event */
export function hasMod(event) {
  return event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
}

/**
 * Safari ends a composition before its Enter, which only the code 229 then gives away.
 * @param {KeyboardEvent} event
 */
export function isComposing(event) {
  return event.isComposing || event.keyCode === 229;
}

/** @param {KeyboardEvent} event */
function typesOtherScript(event) {
  const { key, code } = event;
  if (!/^Key[A-Z]$/.test(code) || event.getModifierState("AltGraph")) return false;
  // Hebrew has its geresh there. Other ASCII marks keep their meaning, as on French and Dvorak.
  if (key === "'" && code === "KeyW") return true;
  return /^[^ -~\p{Script=Latin}]+$/u.test(key);
}
