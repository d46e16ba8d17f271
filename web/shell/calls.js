// Calls Python's functions by the worker's own messages. PyScript's `worker.sync` uses a message port, and Safari
// closes those when it ends its network process, as it may while the page is in the background.

const TICK_MS = 500;
/** How long a worker may leave a call untaken, and how long it may work on one: 5 seconds, and 2 minutes. */
const SILENT_TICKS = 10;
const WORKING_TICKS = 240;

/** @param {string} lock */
const isHeld = async (lock) => (await navigator.locks.query()).held?.some(({ name }) => name === lock);

export class Calls {
  #worker;
  #onSilence;
  #count = 0;
  /** The lock that the worker holds for as long as it lives. A page served by plain HTTP has no locks. */
  #lock = "";
  /** @type {Map<number, { resolve: Function, reject: Function, onAhead?: Function, watch: number, ticks: number, isTaken?: boolean }>} */
  #open = new Map();

  /** `onSilence` hears that the worker has died, or has stopped answering.
   * @param {Worker} worker @param {() => void} onSilence */
  constructor(worker, onSilence) {
    this.#worker = worker;
    this.#onSilence = onSilence;
    worker.addEventListener("message", ({ data }) => this.#heard(data));
  }

  /** @param {"handle" | "install" | "import_next" | "zip_files"} name @param {unknown[]} values
   * @param {(text: string) => void} [onAhead] Hears any part of the result that is sent before the rest. */
  make(name, values = [], onAhead) {
    const call = ++this.#count;
    this.#worker.postMessage({ call, name, values });
    const watch = setInterval(() => document.hidden || this.#check(call), TICK_MS);
    return new Promise((resolve, reject) => this.#open.set(call, { resolve, reject, onAhead, watch, ticks: 0 }));
  }

  /** It counts ticks, since the clock runs on while a phone sleeps. @param {number} call */
  async #check(call) {
    const open = this.#open.get(call);
    if (!open) return;
    // A call that waits behind another is not being ignored.
    if (!open.isTaken && [...this.#open.values()].some(({ isTaken }) => isTaken)) return;
    const isOverdue = ++open.ticks >= (open.isTaken ? WORKING_TICKS : SILENT_TICKS);
    if (isOverdue || (this.#lock && !(await isHeld(this.#lock)))) this.#giveUp();
  }

  #giveUp() {
    for (const { watch } of this.#open.values()) clearInterval(watch);
    this.#onSilence();
  }

  /** @param {{ call: number, lock?: string, ahead?: string, done?: true, isFatal?: true, result?: unknown, failure?: string }} news */
  #heard({ call, lock = this.#lock, ahead, done, isFatal, result, failure }) {
    const open = this.#open.get(call);
    if (!open) return;
    if (isFatal) return this.#giveUp();
    this.#lock = lock;
    open.isTaken = true;
    if (ahead) open.onAhead?.(ahead);
    if (!done) return;
    clearInterval(open.watch);
    this.#open.delete(call);
    if (failure === undefined) open.resolve(result);
    else open.reject(new Error(failure));
  }
}
