// The connection to a table's relay. It is a script of its own, fetched when someone opens or joins a table.
import mqtt from "mqtt";
import { Envelopes } from "./envelopes.js";

const TICK_MS = 3000;
const MAX_A_TICK = 300;
/** A page that was out of view this long may have slept, and then its socket is dead without saying so. */
const SLEEP_MS = 10_000;
/** Python numbers and repeats what matters, so the relay is asked to queue and guarantee nothing. */
const OPTIONS = {
  connectTimeout: 8000,
  keepalive: 20,
  reconnectPeriod: 2000,
  reconnectOnConnackError: true,
  resubscribe: false,
  queueQoSZero: false,
};

export class Carrier {
  #relay;
  #envelopes;
  #report;
  #client;
  #ticker;
  #received = 0;
  #hiddenAt = 0;
  #listening = new AbortController();

  /** @param {Connect} connect @param {(event: TableEvent) => void} report */
  constructor(connect, report) {
    this.#relay = connect.relay;
    this.#envelopes = new Envelopes(connect);
    this.#report = report;
    this.#client = this.#connect();
    this.#ticker = setInterval(() => {
      this.#received = 0;
      report({ event: "tick" });
    }, TICK_MS);
    const { signal } = this.#listening;
    document.addEventListener("visibilitychange", () => this.#followVisibility(), { signal });
    addEventListener("online", () => this.#reconnect(), { signal });
  }

  /** The relay retains the common view, so that a phone which wakes has it at once. @param {Send} message */
  send({ to, text }) {
    const { topic, payload } = this.#envelopes.seal(to, text);
    this.#publish(topic, payload, !to);
  }

  /** @param {boolean} clears Whether to delete the retained view. */
  close(clears) {
    this.#report = () => {};
    clearInterval(this.#ticker);
    this.#listening.abort();
    if (clears) this.#publish(this.#envelopes.viewTopic, "", true);
    this.#client.end(!this.#client.connected);
  }

  /** @param {string} topic @param {Uint8Array | string} payload @param {boolean} retain */
  #publish(topic, payload, retain) {
    if (this.#client.connected) this.#client.publish(topic, /** @type {string} */ (payload), { retain });
  }

  #connect() {
    const { key, gm, inbox, viewTopic } = this.#envelopes;
    // MQTT.js takes any name and password from the address.
    const client = mqtt.connect(this.#relay, { ...OPTIONS });
    /** @param {RelayState} state */
    const tell = (state) => client === this.#client && this.#report({ event: "relay", state, key });
    /** @type {RelayState} */
    let cause = "down";
    client.on("connect", () => {
      cause = "lost";
      client.subscribe(key === gm ? [inbox] : [inbox, viewTopic], (error) => {
        if (client.connected) tell(error ? "refused" : "connected");
      });
    });
    client.on("error", (error) => {
      if (/timeout/i.test(error.message)) cause = "silent";
      else if ("code" in error && typeof error.code === "number") cause = "refused";
    });
    client.on("close", () => {
      tell(cause);
      cause = "down";
    });
    client.on("message", (topic, payload) => {
      const opened = this.#envelopes.open(topic, payload, () => ++this.#received <= MAX_A_TICK);
      if (opened) this.#report({ event: "received", ...opened });
    });
    return client;
  }

  #followVisibility() {
    if (document.hidden) this.#hiddenAt = Date.now();
    else if (!this.#client.connected || Date.now() - this.#hiddenAt > SLEEP_MS) this.#reconnect();
  }

  #reconnect() {
    const old = this.#client;
    this.#client = this.#connect();
    old.end(true);
    this.#report({ event: "relay", state: "connecting", key: this.#envelopes.key });
  }
}
