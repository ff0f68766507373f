// The server's HTTP API.

import { fromJson } from "../model/file.js";
import { Refusal } from "../model/network.js";

/** @import { NetworkJson } from "../model/file.js" */

/** The server cannot be reached, or cannot answer for now; asking again may work. */
export class Unavailable extends Refusal {}

/**
 * @param {string} path Relative, so that the page also works under a proxy's prefix.
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
export async function call(path, options) {
  let response, body;
  try {
    response = await fetch(`api/${path}`, options);
    body = await response.json();
  } catch {
    throw new Unavailable("The Neuronpad server is not answering.");
  }
  if (response.ok) return body;
  throw response.status >= 500 ? new Unavailable(body.error) : new Refusal(body.error);
}

/** @param {string} path @param {BodyInit} body */
export function post(path, body) {
  return call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body });
}

/** @param {Blob | string} contents Of a file that may or may not be a network. */
export async function readNetwork(contents) {
  return fromJson(await post("read", contents));
}

export async function fetchStart() {
  return fromJson(await call("start"));
}

export async function fetchExamples() {
  /** @type {{id: string, network: NetworkJson}[]} */
  const examples = await call("examples");
  return examples.map(({ id, network }) => ({ id, network: fromJson(network) }));
}
