// The shell: it does for Python what Python cannot do from a worker. docs/shell.md describes the protocol.
import { showHeadline } from "./headline.js";
import { currentAddress } from "./history.js";
import { image } from "./image.js";
import { keepOffline } from "./offline.js";
import { fetchRuntime, startPython } from "./python.js";
import { Session } from "./session.js";
import { keepsake, root } from "./site.js";
import { Snapshot } from "./snapshot.js";
import { status } from "./status.js";
import { paint } from "./view.js";

performance.mark("shell started");
const HEAD_START_MS = 500;
let onWorker = () => {};
const hasWorker = new Promise((resolve) => {
  onWorker = () => resolve(null);
  setTimeout(resolve, HEAD_START_MS);
});
const session = new Session(startPython(status.progress("start", "Loading…"), onWorker, onSilence));
const interrupted = keepsake("sessionStorage", "queue");
/** Whether Python has been replaced since the user last did anything. */
const replaced = keepsake("sessionStorage", "replaced");
for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, replaced.forget, { capture: true });

function paintLastScreen() {
  const last = Snapshot.last();
  const link = currentAddress();
  const isAnother = Boolean(link) && link !== last?.address;
  root.toggleAttribute("data-opening", isAnother);
  if (isAnother) showHeadline(link);
  else if (last) paint(last);
}

/** Reload, and keep what Python has not answered. */
async function reload() {
  // This stands if the messages cannot be kept, as with a picked file of some megabytes.
  interrupted.write({ messages: [], isLost: true });
  await session.handOver().then((messages) => interrupted.write({ messages }), console.warn);
  location.reload();
}

/** A new Python takes up from what is saved. If the user has done nothing since the last one, it would die again. */
function onSilence() {
  if (!("ready" in root.dataset)) {
    status.ask("failure", "Python could not start: it does not answer.", { Retry: reload });
  } else if (replaced.read()) {
    const skip = () => location.reload();
    status.ask("failure", "Python stopped twice at your last action. All before it is saved.", { Retry: reload, "Skip it": skip });
  } else {
    replaced.write(true);
    reload();
  }
}

function resume() {
  const { messages = [], isLost = false } = interrupted.read() ?? {};
  interrupted.forget();
  if (isLost) status.ask("failure", "Python stopped before it had finished with your file. Choose it again.", { OK: null });
  for (const message of messages) session.send(message);
  session.showEdits();
}

async function start() {
  root.toggleAttribute("data-busy", true);
  const starting = session.start();
  if (navigator.serviceWorker?.controller) {
    // The first layout would hold up the worker's start. From the offline copy that is brief, so it goes first.
    document.body.hidden = true;
    await Promise.race([hasWorker, starting.catch(() => {})]);
  }
  try {
    paintLastScreen();
    resume();
  } catch (error) {
    console.warn(error); // A damaged snapshot: Python's first reply repaints everything.
  }
  document.body.hidden = false;
  try {
    await starting;
    image.succeeded();
    session.loadAhead().catch(() => {}); // It is tried again, and any failure shown, when a screen needs it.
  } catch (error) {
    if (image.giveUp()) return reload();
    const text = "Python could not start, so the odds cannot change. Check the connection, or update this browser.";
    status.fail("failure", text, error, { Retry: reload });
  }
  status.hide("start");
  // Last, so that they never compete with the first result.
  keepOffline(reload, () => image.prepare(fetchRuntime).catch(console.warn));
}

start();
