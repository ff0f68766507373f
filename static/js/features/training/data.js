// Choosing what to train on.

import { receive } from "../../backend/client.js";
import { post } from "../../backend/http.js";
import { SOURCES, addSample, changeData, dataOf, isGenerated } from "../../document/data.js";
import { fromJson } from "../../document/file.js";
import { Refusal, nameOf } from "../../document/network.js";
import { countOf, shorten } from "../../document/numbers.js";
import { wiringOf } from "../../document/wiring.js";
import { untrained } from "../../layout/build.js";
import { isDrawable } from "../../layout/sketch.js";
import { perOpening } from "../../state/per-opening.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { dropdown, numberField } from "../../ui/fields.js";
import { fileDrop, note, row } from "../../ui/parts.js";
import { openNetwork } from "../library/files.js";
import { askAboutData } from "./requests.js";
import { loadTable } from "./upload.js";

/** @import { Data } from "../../document/data.js" */
/** @import { Network } from "../../document/network.js" */
/** @import { Store } from "../../state/store.js" */
/** @import { Report } from "./requests.js" */

/** @type {Record<string, string | undefined>} */
const CREDITS = {
  iris: "150 flowers measured for R. A. Fisher’s paper of 1936.",
  digits: "1,797 digits by E. Alpaydin and C. Kaynak, from the UCI Machine Learning Repository.",
};

/** The class that is being painted or drawn. */
export const brush = perOpening(() => ({ label: 1 }));

/** @param {Store} store @param {Data} data */
export async function makeNetworkFor(store, data) {
  const network = receive(await post("train/design", JSON.stringify({ data })));
  openNetwork(store, network);
  store.edit((made) => ({ ...made, data }));
  store.set({ tab: "train" });
}

/** Scaling that was fitted on the old training rows would leak the new test rows. @param {Store} store @param {Partial<Data>} changes */
export function changeSplit(store, changes) {
  const { network } = store.state;
  const changed = changeData(network, changes);
  const { source, seed = 0, test = 0.2 } = dataOf(network);
  if (isGenerated({ source }))
    return void store.edit((old) => changeData(old, { ...changes, seed: seed + 1 }));
  /** Rows that it may have learnt by heart would flatter it as a test. @param {Network} old */
  const untaught = (old) => ((changes.test ?? 0) > test ? untrained(old, Math.random) : old);
  const tell = () =>
    (changes.test ?? 0) > test &&
    store.set({
      notice: {
        text: "The test now has rows that were for training, so the weights start afresh.",
      },
    });
  if (
    !network.inputs.some(({ column }) => column) ||
    !["table", "iris", "digits"].includes(dataOf(network).source)
  ) {
    return void (store.edit(() => untaught(changed)) && tell());
  }
  store.attemptLater(async () => {
    const { inputs } = fromJson({
      inputs: (await askAboutData("train/scaling", changed, {})).inputs,
      neurons: [],
    });
    if (store.state.network.inputs !== network.inputs) return;
    store.edit((old) => untaught({ ...changeData(old, changes), inputs }));
    tell();
  });
}

/** @param {Store} store @param {Report | null} report @param {string | null} trouble */
export function drawData(store, report, trouble) {
  const { network } = store.state;
  const data = dataOf(network);
  const { source } = data;
  const unloaded = source === "table" && !data.stored && !data.file;
  const designable = source !== "cases" && source !== "own" && !unloaded;

  /** @param {Data["source"]} chosen */
  const choose = (chosen) => store.edit((old) => changeData(old, { source: chosen }));
  const split =
    report &&
    `${countOf(report.rows[0], "example")} to train on${report.rows[1] ? `, and ${report.rows[1].toLocaleString("en")} held back as a test` : ""}.`;
  return [
    row(
      "Data",
      dropdown(
        "Data",
        source,
        /** @type {[Data["source"], string][]} */ (Object.entries(SOURCES)),
        choose,
      ),
    ),
    isGenerated(data) && drawShape(store, data),
    source === "own" && drawOwn(store, data),
    source === "table" &&
      fileDrop(
        unloaded
          ? "Drop or paste a CSV, TSV or xlsx file, or choose one"
          : `${shorten(data.name ?? "A table", 40)}: predicting ${data.target}. Choose another`,
        ".csv,.tsv,.txt,.xlsx",
        ([file]) => void loadTable(store, file, file.name),
      ),
    (split || CREDITS[source]) && note([CREDITS[source], split].filter(Boolean).join(" ")),
    trouble && !unloaded && h("p", { key: "trouble", role: "status" }, trouble),
    designable &&
      h(
        "div",
        { key: "design", class: "buttons" },
        textButton(
          "Make a network for this data",
          () => store.attemptLater(() => makeNetworkFor(store, data)),
          { class: trouble && "primary" },
        ),
        data.stored &&
          textButton("Columns…", () =>
            store.set({
              dialog: "table",
              upload: { name: data.name ?? "", progress: 1, stored: data.stored },
            }),
          ),
      ),
  ];
}

/** @param {string} what @param {number} value @param {number} min @param {number} max @param {boolean} whole */
export function within(what, value, min, max, whole) {
  if (value >= min && value <= max && (!whole || Number.isInteger(value))) return value;
  throw new Refusal(
    `${what} must be a ${whole ? "whole " : ""}number from ${min.toLocaleString("en")} to ${max.toLocaleString("en")}.`,
  );
}

/** @param {Store} store @param {Data} data */
function drawShape(store, { size = 250, noise = 0.05 }) {
  return row(
    "Points",
    numberField(store, {
      label: "Points",
      value: size,
      set: (old, value) =>
        changeData(old, {
          size: within("The number of points", Math.round(value), 10, 5000, true),
        }),
    }),
    h("span", { class: "quiet" }, "with noise"),
    numberField(store, {
      label: "Noise",
      value: noise,
      set: (old, value) => changeData(old, { noise: within("The noise", value, 0, 10, false) }),
    }),
  );
}

/** @param {Store} store @param {Data} data */
function drawOwn(store, { rows = [] }) {
  const { network } = store.state;
  const { outputs } = wiringOf(network);
  const classes =
    outputs.length === 1 ? ["no", "yes"] : outputs.slice(0, 30).map((id) => nameOf(network, id));
  const { label } = brush.of(store);
  const drawn = network.inputs.some(isDrawable);
  const chips = classes.map((name, index) =>
    textButton(
      `${shorten(name, 16)} (${rows.filter((one) => one.at(-1) === index).length})`,
      () => brush.set(store, { label: index }),
      { key: index, "aria-pressed": index === label },
    ),
  );
  return h(
    "div",
    { key: "own", class: "stack" },
    h("div", { class: "chips", role: "group", "aria-label": "Class" }, chips),
    note(
      drawn
        ? "Choose a class, draw one of its kind, and add it."
        : "Choose a class, and paint its points on the map below.",
    ),
    h(
      "div",
      { key: "buttons", class: "buttons" },
      textButton(
        drawn ? "Add this drawing" : "Add the current inputs",
        () => store.edit((old) => addSample(old, label)),
        { disabled: !classes[label] },
      ),
      textButton("Remove all", () => store.edit((old) => changeData(old, { rows: undefined })), {
        disabled: rows.length === 0,
      }),
    ),
  );
}
