// The page that plays by itself: the editor's player, fed by recorded traces.

import { recordedBackend } from "./backend/recorded.js";
import { measureCanvas } from "./canvas/surface.js";
import { wholeFromJson } from "./document/deck-file.js";
import { followPages } from "./features/decks/following.js";
import { Inspect } from "./features/inspect/state.js";
import { showView } from "./features/sharing/shared-view.js";
import { followTicks } from "./features/ticks/scrolling.js";
import { Strip } from "./features/ticks/state.js";
import { listenAsReader } from "./input/reader.js";
import { createServices } from "./playback/services.js";
import { readerContents } from "./shell/reader-bars.js";
import { drawRegions } from "./shell/regions.js";
import { browserEnvironment } from "./ui/browser.js";
import { findIn } from "./ui/dom.js";
import { keepDrawn } from "./ui/drawing-loop.js";

/** @import { Recording } from "./backend/recorded.js" */
/** @import { Services } from "./playback/services.js" */

const root = document.body;
const { signal } = new AbortController();

/** @type {Recording} */
const recording = JSON.parse(findIn(document.head, "#recording", HTMLScriptElement).text);
const backend = recordedBackend(recording, () => doc.state.pageId);
/** @type {Services} */
const services = createServices(backend, browserEnvironment(root, "", signal));
const app = { ...services, inspect: new Inspect(services), strip: new Strip(services) };
const { doc, shell } = app;

shell.setMode("read");
shell.setSheetOpen(innerWidth >= 1000);
shell.finishLoading();
followPages(app);
doc.open(wholeFromJson(recording.network));
if (!doc.deck) showView(app, { ...recording.view, area: undefined });

const drawAtOnce = keepDrawn(root, app, signal, () => drawRegions(app, readerContents(app)));
measureCanvas(root, app, signal);
followTicks(root, app, signal, drawAtOnce);
listenAsReader(root, app, signal);
