// Marking a class's files against the network on the canvas.

import { base64Of } from "../../backend/encoding.js";
import { reasonOf } from "../../document/network.js";
import { refuseIfOver } from "../../document/rules.js";
import { Slice } from "../../state/store.js";

/** @import { Network } from "../../document/network.js" */
/** @import { Services } from "../../playback/services.js" */

/** @typedef {{passed: number, total: number, failed: string[], problem: string | null}} Mark */
/** @typedef {[file: string, passed: number, total: number, remark: string]} MarkRow */

/** @typedef {{rows: MarkRow[], left: number}} MarkingState */

/** @extends {Slice<MarkingState>} */
export class Marking extends Slice {
  #app;

  /** @param {Services} app */
  constructor(app) {
    super(app.store, { rows: [], left: 0 }, () => [app.doc.key]);
    this.#app = app;
  }

  /** @param {File[]} files */
  async mark(files) {
    const { doc, shell } = this.#app;
    const { file: exercise, key } = doc;
    this.set({ rows: [], left: files.length });
    shell.openTab("check");
    shell.setSheetOpen(true);
    for (const file of files.toSorted((a, b) => a.name.localeCompare(b.name))) {
      const { passed, total, failed, problem } = await this.#markOne(exercise, file);
      if (doc.key !== key) return;
      const remark = problem ?? (failed.length > 0 ? `Fails: ${failed.join(", ")}` : "");
      const { rows, left } = this.state;
      this.set({ rows: [...rows, [file.name, passed, total, remark]], left: left - 1 });
    }
  }

  /**
   * A file that cannot be read is one failed mark.
   * @param {Network} exercise @param {File} file
   * @returns {Promise<Mark>}
   */
  async #markOne(exercise, file) {
    const { client, site } = this.#app;
    try {
      refuseIfOver(file, site.state.limits.file_bytes);
      return await client.ask("mark", { file: await base64Of(file) }, { about: exercise });
    } catch (error) {
      const total = exercise.cases?.filter((one) => one.expect?.size).length ?? 0;
      return { passed: 0, total, failed: [], problem: reasonOf(error) };
    }
  }
}
