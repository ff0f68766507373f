// Stand-ins for all that an editor takes from outside: time, storage and the backend.

import { setImmediate } from "node:timers/promises";

import { requestText } from "../../static/js/backend/encoding.js";
import { Unavailable } from "../../static/js/backend/interface.js";

const FRAME = 16;

/** Lets every promise that can go on do so. */
export function settle() {
  return setImmediate();
}

export class FakeClock {
  #time = 0;
  #timers = new Set();
  #settle;
  stillness = false;

  /** Before each timer, it waits for whatever else can happen. */
  constructor(idle = settle) {
    this.#settle = idle;
  }

  now = () => this.#time;
  reducesMotion = () => this.stillness;
  nextFrame = (act) => this.after(FRAME, () => act(this.#time));
  after = (delay, act) => {
    const timer = { due: this.#time + Math.max(delay, 0), act };
    this.#timers.add(timer);
    return () => this.#timers.delete(timer);
  };

  async advance(milliseconds) {
    const end = this.#time + milliseconds;
    for (;;) {
      await this.#settle();
      const [next] = [...this.#timers].sort((a, b) => a.due - b.due);
      if (!next || next.due > end) break;
      this.#timers.delete(next);
      this.#time = next.due;
      next.act();
    }
    this.#time = end;
  }
}

export class FakeStorage {
  items = new Map();
  /** The longest text that it takes. */
  room = Infinity;

  get length() {
    return this.items.size;
  }

  key = (index) => [...this.items.keys()][index] ?? null;
  getItem = (key) => this.items.get(key) ?? null;
  setItem = (key, value) => {
    if (value.length > this.room) throw new Error("The quota is exceeded.");
    this.items.set(key, value);
  };
  removeItem = (key) => void this.items.delete(key);
}

export class FakeLargeStorage {
  items = new Map();

  keys = async () => [...this.items.keys()];
  get = async (key) => this.items.get(key) ?? null;
  put = async (key, text) => this.items.set(key, text);
  remove = async (key) => this.items.delete(key);
}

/** It answers through JSON, as a real one does. A test adds or replaces `operations`. */
export class FakeBackend {
  address = "https://example.org/";
  storage = new FakeStorage();
  down = false;
  requests = [];
  /** The latest revision of each saved network, by id. */
  saved = new Map();
  #gates = new Map();

  constructor(network) {
    this.operations = {
      site: () => ({ url: null, private: false }),
      start: () => [...this.saved.values()].at(-1) ?? { network },
      forward: (request) => ({
        traces: [traceSteps(request.network, request.rows[0])],
        curves: [],
      }),
      network_status: ({ id }) => ({ revision: this.saved.get(id)?.revision ?? 0, deleted: false }),
      save_network: ({ id, network }) => {
        const revision = (this.saved.get(id)?.revision ?? 0) + 1;
        this.saved.set(id, { id, revision, network });
        return { id, revision, base: null };
      },
    };
  }

  async call(operation, fields) {
    const request = JSON.parse(requestText(fields));
    this.requests.push({ operation, ...request });
    await this.#gates.get(operation);
    if (this.down) throw new Unavailable("The server is not answering.");
    return structuredClone(await this.operations[operation](request));
  }

  /** Keeps an operation's requests waiting. Gives the function that lets them through. */
  hold(operation) {
    let open;
    this.#gates.set(operation, new Promise((resolve) => (open = resolve)));
    return () => {
      this.#gates.delete(operation);
      open();
      return settle();
    };
  }

  asked(operation) {
    return this.requests.filter((request) => request.operation === operation);
  }
}

/** For step neurons with thresholds, each listed after its sources. */
function traceSteps({ inputs, neurons }, row) {
  const signals = new Map(inputs.map(({ id }, index) => [id, row[index]]));
  const trace = { signals: row, sums: [], z: [], outputs: [], fires: [] };
  for (const { id, weights = {}, threshold = 0 } of neurons) {
    const terms = Object.entries(weights).map(([from, weight]) => weight * signals.get(from));
    const sum = terms.reduce((a, b) => a + b, 0);
    signals.set(id, Number(sum >= threshold));
    trace.sums.push(sum);
    trace.z.push(sum - threshold);
    trace.outputs.push(signals.get(id));
    trace.fires.push(sum >= threshold);
  }
  return trace;
}
