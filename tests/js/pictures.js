// Reading the service's maps, which are indexed PNGs with no filter.

import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";

/** At shares of the way across and up. */
export function colourAt(url, across, up) {
  const file = Buffer.from(url.split(",")[1], "base64");
  const chunks = {};
  for (let at = 8; at < file.length; at += file.readUInt32BE(at) + 12) {
    const kind = file.toString("latin1", at + 4, at + 8);
    chunks[kind] = file.subarray(at + 8, at + 8 + file.readUInt32BE(at));
  }
  const size = chunks.IHDR.readUInt32BE(0);
  const [column, row] = [across, 1 - up].map((share) => Math.floor(share * size));
  const index = inflateSync(chunks.IDAT)[row * (size + 1) + column + 1];
  return `#${chunks.PLTE.toString("hex", 3 * index, 3 * index + 3)}`;
}
