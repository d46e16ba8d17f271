// An image of Python's memory with the app imported, from which a return visit starts in about half the time.
// It is made on the device, as Pyodide's memory differs on iOS, and kept with the offline copy of this build.
// Pyodide's snapshots are experimental, so nothing depends on this: with any trouble, Python starts afresh.
import { requests } from "./downloads.js";
import { BUILD, NAME, keepsake, url } from "./site.js";

const cacheName = `${NAME}:${BUILD}`;
// Pyodide looks at these to choose how it calls C functions, and that choice is part of the image.
const { userAgent, platform, maxTouchPoints } = navigator;
const device = { userAgent: userAgent.replace(/[\d._]+/g, ""), platform, touch: String(maxTouchPoints > 1) };
const key = url(`memory?${new URLSearchParams(device)}`);

// Counted before each use and cleared after it, so that even an image that kills the tab is given up.
const MAX_FAILURES = 2;
const record = keepsake("localStorage", "image");
const failures = () => (record.read()?.build === BUILD ? record.read().failures : 0);
const setFailures = (/** @type {number} */ count) => record.write({ build: BUILD, failures: count });

let inUse = false;

export const image = {
  /** The stored image, if there is one and it may be used. */
  async find() {
    const before = failures();
    if (before >= MAX_FAILURES || !navigator.serviceWorker?.controller) return undefined;
    try {
      const response = await caches.match(key, { cacheName });
      if (!response) return undefined;
      setFailures(before + 1);
      inUse = failures() > before; // With no way to count failures, take no risk.
      return inUse ? response : undefined;
    } catch {
      return undefined;
    }
  },

  succeeded() {
    if (inUse) setFailures(0);
  },

  /** After a failed start: stop using the image. Says whether one was in use, so that starting afresh may help. */
  giveUp() {
    if (inUse) setFailures(MAX_FAILURES);
    return inUse;
  },

  /** Make the image if it is missing, from what `fetchRuntime` gives.
   * @param {typeof import("./python.js").fetchRuntime} fetchRuntime */
  async prepare(fetchRuntime) {
    if (failures() >= MAX_FAILURES || !(await caches.has(cacheName)) || (await caches.match(key, { cacheName }))) return;
    const downloads = await fetchRuntime();
    requests.signal.throwIfAborted();
    const worker = new Worker(url(RUNTIME.imageMaker), { type: "module" });
    requests.signal.addEventListener("abort", () => worker.terminate());
    const problem = await new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = worker.onmessageerror = () => resolve("the worker did not start");
      worker.postMessage({ maxTouchPoints, downloads, cacheName, key }, [downloads.archive]);
    }).finally(() => worker.terminate());
    if (problem === null) return;
    setFailures(failures() + 1);
    throw new Error(`No image of Python's memory was made: ${problem}`);
  },
};
