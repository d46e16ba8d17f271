// embed.html once it is tried: the shell with no storage, history or offline copy.
import { copy } from "./device.js";
import { image } from "./image.js";
import { startPython } from "./python.js";
import { Session } from "./session.js";
import { part } from "./site.js";
import { status } from "./status.js";

/** @param {unknown} error */
function fail(error) {
  image.giveUp();
  status.fail("failure", "The calculator stopped. Check the connection.", error, { Retry: () => location.reload() });
}

// A sandbox without `allow-popups` opens no tab, so there the link is copied.
part("#onward", HTMLElement).addEventListener("click", (event) => {
  if (!(event.target instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  if (!open(event.target.href)) copy(event.target.href);
});

new Session(startPython(status.progress("start", "Loading…"), () => {}, () => fail("Python does not answer")))
  .start()
  .then(image.succeeded, fail)
  .finally(() => status.hide("start"));
