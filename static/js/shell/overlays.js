// What floats over the canvas: notices, the reason a wire is refused, and the first hint.

import { nameOf } from "../document/network.js";
import { clamp } from "../document/numbers.js";
import { toScreen } from "../layout/camera.js";
import { cameraOf } from "../state/selectors.js";
import { byId, h, render } from "../ui/dom.js";
import { icon } from "../ui/icon.js";

/** @import { Notice, State, Store, WireDraft } from "../state/store.js" */
/** @import { Child } from "../ui/dom.js" */

const NOTICE_TIME = 8000;
const BUBBLE_WIDTH = 280;

/** An error stays until it is dealt with; anything else fades. @param {Store} store */
export function expireNotices(store) {
  let timer = 0;
  store.subscribe(({ notice }, before) => {
    if (notice === before.notice) return;
    clearTimeout(timer);
    if (notice && !notice.isError)
      timer = setTimeout(() => store.set({ notice: null }), NOTICE_TIME);
  });
}

/** @param {Store} store @param {Child} [lasting] Shown above any notice. */
export function drawOverlays(store, lasting) {
  const { state } = store;
  const { wireDraft, network } = state;
  const notice = wireDraft && !wireDraft.held ? wiringPrompt(store, wireDraft) : state.notice;
  render(
    byId("notices", HTMLElement),
    lasting,
    notice && !state.dialog && drawNotice(store, notice),
  );
  render(
    byId("hints", HTMLElement),
    wireDraft?.refusal && drawRefusal(state, wireDraft),
    network.positions.size === 0 &&
      state.trace &&
      state.mode === "edit" &&
      h(
        "div",
        { class: "empty" },
        h("p", {}, h("strong", {}, "Drag an Input and a Neuron here from the palette.")),
        h("p", {}, "Then drag from the input’s dot to the neuron to wire them."),
      ),
  );
}

/** @param {Store} store @param {WireDraft} draft @returns {Notice} */
function wiringPrompt(store, { anchors, backward }) {
  const who =
    anchors.length > 1 ? `these ${anchors.length}` : nameOf(store.state.network, anchors[0]);
  const question = backward ? `Wire what into ${who}?` : `Wire ${who} to what?`;
  return { text: `${question} Click it, box several, or Tab to it and press Enter.` };
}

/** @param {Store} store @param {Notice} notice */
export function drawNotice(store, { text, isError }) {
  const onclick = () => store.set({ notice: null, wireDraft: null });
  return h(
    "div",
    { key: text, class: ["notice", isError && "error"], role: isError && "alert" },
    h("p", {}, text),
    h(
      "button",
      { key: "close", type: "button", class: "plain square", "aria-label": "Dismiss", onclick },
      icon("close"),
    ),
  );
}

/** @param {State} state @param {WireDraft} draft */
function drawRefusal(state, { refusal, point, target }) {
  const near = state.network.positions.get(target ?? "") ?? point ?? { x: 0, y: 0 };
  const { x, y } = toScreen(cameraOf(state), { x: near.x, y: near.y - 70 });
  const left = clamp(x, BUBBLE_WIDTH / 2, state.viewport.width - BUBBLE_WIDTH / 2);
  const style = { left: `${left}px`, top: `${Math.max(y, 90)}px` };
  return h("p", { class: "refusal", role: "alert", style }, refusal);
}
