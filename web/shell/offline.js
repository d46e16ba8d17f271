// Keeps the offline copy, says whether there is one, and asks before a new version takes over.
import { requests } from "./downloads.js";
import { isNamed, part, root, url } from "./site.js";
import { status } from "./status.js";

const CHECK_MS = 60 * 60 * 1000;
const FIRST_RETRY_MS = 15_000;

const STATES = {
  saving: "Saving a copy for offline use…",
  ready: "Works offline on this device.",
  failed: "Does not work offline yet: the download failed, and will be tried again.",
  unavailable: "Does not work offline: this browser keeps no copy of this site.",
};

/** @param {keyof typeof STATES} state */
function report(state) {
  root.dataset.offline = state;
  part("#offline", HTMLElement).textContent = STATES[state];
}

/** Waits until the worker is in that state, and says whether it got there.
 * @param {ServiceWorker | null} worker @param {ServiceWorkerState} state */
async function reaches(worker, state) {
  while (worker && worker.state !== state && worker.state !== "redundant") {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return worker?.state === state;
}

/** @param {() => void} accept */
function offerUpdate(accept) {
  status.ask("update", "A new version is ready.", { Update: accept, Later: null });
}

/** @param {ServiceWorkerRegistration} registration @param {() => void} reload */
function watchForUpdates(registration, reload) {
  let accepted = false;
  const offer = async (/** @type {ServiceWorker | null} */ worker) => {
    if (!(await reaches(worker, "installed"))) return;
    offerUpdate(() => {
      accepted = true;
      // In Chromium, a request during the hand-over wakes the old worker, and the new one goes on waiting.
      requests.abort();
      status.progress("updating", "Updating…");
      worker?.postMessage("take over");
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

/** Have the service worker fetch whatever its copy lacks. Says whether that is whole. @param {ServiceWorker} worker */
function repair(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("repair", [port2]);
  return new Promise((resolve) => Object.assign(port1, { onmessage: resolve })).then(({ data }) => data);
}

/** One try at a whole offline copy. Gives the state that it ends in.
 * @param {(registration: ServiceWorkerRegistration) => void} onActive */
async function install(onActive) {
  // Plain HTTP and blocked storage allow no service worker. The page works all the same.
  const registration = await navigator.serviceWorker?.register(url("service-worker.js"));
  if (!registration) return "unavailable";
  const isFirst = !registration.active;
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  if (!worker || !(await reaches(worker, "activated"))) return "failed";
  onActive(registration);
  if (!(await repair(worker))) return "failed";
  if (isFirst) status.say("offline", `Saved on this device: ${part(".brand", Element).textContent} now works offline.`);
  return "ready";
}

/** Tries until the copy is whole, and then calls `onReady`. @param {() => void} reload @param {() => void} onReady */
export async function keepOffline(reload, onReady) {
  let isWatched = false;
  const onActive = (/** @type {ServiceWorkerRegistration} */ registration) => {
    if (!isWatched) watchForUpdates(registration, reload);
    isWatched = true;
  };
  for (let pause = FIRST_RETRY_MS; ; pause *= 2) {
    report("saving");
    const state = await install(onActive).catch((error) => (isNamed(error, "TypeError") ? "failed" : "unavailable"));
    report(state);
    if (state !== "failed") {
      status.hide("not-offline");
      return state === "ready" && onReady();
    }
    await new Promise((retry) => {
      if (pause === FIRST_RETRY_MS) status.ask("not-offline", STATES.failed, { "Try now": () => retry(null), Dismiss: null });
      addEventListener("online", retry, { once: true });
      setTimeout(retry, pause);
    });
  }
}
