// Puts the editor together.

import { Autosave } from "./backend/saver.js";
import { mountSurface } from "./canvas/surface.js";
import { mapThumbnails } from "./features/explore/plane.js";
import { mountInlineField } from "./features/inspect/inline-field.js";
import { openAddress } from "./features/sharing/links.js";
import { Trainer } from "./features/training/trainer.js";
import { listenToPointer } from "./input/canvas.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { listenToTransfers } from "./input/transfers.js";
import { Player } from "./playback/player.js";
import { keepTraced } from "./playback/tracer.js";
import { drawBars, saveWarning } from "./shell/bars.js";
import { mountDialog } from "./shell/dialog.js";
import { drawOverlays, expireNotices } from "./shell/overlays.js";
import { drawPlayerBar } from "./shell/player-bar.js";
import { drawReader } from "./shell/reader-bars.js";
import { drawSidePanel } from "./shell/side-panel.js";
import { Store } from "./state/store.js";
import { actionButton } from "./ui/buttons.js";
import { drawOnChange } from "./ui/drawing-loop.js";

const store = new Store();
const player = new Player(store);
const app = { store, player, autosave: new Autosave(store), trainer: new Trainer(store, player) };

const space = { down: false, panned: false };
listenToKeyboard(app, listenToPointer(store, space), space);
listenToTransfers(app);
keepTraced(store);
expireNotices(store);

const drawSurface = mountSurface(store);
const drawInlineField = mountInlineField(store);
const drawDialog = mountDialog(app);
drawOnChange(store, (state) => {
  drawSurface(state, mapThumbnails(store));
  document.body.classList.toggle("present", state.mode === "present");
  if (state.mode === "present") {
    drawReader(store, actionButton(app, "present", {}, "Exit"));
  } else {
    drawBars(app);
    drawSidePanel(app);
  }
  drawPlayerBar(app);
  drawOverlays(store, saveWarning(app));
  drawDialog();
  drawInlineField();
});

// An edit made now would be swept off the canvas by the network that is on its way.
document.body.inert = true;
store.attemptLater(() =>
  openAddress(store, app.autosave).finally(() => (document.body.inert = false)),
);
