// Starts Pyodide in a worker, from WebAssembly and precompiled files that the page has fetched.
import { unpack } from "./tar.js";

const LIBRARY = "/lib/bundles";
const PAGE_BYTES = 65536;
const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...new Uint8Array(18)]);

/** @param {string} path */
const load = (path) => import(new URL(`../${path}`, import.meta.url).href);

// Pyodide takes neither a compiled module nor a library that is not a zip, and only logs a failure to start.
// So its two requests are answered here. The promise never resolves: it is there to carry that failure.
/** @param {WebAssembly.Module} module @param {number} imageBytes @returns {Promise<never>} */
function standInForRequests(module, imageBytes) {
  const { fetch } = globalThis;
  globalThis.fetch = async (url, options) =>
    /\/(pyodide\.asm\.wasm|python_stdlib\.zip)$/.test(`${url}`) ? new Response(EMPTY_ZIP) : fetch(url, options);
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = async (_response, imports) => {
      const instantiating = WebAssembly.instantiate(module, imports);
      instantiating.catch(reject);
      const instance = await instantiating;
      // Pyodide copies an image into the memory as it is, which starts at 30 MB.
      const memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
      memory.grow(Math.max(0, Math.ceil((imageBytes - memory.buffer.byteLength) / PAGE_BYTES)));
      return { module, instance };
    };
  });
}

/** `downloads` promises the compiled `module`, and either the start bundle's `archive` or a memory `image`.
 * @param {number} maxTouchPoints @param {Downloads | Promise<Downloads>} downloads @param {Options} options */
export async function boot(maxTouchPoints, downloads, options) {
  // As it is imported, Pyodide tells an iPad from a Mac by this, to avoid a crash. Only a page's navigator has it.
  Object.assign(navigator, { maxTouchPoints });
  const [{ module, archive, image }, loader, emscripten] = await Promise.all([
    downloads,
    load(PYODIDE.loader),
    load(PYODIDE.module),
  ]);
  performance.mark("runtime loaded");
  const failure = standInForRequests(module, image?.byteLength ?? 0);
  const starting = loader.loadPyodide({
    ...options,
    env: { PYTHONPATH: LIBRARY },
    lockFileContents: PYODIDE.lock,
    createPyodideModule: emscripten.default,
    fsInit: (/** @type {Pyodide["FS"]} */ files) => archive && unpack(archive, files, LIBRARY),
    _loadSnapshot: image,
  });
  /** @type {Pyodide} */
  const pyodide = await Promise.race([starting, failure]);
  performance.mark("interpreter started");
  const archives = { root: LIBRARY, unpack: (/** @type {ArrayBuffer} */ later) => unpack(later, pyodide.FS, LIBRARY) };
  return { pyodide, archives };
}
