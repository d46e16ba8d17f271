// The conversation with Python: one message at a time goes in, and each reply is carried out.
import { keepAwake, saveFile } from "./device.js";
import { fetchEdition, saveSite } from "./edition.js";
import { removeHeadline } from "./headline.js";
import { History } from "./history.js";
import { Input } from "./input.js";
import { Queue } from "./queue.js";
import { root, url } from "./site.js";
import { Snapshot } from "./snapshot.js";
import { status } from "./status.js";
import { Storage } from "./storage.js";
import { Table } from "./table.js";
import { guardTap } from "./taps.js";
import { focus, markPending, paint, sheetsAt, syncControls } from "./view.js";

/** The shell's note to itself, to look whether another tab has saved. @type {Message} */
const CATCH_UP = { kind: "catch-up" };

const LULL_MS = 300;

/** @param {Message} message */
const isUsersOwn = ({ kind }) => kind === "command" || kind === "edit";

/** A picked file is still being read when its command joins the queue. @param {Message} message */
const whenRead = async (message) => (message.kind === "command" ? { ...message, value: await message.value } : message);

export class Session {
  queue = new Queue();
  /** The messages that led to the open sheets, by which a new Python can open them again. @type {Message[]} */
  #trail = [];
  #snapshot = new Snapshot();
  #storage = new Storage();
  #input = new Input((message) => this.send(message));
  #history = new History((where) => this.#navigated(where));
  #table = new Table((event) => this.#tell(event));
  #python;
  #running = true;
  #working = false;
  #hasHandedOver = false;
  #idleSince = 0;
  /** @type {Message | null} */
  #inFlight = null;

  /** @param {Promise<import("./python.js").Python>} python */
  constructor(python) {
    this.#python = python;
  }

  /** Heed this Python no more, and give what the next must be sent: the user's unanswered messages, after the trail to
   * the sheets that they are for. @returns {Promise<Message[]>} */
  async handOver() {
    this.#hasHandedOver = true;
    const waiting = [this.#inFlight ?? [], this.queue.messages].flat();
    const unanswered = await Promise.all(waiting.filter(isUsersOwn).map(whenRead));
    return unanswered.length ? [{ kind: "retrace", messages: this.#trail }, ...unanswered] : [];
  }

  /** @param {Message} message */
  send(message) {
    this.queue.push(message);
    if (message.kind === "edit") markPending(true);
    if (message.kind === "command") guardTap(false);
    if (message.kind === "retrace") this.#trail = [...message.messages];
    this.#run();
  }

  /** Show the edits that wait in the queue. */
  showEdits() {
    syncControls(this.queue.edits, (control) => this.#input.holds(control));
  }

  /** Resolves once the first live result is on the page. */
  async start() {
    const onNews = () => this.queue.has(CATCH_UP.kind) || this.send(CATCH_UP);
    const where = this.#history.where();
    const embed = "embed" in root.dataset;
    const reading = embed ? { records: {}, storage: false } : this.#storage.start(["app/", "character/"], onNews);
    const [stored, edition] = await Promise.all([reading, fetchEdition(), this.#python]);
    // Only Safari has this property. It clears the storage of a site left unvisited, but not of an installed app.
    const evicts = "standalone" in navigator && navigator.standalone === false;
    await this.#exchange({ kind: "start", base: url(""), evicts, embed, edition, ...where, ...stored });
    removeHeadline();
    root.toggleAttribute("data-opening", false);
    root.toggleAttribute("data-ready", true);
    this.#running = false;
    if (!embed) this.#table.start();
    this.#run();
  }

  /** Load the other screens while the user does nothing, so that the first tap on a tab is as quick as the rest. */
  async loadAhead() {
    const python = await this.#python;
    await this.#lull();
    await python.install("screens");
    do await this.#lull();
    while (await python.importNext());
  }

  async #lull() {
    while (this.#running || performance.now() - this.#idleSince < LULL_MS) {
      await new Promise((resolve) => setTimeout(resolve, LULL_MS / 3));
    }
  }

  /** Queue the live table's news. One "later" or "tick" in the queue stands for any more. @param {TableEvent} news */
  #tell(news) {
    // The tab returns to its table before any tap that waits is played there.
    if (news.event === "resume") return this.queue.messages.unshift({ kind: "table", ...news });
    const isQueued = this.queue.messages.some((queued) => queued.kind === "table" && queued.event === news.event);
    if (!(isQueued && ["later", "tick"].includes(news.event))) this.send({ kind: "table", ...news });
  }

  /** @param {Where} where */
  #navigated(where) {
    this.#input.typing = null;
    if (where.place === null) root.toggleAttribute("data-opening", true);
    this.send({ kind: "navigate", ...where });
  }

  async #run() {
    root.toggleAttribute("data-busy", true);
    if (this.#running) return;
    this.#running = true;
    while (this.queue.messages.length || this.#working) {
      const message = this.queue.shift() ?? { kind: "advance" };
      this.#inFlight = message;
      await this.#deliver(message).catch((error) => this.#failed(message, error));
      this.#inFlight = null;
      if (isUsersOwn(message)) guardTap(!this.queue.has("command"));
      if (!this.queue.has("navigate")) root.toggleAttribute("data-opening", false);
    }
    this.#running = false;
    this.#idleSince = performance.now();
    root.toggleAttribute("data-busy", false);
  }

  /** @param {Message} message */
  async #deliver(message) {
    if (["command", "table", CATCH_UP.kind].includes(message.kind)) await this.#catchUp();
    if (message !== CATCH_UP) await this.#exchange(await whenRead(message));
  }

  /** @param {Message} message @param {unknown} error */
  #failed(message, error) {
    this.#working = false;
    const text = navigator.onLine ? "That did not work." : "That did not work, and there is no network.";
    status.fail("failure", text, error, { Retry: () => this.send(message), Dismiss: null });
  }

  async #catchUp() {
    // If the revision cannot be read, a save will fail too, and say so.
    const news = await this.#storage.read([]).catch(() => null);
    if (news?.stale) await this.#exchange(news);
  }

