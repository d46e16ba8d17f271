// Turns what the user does into messages.
import { destination, fieldsOf, isControl, isText, step, valueIn } from "./controls.js";
import { copy, readFile, share } from "./device.js";
import { request } from "./downloads.js";
import { part } from "./site.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowUp: 1, ArrowDown: -1 };

/** A button may ask for what Python cannot get: one of the site's files, or the ids of the open folds.
 * @param {HTMLButtonElement} button */
function valueOfButton(button) {
  if (button.dataset.fetch) return request(button.dataset.fetch).then((response) => response.text());
  if (!("openFolds" in button.dataset)) return button.value;
  return [...document.querySelectorAll("#screen details[open]")].map(({ id }) => id).join(" ");
}

export class Input {
  /** The text field of an edit form that is being typed in. @type {Control | null} */
  typing = null;
  /** The controls of other forms that were changed, and not yet sent with a command. */
  unsent = new WeakSet();
  #send;

  /** @param {(message: Message) => void} send */
  constructor(send) {
    this.#send = send;
    addEventListener("input", ({ target }) => isControl(target) && isText(target) && this.#changed(target, target));
    addEventListener("change", ({ target }) => isControl(target) && this.#picked(target));
    addEventListener("focusout", ({ target }) => isControl(target) && target === this.typing && this.#changed(target));
    addEventListener("click", (event) => this.#clicked(event));
    addEventListener("keydown", (event) => this.#pressed(event));
    addEventListener("submit", (event) => this.#submitted(event));
    this.#watchSheet(part("#sheet", HTMLDialogElement));
  }

  /** Whether the control shows something newer than any reply. @param {Control} control */
  holds(control) {
    return control === this.typing || this.unsent.has(control);
  }

  /** @param {Control} control @param {Control | null} typing */
  #changed(control, typing = null) {
    const to = destination(control);
    if (to === undefined || !control.name) {
      this.unsent.add(control);
      return;
    }
    this.typing = typing;
    const edits = [{ to, name: control.name, value: valueIn(control) }];
    this.#send({ kind: "edit", edits, typing: typing?.name ?? null });
  }

  /** @param {Control} control */
  #picked(control) {
    if (!("files" in control && control.files)) {
      if (!isText(control)) this.#changed(control);
    } else if (control.dataset.command && control.files.length) {
      const file = readFile(control.files[0], Number(control.dataset.maxBytes ?? Infinity));
      this.#command(control.dataset.command, file, control.form);
      // So that picking the same file again is a change.
      file.catch(() => {}).then(() => Object.assign(control, { value: "" }));
    }
  }

  /** @param {string} name @param {string | Promise<Picked | string>} value @param {HTMLFormElement | null} form */
  #command(name, value, form) {
    // Safari leaves the focus in a text field when a button is tapped, and the command may change that field.
    if (this.typing) this.#changed(this.typing);
    this.#send({ kind: "command", name, value, fields: fieldsOf(form) });
    for (const control of form?.elements ?? []) this.unsent.delete(control);
  }

  /** @param {Element | null} stepper @param {number} by */
  #step(stepper, by) {
    const input = stepper?.querySelector("input");
    if (input && step(input, by)) this.#changed(input);
  }

  /** @param {MouseEvent} event */
  #clicked(event) {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (!button?.matches("[data-step], [data-copy], [data-share], [data-print], [data-command]")) return;
    const data = button.dataset;
    event.preventDefault();
    if (data.step) this.#step(button.closest(".stepper"), Number(data.step));
    if (data.copy) copy(data.copy);
    if (data.share) share(data.share);
    if ("print" in data) print();
    if (data.command) this.#command(data.command, valueOfButton(button), button.form);
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    if (!(event.key in ARROWS) || !isControl(event.target) || !event.target.matches(".stepper input")) return;
    event.preventDefault();
    this.#step(event.target.closest(".stepper"), ARROWS[event.key]);
  }

  /** @param {SubmitEvent} event */
  #submitted(event) {
    event.preventDefault();
    const form = event.target;
    const value = event.submitter?.getAttribute("value") ?? "";
    if (form instanceof HTMLFormElement && form.dataset.command) this.#command(form.dataset.command, value, form);
  }

  /** @param {HTMLDialogElement} sheet */
  #watchSheet(sheet) {
    const close = () => this.#command("app.close", "", null);
    const isOutside = (/** @type {MouseEvent} */ { target, clientX, clientY }) => {
      const box = sheet.getBoundingClientRect();
      return target === sheet && (clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom);
    };
    // A drag that selects text may end outside the sheet, and is no tap there.
    let pressedOutside = false;
    sheet.addEventListener("pointerdown", (event) => {
      pressedOutside = isOutside(event);
    });
    sheet.addEventListener("click", (event) => pressedOutside && isOutside(event) && close());
    sheet.addEventListener("cancel", (event) => {
      if (event.target !== sheet) return; // A dismissed file picker fires one too.
      event.preventDefault();
      close();
    });
  }
}
