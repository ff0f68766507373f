// An exercise's start, which is kept apart from the work on it: the author hands out the one, and a
// student hands in the other.

import { withoutOwnData } from "./privacy.js";

/** @import { Network } from "./network.js" */

/** @typedef {"start" | "work"} Version */

/**
 * All that work on an exercise can change, as it is now. It is made to be handed out, so it holds
 * none of the user's data.
 * @param {Network} network @returns {Network}
 */
export function captureStart(network) {
  return workableOf(withoutOwnData(network));
}

/** @param {Network} network @returns {Network} */
function workableOf(network) {
  const { notes, annotations, inputs, neurons, outputs, values, sequence, tick, positions } =
    network;
  return { notes, annotations, inputs, neurons, outputs, values, sequence, tick, positions };
}

/** The exercise with the work on it taken back. @param {Network} exercise @returns {Network} */
export function backToStart(exercise) {
  if (!exercise.start) return exercise;
  return { ...exercise, ...workableOf(exercise.start), values_from_data: undefined };
}

/** The one that is sent unless the user chooses. @param {Network} network @returns {Version} */
export function usualVersion(network) {
  const { role } = network;
  return role === "author" || (!role && hasHiddenCases(network)) ? "start" : "work";
}

/** @param {Network} network @param {Version} version @returns {Network} */
export function versionOf(network, version) {
  const sent = withoutHiddenCases(network);
  if (!sent.start && !sent.role) return sent;
  return version === "start" ? atStart(sent) : { ...sent, role: undefined };
}

/** What others' work is marked by. @param {Network} exercise @returns {Network} */
export function atStart(exercise) {
  return { ...backToStart(exercise), start: undefined, role: undefined };
}

/** Only a teacher's copy has any. @param {Network} network */
export function hasHiddenCases({ cases = [] }) {
  return cases.some((one) => one.hidden);
}

/** @param {Network} network @returns {Network} */
function withoutHiddenCases(network) {
  const { cases = [] } = network;
  const shown = cases.filter((one) => !one.hidden);
  return shown.length === cases.length ? network : { ...network, cases: shown };
}

/** Whether it is work that somebody sent, since a role is never shared. @param {Network} network */
export function isHandIn({ start, role }) {
  return start !== undefined && role === undefined;
}

/** @param {Network} exercise @returns {Network} */
export function withoutTask(exercise) {
  const cases = exercise.cases?.map((one) => ({ ...one, hidden: undefined }));
  const terms = { task: undefined, budget: undefined, role: undefined, start: undefined };
  return { ...exercise, ...terms, cases };
}
