// The gallery, which also holds the lessons of the course.

import { fromJson } from "../document/file.js";

/** @import { NetworkJson } from "../document/file.js" */
/** @import { Network } from "../document/network.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Client } from "./client.js" */
/** @import { Saver } from "./saver.js" */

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

/** @param {Workspace & {client: Client, saver: Saver}} app @param {string} name */
export function openExample({ client, notices, saver, shell }, name) {
  return notices.attemptLater(async () => {
    saver.open(await client.ask("example", { name }), { example: name });
    shell.closeDialog();
  });
}
