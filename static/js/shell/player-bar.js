// The sentence for the current step, and the controls that move through the pass.

import { frameOf } from "../playback/frame.js";
import { isAsking } from "../playback/player.js";
import { plainText, sentenceFor, stepTitle } from "../playback/sentences.js";
import { byId, h, render } from "../ui/dom.js";
import { dropdown } from "../ui/fields.js";
import { icon } from "../ui/icon.js";
import { drawQuestion, verdictOf } from "./question.js";

/** @import { Frame } from "../playback/frame.js" */
/** @import { Player } from "../playback/player.js" */
/** @import { Sentence } from "../playback/sentences.js" */
/** @import { Grain, State, Store } from "../state/store.js" */
/** @import { Props } from "../ui/dom.js" */

/** @type {[Grain, string][]} */
const GRAINS = [
  ["layer", "by layer"],
  ["neuron", "by neuron"],
  ["term", "by term"],
];
const SPEEDS = [0.25, 0.5, 1, 2, 4];
const MAX_SEGMENTS = 48;
const MAX_TITLES = 6;

/** Stays up while a trace is on its way, so that the text does not blink. @type {Sentence} */
let sentence = [];
/** @type {State["quiz"]} */
let asked = null;

/** @param {{store: Store, player: Player}} app */
export function drawPlayerBar({ store, player }) {
  const { state } = store;
  const frame = frameOf(state);
  const [asking, verdict] = [isAsking(state), verdictOf(state, frame)];
  sentence = asking ? [] : currentSentence(state, frame);
  const playLabel = state.playing ? "Pause" : "Play";

  /** @type {(label: string, keys: string, onclick: () => void) => Props} */
  const button = (label, keys, onclick) => ({
    type: "button",
    "aria-label": label,
    title: `${label} (${keys})`,
    onclick,
  });
  render(
    byId("player", HTMLElement),
    h(
      "div",
      { id: "sentence", class: state.problem && "problem", role: "status" },
      asking
        ? drawQuestion(store, player, frame)
        : h(
            "span",
            {},
            verdict && h("strong", {}, verdict),
            sentence.map((part) =>
              typeof part === "string" ? part : h("strong", {}, part.strong),
            ),
          ),
    ),
    h(
      "div",
      { class: "controls" },
      h(
        "button",
        button("Step back", "←", () => player.stepBack()),
        icon("back"),
        "Back",
      ),
      h(
        "button",
        { ...button(playLabel, "Space", () => player.toggle()), class: "primary play" },
        icon(state.playing ? "pause" : "play"),
        playLabel,
      ),
      h(
        "button",
        button("Step forward", "→", () => player.stepForward()),
        "Step",
        icon("forward"),
      ),
      drawTimeline(player, frame),
      dropdown("Size of a step", state.grain, GRAINS, (grain) => player.setGrain(grain), {
        class: "plain",
      }),
      dropdown(
        "Speed",
        String(state.speed),
        SPEEDS.map((speed) => [String(speed), `${speed}×`]),
        (speed) => store.set({ speed: Number(speed) }),
        { class: "plain" },
      ),
    ),
  );
  if (asking && state.quiz !== asked) byId("sentence", HTMLElement).querySelector("input")?.focus();
  asked = state.quiz;
}

/** @param {State} state @param {Frame} frame @returns {Sentence} */
function currentSentence({ problem, trace, stale }, frame) {
  if (problem) return [problem];
  // New weights beside old sums would be a wrong sentence, however briefly.
  return (trace && !stale && sentenceFor(frame, trace)) || sentence;
}

/** @param {Player} player @param {Frame} frame */
function drawTimeline(player, { timeline: { steps }, index, progress, network }) {
  const segments =
    steps.length > MAX_SEGMENTS
      ? [segment((index + progress) / steps.length, true, null)]
      : steps.map((step, at) => {
          const done = at === index ? progress : Number(at < index);
          return segment(
            done,
            at === index,
            steps.length > MAX_TITLES ? null : stepTitle(network, step),
          );
        });
  const place = `Step ${index + 1} of ${steps.length}`;
  return h(
    "div",
    { class: "timeline" },
    h("div", { class: "segments", "aria-hidden": true }, segments),
    steps.length > MAX_TITLES && h("span", { class: "place", "aria-hidden": true }, place),
    h("input", {
      type: "range",
      "aria-label": "Position in the pass",
      "aria-valuetext": `${place}: ${plainText(sentence)}`,
      min: 0,
      max: steps.length,
      step: "any",
      value: index + progress,
      oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
        player.scrub(target.valueAsNumber),
      onchange: () => player.settle(),
      onkeydown(/** @type {KeyboardEvent} */ event) {
        const forward = /^(ArrowRight|ArrowUp|PageDown)$/.test(event.key);
        if (!forward && !/^(ArrowLeft|ArrowDown|PageUp)$/.test(event.key)) return;
        event.preventDefault();
        if (forward) player.stepForward();
        else player.stepBack();
      },
    }),
  );
}

/** @param {number} done @param {boolean} current @param {string | null} title */
function segment(done, current, title) {
  return h(
    "div",
    { class: current && "current" },
    h("i", { style: { "--done": `${100 * done}%` } }),
    title && h("span", {}, title),
  );
}
