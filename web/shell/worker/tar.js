// Unpacks the bundles.

const BLOCK = 512;
const decoder = new TextDecoder();

/** Write the files of a ustar archive under `root` in Emscripten's file system, and give their names.
 * @param {ArrayBuffer} archive @param {Pyodide["FS"]} files @param {string} root */
export function unpack(archive, files, root) {
  const bytes = new Uint8Array(archive);
  const names = [];
  const folders = new Set();
  for (let at = 0; bytes[at]; ) {
    /** @param {number} start @param {number} length */
    const field = (start, length) => {
      const padded = bytes.subarray(at + start, at + start + length);
      return decoder.decode(padded.subarray(0, padded.includes(0) ? padded.indexOf(0) : length));
    };
    const name = [field(345, 155), field(0, 100)].filter(Boolean).join("/");
    const path = `${root}/${name}`;
    const size = parseInt(field(124, 12), 8);
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) files.mkdirTree(folder);
    folders.add(folder);
    files.writeFile(path, bytes.subarray(at + BLOCK, at + BLOCK + size), { canOwn: true });
    names.push(name);
    at += BLOCK + Math.ceil(size / BLOCK) * BLOCK;
  }
  return names;
}
