// Saved records, in IndexedDB. A revision number tells a tab that another has written since it last read.
import { NAME, isNamed } from "./site.js";

const STORES = ["records", "meta"];
const FULL = "QuotaExceededError";
const OPEN_MS = 10_000;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {Save["records"]} records @param {IDBObjectStore} store */
function put(records, store) {
  for (const [key, text] of Object.entries(records)) {
    if (text === null) store.delete(key);
    else store.put(text, key);
  }
}

/** Open the database, or make it with these records.
 * @param {IDBFactory} factory @param {Save["records"]} records @returns {Promise<IDBDatabase>} */
function open(factory, records = {}, revision = 0) {
  return new Promise((resolve, reject) => {
    const request = factory.open(NAME, 1);
    request.onupgradeneeded = () => {
      const [store, meta] = STORES.map((name) => request.result.createObjectStore(name));
      put(records, store);
      meta.put(revision, "revision");
    };
    outcome(request).then(resolve, reject);
    setTimeout(() => reject(new Error("The browser's storage did not answer")), OPEN_MS);
  });
}

const frame = Object.assign(document.createElement("iframe"), { hidden: true });

/** Safari may end its network process in the background. Only a new document can then reach the storage. */
function newFactory() {
  document.body.append(frame); // Each time, it gets a new blank document.
  return (frame.contentWindow ?? window).indexedDB;
}

/** @param {IDBTransaction} transaction */
const revisionIn = async (transaction) => (await outcome(transaction.objectStore("meta").get("revision"))) ?? 0;

/** @param {string} prefix @param {IDBTransaction} transaction */
async function recordsUnder(prefix, transaction) {
  const store = transaction.objectStore("records");
  const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  const [keys, values] = await Promise.all([outcome(store.getAllKeys(range)), outcome(store.getAll(range))]);
  // Whatever is not text is damaged, and still goes to Python to be named.
  return keys.map((key, index) => [key, String(values[index])]);
}

export class Storage {
  /** @type {IDBDatabase | null} */
  #database = null;
  #revision = 0;
  /** What storage holds, to put back: a private tab's is in the network process's memory. @type {Save["records"]} */
  #known = {};
  #prefixes = new Set();
  /** @type {BroadcastChannel | null} */
  #tabs = null;
  #askedToPersist = false;

  /** Gives the first records, and whether there is any storage. `onNews` hears that another tab may have saved.
   * @param {string[]} prefixes @param {() => void} onNews */
  async start(prefixes, onNews) {
    try {
      this.#database = await open(indexedDB);
      const { records } = await this.read(prefixes);
      this.#tabs = Object.assign(new BroadcastChannel(NAME), { onmessage: onNews });
      document.addEventListener("visibilitychange", () => document.hidden || onNews());
      return { records, storage: true };
    } catch {
      this.#database = null;
      return { records: {}, storage: false };
    }
  }

  /** Do the work in one transaction, and if that fails, once more on a new connection.
   * @type {<T>(on: IDBDatabase, mode: IDBTransactionMode, work: (on: IDBTransaction) => Promise<T>) => Promise<T>} */
  async #transact(database, mode, work) {
    try {
      return await work(database.transaction(STORES, mode));
    } catch (error) {
      if (isNamed(error, FULL)) throw error;
      this.#database = await open(newFactory(), this.#known, this.#revision);
      return work(this.#database.transaction(STORES, mode));
    }
  }

  /** A `records` message for these prefixes and, if another tab has written, for all those read before.
   * @param {string[]} wanted @returns {Promise<Message & { kind: "records" }>} */
  async read(wanted) {
    if (!this.#database) return { kind: "records", records: {}, prefixes: wanted, stale: false };
    return this.#transact(this.#database, "readonly", (transaction) => this.#read(transaction, wanted));
  }

  /** @param {IDBTransaction} transaction @param {string[]} wanted @returns {Promise<Message & { kind: "records" }>} */
  async #read(transaction, wanted) {
    const revision = await revisionIn(transaction);
    const stale = revision !== this.#revision && this.#prefixes.size > 0;
    const prefixes = stale ? [...new Set([...this.#prefixes, ...wanted])] : wanted;
    const found = await Promise.all(prefixes.map((prefix) => recordsUnder(prefix, transaction)));
    this.#revision = revision;
    for (const prefix of prefixes) this.#prefixes.add(prefix);
    const records = Object.fromEntries(found.flat());
    this.#known = { ...(stale ? {} : this.#known), ...records };
    return { kind: "records", records, prefixes, stale };
  }

  /** Write the records, all or none. Gives null, or the cause of failure. @param {Save} effect */
  async save({ records, shared, persist }) {
    if (!this.#database) return "blocked";
    const cause = await this.#transact(this.#database, "readwrite", async (transaction) => {
      if (shared && (await revisionIn(transaction)) !== this.#revision) return "conflict";
      await this.#write(transaction, records, shared);
      Object.assign(this.#known, records);
      return null;
    }).catch((error) => (isNamed(error, FULL) ? "full" : "blocked"));
    if (shared && !cause) this.#announce();
    if (persist && !cause) this.#askToPersist();
    return cause;
  }

  /** @param {IDBTransaction} transaction @param {Save["records"]} records @param {boolean} shared */
  #write(transaction, records, shared) {
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
      try {
        put(records, transaction.objectStore("records"));
        if (shared) transaction.objectStore("meta").put(this.#revision + 1, "revision");
      } catch (error) {
        reject(error);
        transaction.abort();
      }
    });
  }

  #announce() {
    this.#revision += 1;
    this.#tabs?.postMessage(this.#revision);
  }

  /** Not before there is work worth protecting from eviction, as Firefox asks the user. */
  #askToPersist() {
    if (!this.#askedToPersist) navigator.storage?.persist?.().catch(() => {});
    this.#askedToPersist = true;
  }
}
