// Keeps the offline copy, says whether there is one, and asks before a new version takes over.
import { root, url } from "./site.js";
import { status } from "./status.js";

const CHECK_MS = 60 * 60 * 1000;
const FIRST_RETRY_MS = 15_000;

const STATES = {
  saving: "Saving a copy for offline use…",
  ready: "Works offline on this device.",
  failed: "Does not work offline yet: the download failed, and will be tried again.",
  unavailable: "Does not work offline: this browser keeps no copy of this site.",
};

function report(state) {
  root.dataset.offline = state;
  document.getElementById("offline").textContent = STATES[state];
}

const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** Waits until the worker is in that state, and says whether it got there. */
async function reaches(worker, state) {
  while (worker && worker.state !== state && worker.state !== "redundant") await next(worker, "statechange");
  return worker?.state === state;
}

function offerUpdate(accept) {
  status.ask("update", "A new version is ready.", { Update: accept, Later: null });
}

function watchForUpdates(registration, reload) {
  let accepted = false;
  const offer = async (worker) => {
    if (!(await reaches(worker, "installed"))) return;
    offerUpdate(() => {
      accepted = true;
      worker.postMessage("take over");
    });
  };
  offer(registration.waiting ?? registration.installing);
  registration.addEventListener("updatefound", () => offer(registration.installing));
  // If this tab did not say yes, another did.
  navigator.serviceWorker.addEventListener("controllerchange", () => (accepted ? reload() : offerUpdate(reload)));

  // An installed app can stay open for weeks, and the browser looks for updates only when a page loads.
  let checked = Date.now();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || Date.now() - checked < CHECK_MS) return;
    checked = Date.now();
    registration.update().catch(() => {});
  });
}

/** Have the service worker fetch whatever its copy lacks. Says whether that is whole. */
function repair(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("repair", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

/** One try at a whole offline copy. Gives the state that it ends in. */
async function install(onActive) {
  // Plain HTTP and blocked storage allow no service worker. The page works all the same.
  const registration = await navigator.serviceWorker?.register(url("service-worker.js"));
  if (!registration) return "unavailable";
  const isFirst = !registration.active;
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  if (!(await reaches(worker, "activated"))) return "failed";
  onActive(registration);
  if (!(await repair(worker))) return "failed";
  if (isFirst) status.say("offline", "Saved on this device: pyrules now works offline.");
  return "ready";
}

/** Tries until the copy is whole, and then calls `onReady`. */
export async function keepOffline(reload, onReady) {
  let isWatched = false;
  const onActive = (registration) => {
    if (!isWatched) watchForUpdates(registration, reload);
    isWatched = true;
  };
  for (let pause = FIRST_RETRY_MS; ; pause *= 2) {
    report("saving");
    const state = await install(onActive).catch((error) => (error.name === "TypeError" ? "failed" : "unavailable"));
    report(state);
    if (state !== "failed") {
      status.hide("not-offline");
      return state === "ready" && onReady();
    }
    await new Promise((retry) => {
      if (pause === FIRST_RETRY_MS) status.ask("not-offline", STATES.failed, { "Try now": retry, Dismiss: null });
      addEventListener("online", retry, { once: true });
      setTimeout(retry, pause);
    });
  }
}
