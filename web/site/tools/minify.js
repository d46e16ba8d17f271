// Runs esbuild with the options on standard input.
import { json } from "node:stream/consumers";
import { build } from "esbuild";

const target = ["chrome112", "firefox121", "safari16.4"];
const options = /** @type {import("esbuild").BuildOptions} */ (await json(process.stdin));
const { outputFiles } = await build({ ...options, minify: true, write: false, target });
process.stdout.write(JSON.stringify(outputFiles[0].text));
