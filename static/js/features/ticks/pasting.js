// Pasting a sequence, into the strip or into a dialog that shows it as text.

import { pasteSequence, writeSequence } from "../../document/sequence-text.js";
import { h } from "../../ui/dom.js";
import { form } from "../../ui/forms.js";

/** @import { Place } from "../../document/sequence-text.js" */
/** @import { Dialog } from "../../shell/dialog.js" */
/** @import { Workspace } from "../../state/workspace.js" */

/** @param {Workspace} app @param {string} text @param {Place} [place] */
export function pasteTicks({ doc, notices }, text, place) {
  let summary = "";
  const done = doc.edit((old) => {
    const pasted = pasteSequence(old, text, place);
    summary = pasted.summary;
    return pasted.network;
  });
  if (done) notices.tell(summary);
}

/** @type {Dialog} */
export function sequence(app) {
  /** @param {FormData} answers */
  function apply(answers) {
    const { network, summary } = pasteSequence(app.doc.network, String(answers.get("sequence")));
    if (!app.doc.edit(() => network)) return;
    app.shell.closeDialog();
    app.notices.tell(summary);
  }
  return {
    title: "Paste a sequence",
    body: form(
      app,
      "Use sequence",
      apply,
      h("textarea", {
        name: "sequence",
        class: "sequence-text",
        "aria-label": "Sequence",
        rows: 7,
        wrap: "off",
        spellcheck: "false",
        autofocus: true,
        defaultValue: writeSequence(app.doc.network),
        onfocus: (/** @type {{currentTarget: HTMLTextAreaElement}} */ { currentTarget }) =>
          currentTarget.select(),
      }),
      h(
        "p",
        { class: "quiet" },
        "A line for each input, as here, or cells from a spreadsheet, or a list such as [0, 1, 1].",
      ),
    ),
  };
}
