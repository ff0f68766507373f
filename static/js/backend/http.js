// The server's HTTP API.

import { fromJson } from "../document/file.js";
import { Refusal } from "../document/network.js";

/** @import { NetworkJson } from "../document/file.js" */

/** The server cannot be reached, or cannot answer for now; asking again may work. */
export class Unavailable extends Refusal {}

/** The server does not have the network that a request's changes refer to. */
export class UnknownBase extends Refusal {}

/** A model's weights are in a second file, which did not come with it. */
export class MissingFile extends Refusal {}

/**
 * @param {string} path Relative, so that the page also works under a proxy's prefix.
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function call(path, options) {
  let response, body;
  try {
    response = await fetch(`api/${path}`, {
      ...options,
      headers: { ...options?.headers, Prefer: "quiet" },
    });
    body = response.status === 204 ? {} : await response.json();
  } catch {
    if (response?.status === 413) throw new Refusal("That is too large for this server’s proxy.");
    throw new Unavailable("The Neuronpad server is not answering.");
  }
  if (response.status === 204) throw new UnknownBase("The server needs the whole network again.");
  if (response.ok && !body.error) return body;
  if (body.missingFile) throw new MissingFile(body.error);
  const passing = response.status >= 500 || response.status === 429;
  throw passing ? new Unavailable(body.error) : new Refusal(body.error);
}

/** @param {string} path @param {BodyInit} [body] @param {RequestInit} [options] */
export function post(path, body = "{}", options = {}) {
  const headers = { "Content-Type": "application/json" };
  return call(path, { method: "POST", headers, body, ...options });
}

export async function fetchExamples() {
  /** @type {{id: string, network: NetworkJson, layers: number[]}[]} */
  const examples = await call("examples");
  return examples.map(({ network, ...entry }) => ({ ...entry, network: fromJson(network) }));
}
