// Opening networks and models from the user's disk or clipboard.

import { MissingFile } from "../../backend/interface.js";
import { reasonOf } from "../../document/network.js";
import { refuseIfOver } from "../../document/rules.js";
import { openNetwork } from "../../state/commands.js";

/** @import { App } from "../../app.js" */
/** @import { Services } from "../../playback/services.js" */

// A file that opens sooner than this needs no word.
const SLOW_TIME = 500;

/**
 * @param {Services} app @param {Blob | string} contents Of a file that may or may not be a network.
 */
export async function readNetwork({ client, site }, contents) {
  const file = new Blob([contents]);
  refuseIfOver(file, site.state.limits.file_bytes);
  return client.receive(await client.ask("read_file", { file }));
}

/** @param {Services} app @param {File} file @param {File[]} beside */
async function readModel({ client, site }, file, beside) {
  refuseIfOver(new Blob([file, ...beside]), site.state.limits.file_bytes);
  return client.receive(await client.ask("read_file", { file, beside }));
}

/** @param {File} file */
export function isModel({ name }) {
  return /\.onnx$/i.test(name);
}

/**
 * A bad file leaves the canvas as it was.
 * @param {App} app @param {File[] | string} source Several files are a model and its weights.
 */
export async function openSource(app, source) {
  const { clock, notices, shell, library } = app;
  const files = typeof source === "string" ? [] : source;
  const model = files.find(isModel);
  const name = (model ?? files[0])?.name ?? "the pasted text";
  const cancelNotice = clock.after(SLOW_TIME, () => notices.tell(`Opening ${name}…`));
  try {
    const beside = files.filter((file) => !isModel(file));
    const network = model
      ? await readModel(app, model, beside)
      : await readNetwork(app, typeof source === "string" ? source : source[0]);
    openNetwork(app, network);
    notices.clear();
  } catch (error) {
    const reason = `Cannot open ${name}. ${reasonOf(error)}`;
    if (model && error instanceof MissingFile) {
      library.set({ incomplete: { model, reason } });
      shell.openDialog("weights");
    } else {
      notices.warn(reason);
    }
  } finally {
    cancelNotice();
  }
}
