// The Check tab: the task, the cases, and marking.

import { fetchExamples } from "../../backend/http.js";
import { Query } from "../../backend/queries.js";
import { countOf } from "../../document/numbers.js";
import { textButton } from "../../ui/buttons.js";
import { h } from "../../ui/dom.js";
import { checkbox } from "../../ui/fields.js";
import { note, section } from "../../ui/parts.js";
import { openNetwork } from "../library/files.js";
import { drawCaseTable, outcomesOf } from "./case-table.js";
import { drawMarking } from "./marking.js";

/** @import { App } from "../../actions.js" */
/** @import { Store } from "../../state/store.js" */

/** @type {Query<Awaited<ReturnType<typeof fetchExamples>>>} */
const examples = new Query(() => "always");

/** @param {App} app */
export function drawCheck({ store, player }) {
  const { network, predicting } = store.state;
  const isExercise = network.task !== undefined;
  const markable = network.cases?.some((one) => one.expect?.size);
  const release = () => store.edit((old) => ({ ...old, task: undefined, budget: undefined }));
  return [
    isExercise && drawTask(store),
    section("Cases", drawCaseTable(store)),
    section(
      "Practise",
      checkbox("Predict first: ask me before each neuron answers", predicting, (on) =>
        player.setPredicting(on),
      ),
    ),
    section(
      "For teachers",
      h(
        "div",
        { class: "buttons" },
        isExercise
          ? textButton("Remove the task and its limits", release)
          : textButton("Make an exercise…", () => store.set({ dialog: "exercise" }), {
              disabled: !markable,
            }),
      ),
      markable ? drawMarking(store) : note("An exercise needs a case with a target output."),
    ),
  ];
}

/** @param {Store} store */
function drawTask(store) {
  const { network } = store.state;
  const { task, budget, neurons } = network;
  const marks = outcomesOf(store)?.filter(({ passes }) => passes !== null) ?? [];
  const solved =
    marks.length > 0 &&
    marks.every(({ passes }) => passes) &&
    neurons.length <= (budget ?? Infinity);

  const lessons = examples.get(store, [], fetchExamples)?.filter((one) => one.network.task) ?? [];
  const place = lessons.findIndex((lesson) => lesson.network.task === task);
  const next = place >= 0 ? lessons[place + 1]?.network : undefined;
  return h(
    "section",
    { key: "task" },
    h("h2", {}, "Your task"),
    h("p", { class: "prose" }, task),
    budget !== undefined && note(`${neurons.length} of at most ${countOf(budget, "neuron")}.`),
    h(
      "div",
      { key: "verdict", role: "status", class: solved && "solved" },
      solved &&
        h("strong", {}, place >= 0 && !next ? "Solved, and that is the whole course." : "Solved."),
      solved &&
        next &&
        textButton("Next lesson", () => openNetwork(store, next), { class: "primary" }),
    ),
  );
}
