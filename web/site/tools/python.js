// Gives the job on standard input to in_pyodide.py, under the very Python that the browser will run.
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

try {
  const job = /** @type {{ library?: string }} */ (await json(process.stdin));
  // Tracebacks keep their line numbers. The columns would only underline sources that the page does not have.
  const env = { PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ stdLibURL: job.library, env, stdout: console.error });
  // As much of a PyScript worker as its Python package needs in order to be imported.
  pyodide.registerJsModule("polyscript", {
    config: { sync_main_only: true },
    js_modules: {},
    xworker: { sync: {} },
    lazy_py_modules() {},
    storage() {},
  });
  pyodide.runPython(readFileSync(new URL("in_pyodide.py", import.meta.url), "utf8"));
  process.stdout.write(pyodide.globals.get("perform")(JSON.stringify(job)));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
