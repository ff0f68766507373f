// The gallery, which also holds the lessons of the course.

import { fromJson } from "../document/file.js";
import { openOrResume } from "./earlier-work.js";

/** @import { NetworkJson } from "../document/file.js" */
/** @import { Network } from "../document/network.js" */
/** @import { Workspace } from "../state/workspace.js" */
/** @import { Client } from "./client.js" */
/** @import { Saver } from "./saver.js" */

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

/** @param {Workspace & {client: Client, saver: Saver}} app @param {string} name */
export function openExample(app, name) {
  const { client, notices, shell } = app;
  return notices.attemptLater(async () => {
    await openOrResume(app, await client.ask("example", { name }), { example: name });
    shell.closeDialog();
  });
}
