// Editions: fetching this site's own, and saving a new one as a zip of the whole site.
import { saveFile } from "./device.js";
import { request } from "./downloads.js";
import { status } from "./status.js";

/** The JSON of the edition that the page names, or null on the plain site. */
export async function fetchEdition() {
  const path = document.querySelector('meta[name="edition"]')?.getAttribute("content");
  return path ? (await request(path)).json() : null;
}

/** Python has made the files that differ. The rest are copied from this site, each checked against its hash.
 * @param {Zip} effect @param {import("./python.js").Python} python */
export async function saveSite({ name, texts, copies }, python) {
  status.progress("zip", "Packing the site…");
  try {
    const made = Object.values(texts).map((text) => new Blob([text]));
    const copied = await Promise.all(Object.entries(copies).map(([path, hash]) => request(path, hash)));
    const contents = await Promise.all([...made, ...copied].map((body) => body.arrayBuffer()));
    const zip = await python.zip([...Object.keys(texts), ...Object.keys(copies)], contents);
    saveFile(new File([zip], name, { type: "application/zip" }));
  } finally {
    status.hide("zip");
  }
}
