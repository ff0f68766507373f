// A closed list reports every option that an arrow or a letter passes as chosen. Here those keys
// only browse, as typing in a field does: Enter or leaving chooses, and Escape goes back.

/** @import { Workspace } from "../state/workspace.js" */

/** @param {HTMLElement} root @param {Workspace} app @param {AbortSignal} signal */
export function listenToLists(root, { clock }, signal) {
  /**
   * The list that is handling a key at this moment.
   * @type {{list: HTMLSelectElement, value: string} | null}
   */
  let keyed = null;

  /** @param {HTMLSelectElement} list */
  function choose(list) {
    const { browsedFrom } = list.dataset;
    keyed = null;
    delete list.dataset.browsedFrom;
    if (browsedFrom !== undefined && browsedFrom !== list.value)
      list.dispatchEvent(new Event("change"));
  }

  /** @param {HTMLSelectElement} list */
  function goBack(list) {
    keyed = null;
    list.value = list.dataset.browsedFrom ?? list.value;
    delete list.dataset.browsedFrom;
  }

  /** @param {HTMLSelectElement} list @param {KeyboardEvent} event */
  function onKey(list, event) {
    if (event.key === "Enter" || event.key === "Escape") {
      keyed = null;
      if (list.dataset.browsedFrom === undefined) return;
      event.preventDefault();
      (event.key === "Enter" ? choose : goBack)(list);
    } else if (event.key !== "Tab") {
      // The key's own change comes before any timer. One from a list that it opens comes later.
      const own = (keyed = { list, value: list.value });
      clock.after(0, () => keyed === own && (keyed = null));
    }
  }

  /** @param {HTMLSelectElement} list @param {Event} event */
  function onChange(list, event) {
    if (keyed?.list === list) {
      event.stopPropagation();
      list.dataset.browsedFrom ??= keyed.value;
    } else {
      delete list.dataset.browsedFrom;
    }
  }

  /** @type {<Type extends keyof HTMLElementEventMap>(type: Type, act: (list: HTMLSelectElement, event: HTMLElementEventMap[Type]) => void) => void} */
  const on = (type, act) =>
    root.addEventListener(
      type,
      (event) => {
        const { target } = event;
        if (target instanceof HTMLSelectElement && target.dataset.list) act(target, event);
      },
      { capture: true, signal },
    );
  on("keydown", onKey);
  on("keypress", onKey);
  // Enter in the opened list reports no change if it is on the option that was browsed to.
  on("keyup", (list, { key }) => key === "Enter" && choose(list));
  on("change", onChange);
  on("pointerdown", goBack);
  on("focusout", (list) => (list.dataset.list === "commands" ? goBack : choose)(list));
}
