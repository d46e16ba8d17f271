// The clipboard, the share sheet, files and the wake lock. Over plain HTTP a browser offers few of them.
import { isNamed } from "./site.js";
import { status } from "./status.js";

/** @param {string} text */
function copyBySelection(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "status-copy" });
  (document.querySelector("dialog[open]") ?? document.body).append(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  return copied;
}

/** @param {string} text */
export async function copy(text) {
  const copied = navigator.clipboard
    ? await navigator.clipboard.writeText(text).then(() => true, () => copyBySelection(text))
    : copyBySelection(text);
  if (copied) status.say("copy", "Copied");
  else status.ask("copy", `This browser would not copy. Select it here: ${text}`, { Done: null });
}

/** @param {string} link */
export async function share(link) {
  const url = new URL(link, location.href).href;
  if (!navigator.share) return copy(url);
  try {
    await navigator.share({ url });
  } catch (error) {
    if (!isNamed(error, "AbortError")) await copy(url);
  }
}

/** Offer a file to the share sheet. That needs a tap of its own, as Python's reply may come long after the last.
 * @param {File} file */
function offerFile(file) {
  const key = `file ${file.name}`;
  const send = () =>
    navigator.share({ files: [file] }).catch((error) => {
      if (isNamed(error, "AbortError")) offerFile(file);
      else status.fail(key, `${file.name} was not saved.`, error, { "Try again": send, Cancel: null });
    });
  status.ask(key, `${file.name} is ready. Tap Save, then “Save to Files”.`, { Save: send, Cancel: null });
}

/** @param {File} file */
export function saveFile(file) {
  // In an iPhone's installed app a download link saves nothing, or traps the user (WebKit bugs 236943 and 275288).
  if ("standalone" in navigator && navigator.standalone) return offerFile(file);
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {File} file @param {number} maxBytes @returns {Promise<Picked>} */
export function readFile(file, maxBytes) {
  const { name, size } = file;
  return new Promise((resolve, reject) => {
    if (size > maxBytes) return resolve({ name, size, base64: null });
    const reader = new FileReader();
    reader.onload = () => resolve({ name, size, base64: String(reader.result).split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

let wantsWakeLock = false;
/** @type {Promise<WakeLockSentinel | null | undefined>} */
let wakeLock = Promise.resolve(null);

function settleWakeLock() {
  wakeLock = wakeLock
    .then(async (lock) => {
      if (!wantsWakeLock) return lock?.release().then(() => null);
      return lock && !lock.released ? lock : navigator.wakeLock?.request("screen");
    })
    .catch(() => null); // Refused, as it is on a low battery: the screen dims as usual.
}

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted === wantsWakeLock) return;
  wantsWakeLock = wanted;
  settleWakeLock();
}

// The browser releases the lock whenever the page is hidden, and Safari grants the first one only after a tap.
for (const type of ["visibilitychange", "click"]) document.addEventListener(type, () => document.hidden || settleWakeLock());
