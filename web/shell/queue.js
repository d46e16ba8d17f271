// Messages for Python, in order. Neighbouring edits merge, so fast taps never pile up stale work.

/** @param {Edit} one @param {Edit} other */
const sameControl = (one, other) => one.to === other.to && one.name === other.name;

export class Queue {
  /** @type {Message[]} */
  messages = [];

  /** @param {Message} message */
  push(message) {
    const last = this.messages.at(-1);
    if (message.kind === "edit" && last?.kind === "edit") {
      const kept = last.edits.filter((old) => !message.edits.some((edit) => sameControl(old, edit)));
      this.messages[this.messages.length - 1] = { ...message, edits: [...kept, ...message.edits] };
    } else {
      this.messages.push(message);
    }
  }

  shift() {
    return this.messages.shift();
  }

  /** @param {Message["kind"]} kind */
  has(kind) {
    return this.messages.some((message) => message.kind === kind);
  }

  /** The edits that Python has not seen yet, oldest first. */
  get edits() {
    return this.messages.flatMap((message) => (message.kind === "edit" ? message.edits : []));
  }
}