  /** @param {Message} message */
  async #exchange(message) {
    const supplied = new Set();
    const python = await this.#python;
    const ask = () => python.handle(message, (regions) => this.#showAhead(regions));
    let reply = await ask();
    for (; reply.needs; reply = await ask()) {
      const need = JSON.stringify(reply.needs);
      if (supplied.has(need)) throw new Error(`Python asked twice for ${need}`);
      supplied.add(need);
      await this.#supply(reply.needs);
    }
    if (this.#hasHandedOver) return; // The next Python is sent this message too.
    // Records that Python only took note of, while the message that needs them is still unanswered.
    if (message.kind === "records" && !Object.keys(reply).length) return;
    await this.#carryOut(reply, message);
  }

  /** Show an edit's new odds while Python draws the rest of the page. @param {Texts} regions */
  #showAhead(regions) {
    paint({ regions }, (control) => this.#input.holds(control));
    markPending(this.queue.has("edit"));
  }

  /** @param {Needs} needs */
  async #supply({ bundle, records }) {
    if (records) await this.#exchange(await this.#storage.read(records));
    if (!bundle) return;
    const onProgress = status.progress("bundle", bundle === "excel" ? "Installing the Excel reader…" : "Loading…");
    await (await this.#python).install(bundle, onProgress).finally(() => status.hide("bundle"));
  }

  /** @param {Reply} reply @param {Message} message */
  async #carryOut(reply, message) {
    if (isUsersOwn(message)) this.#inFlight = null; // What remains is to save, and it must not be done twice.
    paint(reply, (control) => this.#input.holds(control));
    this.showEdits();
    markPending(this.queue.has("edit"));
    this.#snapshot.follow(reply);
    if (isUsersOwn(message) || message.kind === "navigate") this.#extendTrail(message, reply);
    this.#working = reply.working ?? false;
    if (reply.awake !== undefined) keepAwake(reply.awake);
    // If the user has pressed Back since, this reply's place is already behind them.
    if (!this.queue.has("navigate")) await this.#history.follow(reply, !isUsersOwn(message));
    for (const effect of reply.effects ?? []) await this.#perform(effect, message);
  }

  /** @param {Message} message @param {Reply} reply */
  #extendTrail(message, { place = "", address = "" }) {
    // A sheet whose record has gone will not open again, and Close would then take the one beneath.
    const closes = message.kind === "command" && message.name === "app.close";
    if (sheetsAt(place)) this.#trail.push(closes ? { kind: "navigate", place, address } : message);
    else this.#trail = [];
  }

  /** @param {Effect} effect @param {Message} message */
  async #perform(effect, message) {
    if (effect.do === "reopen") this.#trail.push(effect.message);
    if (effect.do === "focus") focus(effect.id);
    if (effect.do === "download") saveFile(new File([effect.text], effect.name, { type: effect.type }));
    if (effect.do === "zip") await saveSite(effect, await this.#python);
    if (effect.do !== "save") return this.#table.perform(effect);
    const cause = await this.#storage.save(effect);
    if (cause && message.kind !== "unsaved") await this.#exchange({ kind: "unsaved", cause });
    if (cause === "conflict") await this.#catchUp();
  }
}
