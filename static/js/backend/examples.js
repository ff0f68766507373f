// The gallery, which also holds the lessons of the course.

import { fromJson } from "../document/file.js";

/** @import { NetworkJson } from "../document/file.js" */
/** @import { Network } from "../document/network.js" */
/** @import { Client } from "./client.js" */

/** @typedef {{id: string, network: Network, layers: number[]}} Example A large one has no nodes. */

/** @param {Client} client @returns {Promise<Example[]>} */
export async function fetchExamples(client) {
  /** @type {{id: string, network: NetworkJson, layers: number[]}[]} */
  const examples = await client.ask("examples");
  return examples.map(({ network, ...entry }) => ({ ...entry, network: fromJson(network) }));
}

/** @param {Example} example */
export function isLesson({ network }) {
  return Boolean(network.task);
}
