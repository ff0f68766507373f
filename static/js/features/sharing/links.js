// Making links, and opening what the address names.

import { send } from "../../backend/client.js";
import { call, post } from "../../backend/http.js";
import { Refusal } from "../../document/network.js";
import { LIMITS } from "../../document/rules.js";
import { showView, viewOf } from "./shared-view.js";

/** @import { Autosave } from "../../backend/saver.js" */
/** @import { Store } from "../../state/store.js" */

/** What the server says of itself. `private` is true where each browser has its own list. */
export const site = { url: /** @type {string | null} */ (null), private: false };

/** @param {string} fragment */
export function linkTo(fragment) {
  return `${site.url ?? location.origin + location.pathname}#${fragment}`;
}

/** Whether links name an address that only this computer can reach. */
export function linksAreLocal() {
  const { hostname } = new URL(linkTo(""));
  return /^(localhost|.*\.localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(hostname);
}

/** @param {Store} store @param {boolean} withData @returns {Promise<{url: string, token: string | null}>} */
export async function makeLink({ state }, withData) {
  const { fragment, token } = await send("links", state.file, {
    view: viewOf(state),
    with_data: withData,
  });
  return { url: linkTo(fragment), token };
}

/** @param {string} token */
export function withdrawLink(token) {
  return call(`links/${token}`, { method: "DELETE" });
}

/** The part of some text that names a network, if the text is a link. @param {string} text */
export function fragmentOf(text) {
  return /^(?:https?:[^#\s]*)?#([ns]=.*)$/s.exec(text.trim())?.[1] ?? null;
}

/** @param {Store} store @param {Autosave} autosave @param {string} fragment */
export async function openLink(store, autosave, fragment) {
  try {
    const reply = await post("links/read", JSON.stringify({ fragment }));
    autosave.open(reply);
    showView(store, reply.view);
    return null;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { text: `Cannot open the link. ${error.message}`, isError: true };
  }
}

/** Opens the link in the address, or else where the user left off. @param {Store} store @param {Autosave} autosave */
export async function openAddress(store, autosave) {
  const [about, waiting] = await Promise.all([call("site"), autosave.recover()]);
  Object.assign(site, about);
  Object.assign(LIMITS, about.limits);

  const fragment = fragmentOf(location.hash);
  const failure = fragment && (await openLink(store, autosave, fragment));
  if (!fragment || failure) autosave.open(await call(`start?id=${history.state?.id ?? ""}`));
  store.set({ notice: failure || waiting });

  addEventListener("hashchange", async () => {
    const next = fragmentOf(location.hash);
    if (!next) return;
    const notice = await openLink(store, autosave, next);
    store.set({ notice });
    if (!notice) history.replaceState(null, "", `#${next}`);
  });
  // A reload brings back this tab's own network, and an edited link is a link no longer.
  const remember = () => history.replaceState({ id: store.state.listedAs }, "", location.pathname);
  if (!fragment || failure) remember();
  store.subscribe((state, before) => {
    const edited = state.saving.status === "saving" && location.hash !== "";
    if (edited || state.documentKey !== before.documentKey || state.listedAs !== before.listedAs)
      remember();
  });
}
