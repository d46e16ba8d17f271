// Makes a double tap do one thing: by its second half, another control may be under the finger.

/** How long a tap guards its spot, counted from the tap and again from Python's reply to it. */
const GUARD_MS = 450;
const REACH_PX = 30;

const CONTROLS = "a, button, input, label, select, summary, textarea";
const REPEATING = `.stepper button, .dice button, [data-repeats], textarea,
  input:not([type=checkbox], [type=radio], [type=file])`;
const ACTION = ["data-step", "data-command", "value"];

/** @type {{ clientX: number, clientY: number, meaning: string | null, until: number } | null} */
let last = null;
let pointer = "mouse";
let ignoring = false;

/** What a tap here does, if it may be repeated fast, or else null. Morphing reuses elements, so they cannot say.
 * @param {Element} target */
function repeatable(target) {
  const control = target.closest(CONTROLS);
  if (!control) return target.matches("dialog") ? null : "selects text";
  if (!control.matches(REPEATING)) return null;
  const field = control.closest(".stepper")?.querySelector("input") ?? control;
  return JSON.stringify([field.id, control.matches("button") && ACTION.map((name) => control.getAttribute(name))]);
}

/** @param {MouseEvent} press @param {string | null} meaning */
function isSecond({ clientX, clientY, timeStamp, detail }, meaning) {
  if (!last || timeStamp > last.until || Math.hypot(clientX - last.clientX, clientY - last.clientY) > REACH_PX) return false;
  // A mouse counts its own double clicks, at the speed that its user has set.
  if (pointer === "mouse" && detail < 2 && last.until < Infinity) return false;
  return meaning === null || meaning !== last.meaning;
}

/** @param {Event} event */
function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

// A finger sends this too, once it lifts. It is what gives the focus and opens a list.
/** @param {MouseEvent} event */
function pressed(event) {
  const meaning = event.target instanceof Element ? repeatable(event.target) : null;
  ignoring = isSecond(event, meaning);
  if (ignoring) ignore(event);
  else last = { clientX: event.clientX, clientY: event.clientY, meaning, until: event.timeStamp + GUARD_MS };
}

function forget() {
  last = null;
  ignoring = false;
}

/** Guard the latest tap's spot until Python has answered, and for a moment more. @param {boolean} isAnswered */
export function guardTap(isAnswered) {
  if (last && performance.now() < last.until) last.until = isAnswered ? performance.now() + GUARD_MS : Infinity;
}

addEventListener("pointerdown", ({ pointerType }) => { pointer = pointerType; }, true);
addEventListener("mousedown", pressed, true);
// A click that comes from the keyboard counts no presses.
addEventListener("click", (event) => ignoring && event.detail > 0 && ignore(event), true);
// After scrolling or typing, a tap is a new one.
for (const type of ["pointercancel", "wheel", "keydown"]) addEventListener(type, forget, { capture: true, passive: true });
