// embed.html at rest: it shows the figures that its link carries, and loads nothing more until the reader asks.
import { readHeadline } from "./headline.js";
import { part, url } from "./site.js";
import { element, status } from "./status.js";

const { title, tiles } = readHeadline(location.hash.slice(1));
const heading = element("h1", {}, title || "The odds of an attack");
part("#answer", Element).append(element("div", { className: "headline brief" }, heading, tiles));

const button = part("#try", HTMLButtonElement);
button.addEventListener("click", () => {
  button.disabled = true;
  import(url(LIVE_EMBED)).catch((error) =>
    status.fail("failure", "It could not be loaded. Check the connection.", error, { Retry: () => location.reload() }),
  );
});

// A page that points its frame at another attack changes only the fragment.
addEventListener("hashchange", () => location.reload());
