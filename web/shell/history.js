// Keeps the address bar and the Back button in step with the app.

// Safari throws once a page has changed its history 100 times in 30 seconds.
const WINDOW_MS = 30_000;
const AT_ONCE = 50;
const LATER_MS = 1000;

export const currentAddress = () => location.hash.slice(1);

export class History {
  /** What this entry should hold: its `place`, the place `before` it, and the address. */
  #state = history.state;
  #address = currentAddress();
  /** @type {number[]} */
  #writes = [];
  #timer = 0;
  /** @type {(() => void) | null} */
  #returned = null;

  /** @param {(where: Where) => void} onNavigate */
  constructor(onNavigate) {
    addEventListener("popstate", () => {
      if (this.#returned) return this.#returned();
      clearTimeout(this.#timer);
      this.#timer = 0;
      this.#state = history.state;
      this.#address = currentAddress();
      onNavigate(this.where());
    });
  }

  where() {
    return { address: currentAddress(), place: history.state?.place ?? null };
  }

  /** Follow a reply. After `arriving` by a link or by Back, its place belongs to the entry that we are on.
   * @param {Reply} reply @param {boolean} arriving */
  async follow({ address = this.#address, place = this.#state?.place }, arriving) {
    const here = this.#state?.place;
    this.#address = address.replace(/^#/, "");
    if (place === here || arriving) {
      this.#state = { ...this.#state, place };
    } else if (place === this.#state?.before) {
      await this.#back();
      this.#state = { ...history.state, place };
    } else {
      this.#state = { place, before: here };
      this.#write("pushState");
    }
    this.#replace();
  }

  #back() {
    return new Promise((resolve) => {
      // There may be no entry to return to: a browser keeps only so many.
      const timer = setTimeout(() => this.#returned?.(), 2000);
      this.#returned = () => {
        clearTimeout(timer);
        this.#returned = null;
        resolve(null);
      };
      history.back();
    });
  }

  #replace() {
    if (this.#timer || (this.#address === currentAddress() && this.#state.place === history.state?.place)) return;
    this.#writes = this.#writes.filter((time) => performance.now() - time < WINDOW_MS);
    if (this.#writes.length < AT_ONCE) return this.#write("replaceState");
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      if (!this.#returned) this.#write("replaceState");
    }, LATER_MS);
  }

  /** @param {"pushState" | "replaceState"} method */
  #write(method) {
    this.#writes.push(performance.now());
    const target = new URL(location.href);
    target.hash = this.#address;
    try {
      history[method](this.#state, "", target);
    } catch (error) {
      console.warn(error); // The next reply tries again.
    }
  }
}
