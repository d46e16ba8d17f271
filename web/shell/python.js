// Starts Python in a PyScript worker, and talks to it.
import { Calls } from "./calls.js";
import { compile, decompress, download, request } from "./downloads.js";
import { image } from "./image.js";
import { url } from "./site.js";

async function loadPyScript() {
  const pyscript = await import(url(RUNTIME.pyscript));
  // The default hook needs 'unsafe-eval'.
  pyscript.hooks.worker.onBeforeRunAsync.clear();
  await customElements.whenDefined("py-script");
  return pyscript;
}

/** @param {Promise<{ archive?: ArrayBuffer, image?: ArrayBuffer }>} downloads @param {() => void} onWorker */
async function startWorker(downloads, onWorker) {
  const { hooks, PyWorker } = await loadPyScript();
  return new Promise((resolve, reject) => {
    hooks.main.onWorker.add((/** @type {unknown} */ _, /** @type {Worker} */ worker) => {
      worker.addEventListener("error", ({ message }) => reject(new Error(message ?? "The worker did not start")));
      worker.addEventListener("message", ({ data, ports: [port] }) => {
        if (data?.question !== "downloads") return;
        onWorker();
        downloads.then((got) => port.postMessage(got, [got.image ?? got.archive ?? []].flat())).catch(reject);
      });
    });
    const version = url(`${RUNTIME.interpreter}?maxTouchPoints=${navigator.maxTouchPoints}`);
    const options = { version, config: { sync_main_only: true }, async: true };
    PyWorker(url(RUNTIME.script), options).then(resolve, reject);
  });
}

/** The compiled interpreter and the start bundle. The page fetches them, so as not to wait for a worker.
 * @param {OnProgress} [onProgress] */
export async function fetchRuntime(onProgress) {
  const [wasm, bundle] = download([RUNTIME.wasm, RUNTIME.bundles.start], onProgress);
  const [module, archive] = await Promise.all([wasm.then(compile), bundle.then(decompress)]);
  return { module, archive };
}

/** An image has imported all of the start bundle, and so does without it. @param {Response} stored */
async function fetchImage(stored) {
  const [module, image] = await Promise.all([request(RUNTIME.wasm.path).then(compile), stored.arrayBuffer()]);
  return { module, image };
}

/** `onWorker` hears that the worker is running, and needs no more of the page's time to go on.
 * @param {OnProgress} onProgress @param {() => void} onWorker @param {() => void} onSilence */
export async function startPython(onProgress, onWorker, onSilence) {
  const downloads = image.find().then(async (stored) => (stored ? fetchImage(stored) : fetchRuntime(onProgress)));
  // PyScript would wait for ever for a script that cannot be fetched, so that is tried here too.
  const script = request(RUNTIME.script);
  const [worker] = await Promise.all([startWorker(downloads, onWorker), downloads, script]);
  performance.mark("app imported");
  return new Python(new Calls(worker, onSilence));
}

/** The functions of web/worker.py. */
export class Python {
  #calls;
  #installs = new Map();

  /** @param {Calls} calls */
  constructor(calls) {
    this.#calls = calls;
  }

  /** @param {Message} message @param {(regions: Texts) => void} onAhead @returns {Promise<Reply>} */
  async handle(message, onAhead) {
    return JSON.parse(await this.#calls.make("handle", [JSON.stringify(message)], (text) => onAhead(JSON.parse(text))));
  }

  /** @param {string[]} paths @param {ArrayBuffer[]} contents @returns {Promise<Uint8Array<ArrayBuffer>>} */
  zip(paths, contents) {
    return this.#calls.make("zip_files", [paths, contents]);
  }

  importNext() {
    return this.#calls.make("import_next");
  }

  /** Installs a bundle once, however often it is asked for, unless that fails.
   * @param {string} name @param {OnProgress} [onProgress] */
  install(name, onProgress) {
    if (!this.#installs.has(name)) {
      const [response] = download([RUNTIME.bundles[name]], onProgress);
      const installing = response.then(decompress).then((archive) => this.#calls.make("install", [name, archive]));
      installing.catch(() => this.#installs.delete(name));
      this.#installs.set(name, installing);
    }
    return this.#installs.get(name);
  }
}
