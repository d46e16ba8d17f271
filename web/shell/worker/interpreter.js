// PyScript imports this in its worker, in place of Pyodide's own module.
import { boot } from "./boot.js";

// PyScript opens a package cache in IndexedDB, and gives up where storage is blocked. We keep nothing in it.
function answerWithEmptyDatabases() {
  const request = (/** @type {unknown} */ result) => {
    const pending = { onsuccess(/** @type {object} */ _event) {} };
    queueMicrotask(() => pending.onsuccess({ target: { result } }));
    return pending;
  };
  const store = { getAllKeys: () => request([]) };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  Object.defineProperty(globalThis, "indexedDB", { value: { open: () => request(database) } });
}

/** @param {unknown} error */
const describe = (error) => String(Object(error).message ?? error);

function askForDownloads() {
  const { port1, port2 } = new MessageChannel();
  postMessage({ question: "downloads" }, [port2]);
  return new Promise((resolve, reject) => {
    port1.onmessage = ({ data }) => resolve(data);
    port1.onmessageerror = () => reject(new Error("The worker could not receive Python"));
  });
}

/** The name of a lock that is never given back. The browser frees it if this worker dies, which no event reports. */
let lock = "";
navigator.locks?.request(`worker ${crypto.randomUUID()}`, (held) => {
  lock = held?.name ?? "";
  return new Promise(() => {});
}).catch(() => {}); // A frame whose storage is blocked gets no lock.

/** Call a function of web/worker.py for the page, which first hears that the call has arrived. See ../calls.js.
 * @param {Pyodide} pyodide @param {{ call: number, name: string, values: unknown[] }} request */
async function answer(pyodide, { call, name, values }) {
  postMessage({ call, lock });
  try {
    const sendAhead = (/** @type {string} */ ahead) => postMessage({ call, ahead });
    const result = await pyodide.globals.get(name)(...values, ...(name === "handle" ? [sendAhead] : []));
    // Bytes come as a proxy, which no message can carry.
    postMessage({ call, done: true, result: result?.toJs?.() ?? result });
  } catch (error) {
    postMessage({ call, done: true, failure: describe(error), isFatal: Object(error).pyodide_fatal_error });
  }
}

/** The app has no use for PyScript's Python package, nor for a top-level `await`, and both slow every start.
 * @param {Pyodide} pyodide */
function runScriptsPlainly(pyodide) {
  const { globals } = pyodide;
  pyodide.runPythonAsync = async (code) => code.includes("import pyscript as _pyscript") || globals.get("exec")(code, globals);
}

answerWithEmptyDatabases();

/** @param {Options} options */
export async function loadPyodide(options) {
  const maxTouchPoints = Number(new URL(import.meta.url).searchParams.get("maxTouchPoints"));
  try {
    const { pyodide, archives } = await boot(maxTouchPoints, askForDownloads(), options);
    runScriptsPlainly(pyodide);
    // PyScript gives each of the worker's messages to the Python name `xworker.onmessage`.
    pyodide.globals.set("xworker", { onmessage: (/** @type {MessageEvent} */ { data }) => answer(pyodide, data) });
    pyodide.registerJsModule("_archives", archives);
    Object.assign(globalThis, { pyodide }); // For the console, the tests and the benchmark.
    return pyodide;
  } catch (cause) {
    // PyScript reports nothing but a plain Error, and an interpreter that exits throws something else.
    throw new Error(describe(cause));
  }
}
