// The television window. It runs no Python and has no relay: it shows the HTML that the GM's tab sends it.
import { NAME, part, root } from "./site.js";

const channel = new BroadcastChannel(`${NAME}:television`);
channel.addEventListener("message", ({ data }) => {
  if (data === "anyone?") channel.postMessage("watching");
  if (typeof data !== "object") return;
  root.dataset.game = data.game;
  part("#television", Element).innerHTML = data.html;
});
channel.postMessage("watching");
