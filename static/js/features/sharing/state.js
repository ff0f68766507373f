// What the Share dialog is set to, and its link.

import { linkTo } from "../../backend/links.js";
import { Query } from "../../backend/queries.js";
import { usualVersion, versionOf } from "../../document/start.js";
import { OpenSlice } from "../../state/store.js";
import { viewOf } from "./shared-view.js";

/** @import { Version } from "../../document/start.js" */
/** @import { Services } from "../../playback/services.js" */

/** @typedef {{url: string, token: string | null, withData: boolean, version: Version}} Link */

/**
 * @typedef {object} SharingState
 * @property {boolean} withData It is asked afresh each time that the dialog opens.
 * @property {Version} version Of an exercise; so is this.
 * @property {boolean} captioned
 * @property {Link | null} copied
 * @property {Link | null} withdrawn
 */

/** @extends {OpenSlice<SharingState>} */
export class Sharing extends OpenSlice {
  #app;

  /** @param {Services} app */
  constructor(app) {
    const { store, doc, shell } = app;
    super(store, {
      withData: false,
      version: "work",
      captioned: true,
      copied: null,
      withdrawn: null,
    });
    this.#app = app;
    const eachOpening = () => [shell.state.dialog];
    store.watch(eachOpening, () => this.set({ withData: false, version: usualVersion(doc.file) }));
    const need = () => ({
      depends: [this.state.withData, this.state.version],
      ask: () => this.#makeLink(),
    });
    /** @type {Query<Link>} */
    this.linkQuery = new Query(app, () => shell.showsDialog("share") && need(), eachOpening);
  }

  /** Null until one has been made for the present choices. */
  get link() {
    const latest = this.linkQuery.state.value;
    const { withData, version } = this.state;
    return latest?.withData === withData && latest.version === version ? latest : null;
  }

  copyLink() {
    const { link } = this;
    if (link && this.#app.browser.copyText(link.url)) this.set({ copied: link });
  }

  withdrawLink() {
    const { link } = this;
    return this.#app.notices.attemptLater(async () => {
      await this.#app.client.ask("withdraw_link", { token: link?.token });
      this.set({ withdrawn: link });
    });
  }

  async #makeLink() {
    const { client, doc, site } = this.#app;
    const { withData, version } = this.state;
    const about = versionOf(doc.file, version);
    const request = { view: viewOf(this.#app, version), with_data: withData };
    const { fragment, token } = await client.ask("make_link", request, { about });
    return { url: linkTo(site.state, fragment), token, withData, version };
  }
}
