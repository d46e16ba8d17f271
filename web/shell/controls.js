// Reads and writes form controls.

const NOT_TYPED = ["checkbox", "radio", "file", "range", "color", "hidden", "button", "submit", "reset"];

/** @param {unknown} target @returns {target is Control} */
export const isControl = (target) => target instanceof Element && target.matches("input, select, textarea");

/** @param {Control} control */
export const isText = (control) => control.localName !== "select" && !NOT_TYPED.includes(control.type);

/** @param {Control} control @returns {control is HTMLInputElement & { type: "checkbox" | "radio" }} */
export const isTicked = (control) => control.type === "checkbox" || control.type === "radio";

/** The name of the edit form that the control is in, if any. @param {Control} control */
export const destination = (control) => control.form?.dataset.edit;

/** @param {HTMLFormElement | null} form */
export const controlsOf = (form) =>
  [...(form?.querySelectorAll("[name]") ?? [])].filter(isControl).filter(({ type }) => type !== "file");

/** @param {Control} control */
export function valueIn(control) {
  if (!isTicked(control)) return control.value;
  if (control.type === "checkbox" && !control.hasAttribute("data-many")) return control.checked;
  const ticked = controlsOf(control.form).filter((box) => isTicked(box) && box.checked && box.name === control.name);
  const values = ticked.map(({ value }) => value);
  return control.type === "radio" ? (values[0] ?? "") : values;
}

/** @param {HTMLFormElement | null} form */
export const fieldsOf = (form) => Object.fromEntries(controlsOf(form).map((control) => [control.name, valueIn(control)]));

/** @param {Control} control @param {Value} value */
export function show(control, value) {
  if (isTicked(control)) control.checked = typeof value === "boolean" ? value : [value].flat().includes(control.value);
  else if (control.value !== value) control.value = String(value);
}

/** What the control's HTML says, whatever has been done to it since. @param {Control} control */
export function renderedValue(control) {
  if (isTicked(control)) return control.defaultChecked;
  if (!("options" in control)) return control.defaultValue;
  const options = [...control.options];
  return (options.findLast((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

/** @param {string | null} text */
function wholeNumber(text) {
  const number = Number.parseInt(text?.replace(/[−–]/, "-") ?? "", 10);
  return Number.isNaN(number) ? null : number;
}

/** Step the input within its limits. Says whether that changed it. @param {HTMLInputElement} input @param {number} by */
export function step(input, by) {
  const low = wholeNumber(input.getAttribute("aria-valuemin")) ?? -Infinity;
  const high = wholeNumber(input.getAttribute("aria-valuemax")) ?? Infinity;
  const from = wholeNumber(input.value) ?? wholeNumber(input.placeholder) ?? 0;
  const to = String(Math.min(Math.max(from + by, low), high));
  if (input.disabled || input.readOnly || input.value === to) return false;
  input.value = to;
  input.setAttribute("aria-valuenow", to);
  return true;
}
