// Fetches the large files, and reports how much of them has arrived.
import { url } from "./site.js";

/** Aborted once the page must ask for nothing more. */
export const requests = new AbortController();

/** @param {string} path @param {string} [integrity] */
export async function request(path, integrity) {
  const response = await fetch(url(path), { integrity, signal: requests.signal });
  if (!response.ok) throw new Error(`${path}: ${response.status} ${response.statusText}`);
  return response;
}

/** Start fetching these files. `onProgress` hears the fraction of them all that has arrived.
 * @param {Asset[]} files @param {OnProgress} [onProgress] */
export function download(files, onProgress) {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let arrived = 0;
  return files.map(async (file) => {
    const response = await request(file.path);
    // From the offline copy a file arrives at once, and counting it would only slow it down.
    if (!onProgress || navigator.serviceWorker?.controller) return response;
    // Whoever reads the response itself meets the same failure, and reports it.
    const write = (/** @type {Uint8Array} */ chunk) => {
      arrived += chunk.length;
      onProgress(Math.min(1, arrived / total));
    };
    response.clone().body?.pipeTo(new WritableStream({ write })).catch(() => {});
    return response;
  });
}

/** @param {Response} response */
export async function compile(response) {
  const streams = response.headers.get("Content-Type") === "application/wasm";
  return streams ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
}

/** The tar inside a .tgz. Some hosts label those as gzip-encoded, and then the browser has unpacked it already.
 * @param {Response} response */
export async function decompress(response) {
  const body = await response.arrayBuffer();
  const [first, second] = new Uint8Array(body);
  if (first !== 0x1f || second !== 0x8b) return body;
  return new Response(new Response(body).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
