// Adding a layer, and making a whole network from its sizes.

import { ACTIVATIONS } from "../document/activations.js";
import { Refusal, nameOf } from "../document/network.js";
import { shorten } from "../document/numbers.js";
import { whyNotFeed } from "../document/rules.js";
import { ACTIVATION_CHOICES } from "../features/inspect/neurons.js";
import { openNetwork } from "../features/library/files.js";
import { addLayer, addPicture, layeredNetwork, parseSizes } from "../layout/build.js";
import { columnsOf } from "../layout/geometry.js";
import { addAndSelect } from "../state/adding.js";
import { areaCentre } from "../state/selectors.js";
import { h } from "../ui/dom.js";

/** @import { ActivationName } from "../document/activations.js" */
/** @import { Store } from "../state/store.js" */
/** @import { Children } from "../ui/dom.js" */
/** @import { Dialog } from "./dialog.js" */

const MAX_PICTURE_SIDE = 128;

/** @type {Dialog} */
export function layer({ store }) {
  const { network, selection } = store.state;
  // One node is selected merely by having been added, so it stands for its column.
  const chosen = selection.nodes.length > 1;
  const columns = columnsOf(network.positions, network.positions.keys());
  const column = columns.find((ids) => ids.includes(selection.nodes[0])) ?? columns.at(-1) ?? [];
  const sources = (chosen ? selection.nodes : column).filter((id) => !whyNotFeed(network, id));

  /** @param {FormData} answers */
  function add(answers) {
    const count = Number(answers.get("count"));
    if (!Number.isInteger(count) || count < 1)
      throw new Refusal("Give a whole number of neurons, 1 or more.");
    const added = addAndSelect(store, (old) =>
      addLayer(old, {
        count,
        activation: /** @type {ActivationName} */ (answers.get("activation")),
        sources: answers.has("wired") ? sources : [],
        centre: areaCentre(store.state),
      }),
    );
    if (added) store.set({ dialog: null });
  }
  return {
    title: "Add a layer",
    body: form(
      store,
      "Add layer",
      add,
      labelled(
        "Neurons",
        h("input", { name: "count", type: "number", min: 1, defaultValue: "3", autofocus: true }),
      ),
      activationChoice(ACTIVATION_CHOICES, network.neurons.at(-1)?.activation ?? "step"),
      sources.length > 0 &&
        h(
          "label",
          { class: "check" },
          h("input", { type: "checkbox", name: "wired", defaultChecked: true }),
          `Wire it fully from ${shorten(
            sources
              .slice(0, 20)
              .map((id) => nameOf(network, id))
              .join(", "),
            40,
          )}`,
        ),
    ),
  };
}

/** @type {Dialog} */
export function layered({ store }) {
  /** @param {FormData} answers */
  function make(answers) {
    const activation = /** @type {ActivationName} */ (answers.get("activation"));
    openNetwork(
      store,
      layeredNetwork(parseSizes(String(answers.get("sizes"))), activation, Math.random),
    );
  }
  return {
    title: "Make a network",
    body: form(
      store,
      "Make network",
      make,
      labelled(
        "Sizes",
        h("input", {
          name: "sizes",
          type: "text",
          defaultValue: "3-4-4-1",
          autofocus: true,
          autocomplete: "off",
        }),
      ),
      h(
        "p",
        { class: "quiet" },
        "The inputs, then each layer. It is fully connected, with random weights.",
      ),
      activationChoice(
        ACTIVATION_CHOICES.filter(([name]) => !ACTIVATIONS[name].softmax),
        "sigmoid",
      ),
    ),
  };
}

/** @type {Dialog} */
export function picture({ store }) {
  /** @param {FormData} answers */
  function add(answers) {
    const shape = ["height", "width"].map((side) => Number(answers.get(side)));
    if (!shape.every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_PICTURE_SIDE)) {
      throw new Refusal(`Each side must be a whole number from 1 to ${MAX_PICTURE_SIDE}.`);
    }
    const added = addAndSelect(store, (old) =>
      addPicture(old, shape, answers.has("centre"), areaCentre(store.state)),
    );
    if (added) store.set({ dialog: null });
  }
  /** @param {string} name @param {boolean} autofocus */
  const side = (name, autofocus) =>
    h("input", {
      name,
      type: "number",
      min: 1,
      max: MAX_PICTURE_SIDE,
      defaultValue: "28",
      autofocus,
    });
  return {
    title: "Add a picture",
    body: form(
      store,
      "Add picture",
      add,
      labelled("Width", side("width", true)),
      labelled("Height", side("height", false)),
      h(
        "label",
        { class: "check" },
        h("input", { type: "checkbox", name: "centre" }),
        "Centre and size drawings, as handwritten digits are",
      ),
    ),
  };
}

/** @param {string} caption @param {Children} control */
export function labelled(caption, ...control) {
  return h(
    "label",
    { key: caption, class: "row" },
    h("span", {}, caption),
    h("div", {}, ...control),
  );
}

/** @param {[ActivationName, string][]} choices @param {ActivationName} usual */
function activationChoice(choices, usual) {
  const options = choices.map(([value, text]) =>
    h("option", { value, selected: value === usual }, text),
  );
  return labelled("Activation", h("select", { name: "activation" }, options));
}

/**
 * @param {Store} store @param {string} verb @param {(answers: FormData) => void} submit
 * @param {Children} fields
 */
export function form(store, verb, submit, ...fields) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function onsubmit(event) {
    event.preventDefault();
    store.attempt(() => submit(new FormData(event.currentTarget)));
  }
  return h(
    "form",
    { onsubmit, novalidate: true },
    ...fields,
    h("div", { key: "submit", class: "buttons end" }, h("button", { class: "primary" }, verb)),
  );
}
