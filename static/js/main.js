// Puts the editor together.

import { mountSurface } from "./canvas/surface.js";
import { listenToPointer } from "./input/canvas.js";
import { listenToKeyboard } from "./input/keyboard.js";
import { listenToTransfers } from "./input/transfers.js";
import { fetchStart } from "./io/api.js";
import { keepTraced } from "./io/tracer.js";
import { drawBars } from "./panels/bars.js";
import { mountDialog } from "./panels/dialogs/index.js";
import { mountInlineField } from "./panels/inline-field.js";
import { drawOverlays, expireNotices } from "./panels/overlays.js";
import { drawPlayerBar } from "./panels/player-bar.js";
import { drawSidePanel } from "./panels/side-panel.js";
import { Player } from "./playback/player.js";
import { drawOnChange } from "./state/drawing-loop.js";
import { Store } from "./state/store.js";

const store = new Store();
const app = { store, player: new Player(store) };

const space = { down: false, panned: false };
listenToKeyboard(app, listenToPointer(store, space), space);
listenToTransfers(store);
keepTraced(store);
expireNotices(store);

const drawSurface = mountSurface(store, () => true);
const drawInlineField = mountInlineField(store);
const drawDialog = mountDialog(app);
drawOnChange(store, (state) => {
  drawSurface(state);
  drawBars(app);
  drawPlayerBar(app);
  drawSidePanel(app);
  drawOverlays(store);
  drawDialog();
  drawInlineField();
});

addEventListener("beforeunload", (event) => store.canUndo && event.preventDefault());
fetchStart().then(
  (network) => store.open(network),
  (error) => store.report(error),
);
