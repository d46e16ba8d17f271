// Carries out the live table's effects. The carrier is fetched only when Python asks to connect.
import { NAME, keepsake, url } from "./site.js";

/** What this tab is at a table, so that a reload returns to it, and a new tab does not. */
const keptRole = keepsake("sessionStorage", "table");

export class Table {
  #report;
  #television = new BroadcastChannel(`${NAME}:television`);
  /** @type {{ send: (message: Send) => void, close: (clears: boolean) => void } | null} */
  #carrier = null;

  /** @param {(event: TableEvent) => void} report */
  constructor(report) {
    this.#report = report;
  }

  start() {
    this.#television.onmessage = ({ data }) => data === "watching" && this.#report({ event: "watched" });
    this.#television.postMessage("anyone?");
    const role = keptRole.read();
    if (role) this.#report({ event: "resume", role });
  }

  /** @param {Effect} effect */
  async perform(effect) {
    if (effect.do === "later") this.#report({ event: "later" });
    if (effect.do === "television") this.#television.postMessage(effect);
    if (effect.do === "find-relay") this.#findRelay();
    if (effect.do === "send") this.#carrier?.send(effect);
    if (effect.do === "disconnect") this.#disconnect(effect.clears);
    if (effect.do === "connect") await this.#connect(effect);
  }

  async #findRelay() {
    const asked = fetch(url("relay.json"), { cache: "no-cache", signal: AbortSignal.timeout(5000) });
    this.#report({ event: "site", text: await asked.then((response) => response.text()).catch(() => "") });
  }

  /** @param {Connect} connect */
  async #connect(connect) {
    this.#disconnect(false);
    keptRole.write(connect.role);
    try {
      const { Carrier } = await import(url(CARRIER));
      this.#carrier = new Carrier(connect, this.#report);
    } catch (error) {
      console.warn(error);
      this.#report({ event: "relay", state: "unloaded", key: "" });
    }
  }

  /** @param {boolean} clears */
  #disconnect(clears) {
    keptRole.forget();
    this.#carrier?.close(clears);
    this.#carrier = null;
  }
}
