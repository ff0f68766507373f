// Keeps the trace in step with the network. One request is out at a time, and the next one
// carries the latest edit, so replies cannot overtake one another or pile up.

import { Unavailable } from "../backend/http.js";
import { Refusal, rowOf } from "../document/network.js";
import { readTrace } from "../document/trace.js";
import { ask } from "../features/explore/requests.js";
import { liveNetwork } from "../state/selectors.js";

/** @import { Network } from "../document/network.js" */
/** @import { Store } from "../state/store.js" */

const RETRY_DELAY = 1500;

/** @param {Network} a @param {Network} b */
export function computesAlike(a, b) {
  return a.inputs === b.inputs && a.neurons === b.neurons && a.values === b.values;
}

/** @param {Network} network */
async function fetchTrace(network) {
  const reply = await ask("forward", network, { trace: true, rows: [rowOf(network)] });
  return readTrace(network, reply.traces[0], reply.curves);
}

/** @param {Store} store */
export function keepTraced(store) {
  let busy = false;
  let retry = 0;

  async function refresh() {
    if (busy) return;
    busy = true;
    clearTimeout(retry);
    const { documentKey } = store.state;
    const network = liveNetwork(store.state);
    let outcome;
    try {
      outcome = { trace: await fetchTrace(network), problem: null };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error instanceof Unavailable) retry = setTimeout(refresh, RETRY_DELAY);
      outcome = { trace: null, problem: error.message };
    } finally {
      busy = false;
    }
    const sameDocument = documentKey === store.state.documentKey;
    const stale = !sameDocument || !computesAlike(network, liveNetwork(store.state));
    if (sameDocument) store.set({ ...outcome, stale });
    if (stale) void refresh();
  }

  store.subscribe((state, before) => {
    if (
      state.documentKey === before.documentKey &&
      computesAlike(liveNetwork(state), liveNetwork(before))
    )
      return;
    store.set({ stale: true });
    void refresh();
  });
}
