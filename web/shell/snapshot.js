// The last screen, kept so that a returning visitor sees it before Python has started.
import { BUILD, keepsake } from "./site.js";

const PASSING = ["sheet", "notice", "announcer"];
const DELAY_MS = 300;

const kept = keepsake("localStorage", "screen");

export class Snapshot {
  #screen = { build: BUILD, regions: /** @type {Texts} */ ({}), root: {}, address: "" };
  #timer = 0;
  /** A link is on show, and not the user's own work, so it is not kept. */
  #isVisiting = false;

  constructor() {
    addEventListener("pagehide", () => this.#timer && this.#write());
  }

  /** The last screen, if this build drew it. */
  static last() {
    const screen = kept.read();
    return screen?.build === BUILD ? screen : null;
  }

  /** @param {Reply} reply */
  follow({ regions = {}, root = {}, address = this.#screen.address, visiting = this.#isVisiting }) {
    this.#isVisiting = visiting;
    for (const [id, html] of Object.entries(regions)) {
      if (!PASSING.includes(id)) this.#screen.regions[id] = html;
    }
    Object.assign(this.#screen.root, root);
    this.#screen.address = address.replace(/^#/, "");
    this.#timer ||= setTimeout(() => this.#write(), DELAY_MS);
  }

  #write() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.#isVisiting) return;
    kept.forget(); // If the new screen does not fit, the old one must not stand in for it.
    kept.write(this.#screen);
  }
}
