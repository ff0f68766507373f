// The gallery, which also holds the lessons of the course.

import { fromJson } from "../document/file.js";

/** @import { NetworkJson } from "../document/file.js" */
/** @import { Network } from "../document/network.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Client } from "./client.js" */
/** @import { EarlierWork } from "./earlier-work.js" */

/** @typedef {{id: string, network: Network, layers: number[], pages?: number}} Example A large one has no nodes, and a deck only its first network. */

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

/** @param {Workspace & {client: Client, earlierWork: EarlierWork}} app @param {string} name */
export function openExample({ client, earlierWork, notices, shell }, name) {
  return notices.attemptLater(async () => {
    await earlierWork.openOrResume(await client.ask("example", { name }), { example: name });
    shell.closeDialog();
  });
}
