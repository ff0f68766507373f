// Puts the editor together.

import { mountSurface } from "./canvas/surface.js";
import { listenToPointer } from "./input/canvas.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { listenToTransfers } from "./input/transfers.js";
import { Autosave } from "./io/autosave.js";
import { openAddress } from "./io/links.js";
import { keepTraced } from "./io/tracer.js";
import { drawBars, saveWarning } from "./panels/bars.js";
import { actionButton } from "./panels/buttons.js";
import { mountDialog } from "./panels/dialogs/index.js";
import { wornMaps } from "./panels/explore/plane.js";
import { mountInlineField } from "./panels/inline-field.js";
import { drawOverlays, expireNotices } from "./panels/overlays.js";
import { drawPlayerBar } from "./panels/player-bar.js";
import { drawReader } from "./panels/reader.js";
import { drawSidePanel } from "./panels/side-panel.js";
import { Coach } from "./playback/coach.js";
import { Player } from "./playback/player.js";
import { drawOnChange } from "./state/drawing-loop.js";
import { Store } from "./state/store.js";

const store = new Store();
const player = new Player(store);
const app = { store, player, autosave: new Autosave(store), coach: new Coach(store, player) };

const space = { down: false, panned: false };
listenToKeyboard(app, listenToPointer(store, space), space);
listenToTransfers(app);
keepTraced(store);
expireNotices(store);

const drawSurface = mountSurface(store);
const drawInlineField = mountInlineField(store);
const drawDialog = mountDialog(app);
drawOnChange(store, (state) => {
  drawSurface(state, wornMaps(store));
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
