// A short-lived worker: it starts Python, imports the app, and stores a copy of its memory. See ../image.js.
import { boot } from "./boot.js";

/** @param {{ maxTouchPoints: number, downloads: Downloads, cacheName: string, key: string }} job */
async function make({ maxTouchPoints, downloads, cacheName, key }) {
  const { pyodide } = await boot(maxTouchPoints, downloads, { _makeSnapshot: true });
  pyodide.runPython("__import__('sitecustomize').warm_up()");
  const whole = /** @type {Uint8Array<ArrayBuffer>} */ (pyodide.makeMemorySnapshot());
  // New memory is zero already, so the unused end need not be stored.
  const image = whole.subarray(0, 4 * (new Uint32Array(whole.buffer).findLastIndex(Boolean) + 1));
  // A newer build may have taken over meanwhile, and deleted this one's cache.
  if (await caches.has(cacheName)) await (await caches.open(cacheName)).put(key, new Response(image));
}

self.onmessage = ({ data }) => make(data).then(() => postMessage(null), (error) => postMessage(String(error?.message)));
