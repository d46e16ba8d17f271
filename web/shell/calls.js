// Calls Python's functions by the worker's own messages. PyScript's `worker.sync` uses a message port, and Safari
// closes those when it ends its network process, as it may while the page is in the background.

const TICK_MS = 500;
const SILENT_TICKS = 10;

export class Calls {
  #worker;
  #onSilence;
  #count = 0;
  /** @type {Map<number, { resolve: Function, reject: Function, watch: number, isTaken?: boolean }>} */
  #open = new Map();

  /** `onSilence` hears that the worker has stopped taking calls. @param {Worker} worker @param {() => void} onSilence */
  constructor(worker, onSilence) {
    this.#worker = worker;
    this.#onSilence = onSilence;
    worker.addEventListener("message", ({ data }) => this.#heard(data));
  }

  /** @param {"handle" | "install" | "import_next" | "zip_files"} name @param {unknown[]} values */
  make(name, ...values) {
    const call = ++this.#count;
    this.#worker.postMessage({ call, name, values });
    return new Promise((resolve, reject) => this.#open.set(call, { resolve, reject, watch: this.#watch() }));
  }

  // It counts ticks, since the clock runs on while a phone sleeps. A worker that has taken a call may be at work on it.
  #watch() {
    let ticks = 0;
    const isAtWork = () => [...this.#open.values()].some(({ isTaken }) => isTaken);
    return setInterval(() => document.hidden || isAtWork() || (++ticks === SILENT_TICKS && this.#onSilence()), TICK_MS);
  }

  /** @param {{ call: number, done?: true, result?: unknown, failure?: string }} news */
  #heard({ call, done, result, failure }) {
    const open = this.#open.get(call);
    if (!open) return;
    clearInterval(open.watch);
    open.isTaken = true;
    if (!done) return;
    this.#open.delete(call);
    if (failure === undefined) open.resolve(result);
    else open.reject(new Error(failure));
  }
}
