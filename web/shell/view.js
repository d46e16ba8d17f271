// Puts Python's HTML into the page, without disturbing what the user is doing.
import { Idiomorph } from "idiomorph";
import { controlsOf, isControl, isText, isTicked, renderedValue, show } from "./controls.js";
import { part, root } from "./site.js";
import { status } from "./status.js";

const COMMAND_FORM = "form:not([data-edit])";
const COMMAND_FORM_TAG = /<form(?![^>]* data-edit=)/;
/** A fold, a list or a box that has an id, and holds no other of its kind. */
const BLOCK = /<(details|ol|div)\b[^>]* (id="[^"]+")(?:(?!<\1\b).)*?<\/\1>/gs;
const LATE_MS = 120;
const sheet = part("#sheet", HTMLDialogElement);
/** Each region's HTML. @type {Map<string, string>} */
const painted = new Map();
/** How the user left each sheet that is under the open one. @type {{ heading: unknown, folds: Map<string, boolean>, top: number }[]} */
const beneath = [];

/** How many sheets are open at a place. @param {string} place */
export const sheetsAt = (place) => place.split("?")[0].split("/").length - 1;

/** Copy the user's state onto the incoming element, so that morphing finds nothing to change.
 * @param {Element} old @param {Node} incoming @param {Holds} holds */
function carryOver(old, incoming, holds) {
  // A new element is morphed from an empty one, which has no state to keep.
  if (old instanceof HTMLDetailsElement && old.hasChildNodes()) Object.assign(incoming, { open: old.open });
  if (!isControl(old) || !isControl(incoming) || !holds(old) || old.name !== incoming.name) return;
  if (isTicked(old)) return show(incoming, old.checked);
  if (old.localName === "input" && !incoming.hasAttribute("value")) incoming.setAttribute("value", "");
  // Outside an edit form, a text that Python has changed is the newer one.
  const isOutdated = isText(old) && !old.closest("form[data-edit]") && renderedValue(incoming) !== renderedValue(old);
  incoming.value = isOutdated ? String(renderedValue(incoming)) : old.value;
}

/** Most of a region is as it was. Controls in edit forms are put right afterwards; those in other forms are not.
 * @param {Element} old @param {Node} incoming */
const canSkip = (old, incoming) =>
  old.isEqualNode(incoming) && !old.closest?.(COMMAND_FORM) && !old.querySelector?.(COMMAND_FORM);

/** Empty each block that is as it was last painted, and mark it. Parsing them is most of the time that morphing takes.
 * @param {string} html @param {string} before */
function withoutSameBlocks(html, before) {
  if (COMMAND_FORM_TAG.test(html)) return html;
  return html.replace(BLOCK, (block, tag, id) => (before.includes(block) ? `<${tag} ${id} data-same></${tag}>` : block));
}

/** @param {Element} element @param {string} html @param {Holds} holds */
function morph(element, html, holds, before = painted.get(element.id) ?? "") {
  const template = document.createElement("template");
  template.innerHTML = withoutSameBlocks(html, before);
  const emptied = template.content.querySelectorAll("[data-same]").length;
  let kept = 0;
  Idiomorph.morph(element, [...template.content.childNodes], {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed(old, incoming) {
        if (incoming instanceof HTMLElement && "same" in incoming.dataset) {
          if (old.id === incoming.id) kept += 1;
          return false;
        }
        carryOver(old, incoming, holds);
        return !canSkip(old, incoming);
      },
    },
  });
  // Idiomorph may pair a block that has moved with another element. Then it needs the whole HTML after all.
  if (kept < emptied) morph(element, html, holds, "");
}

/** @param {string} html @param {number} depth @param {Holds} holds */
function paintSheet(html, depth, holds) {
  const heading = () => sheet.querySelector("#sheet-title")?.textContent;
  const folds = () => [...sheet.querySelectorAll("details")].filter(({ id }) => id);
  const before = heading();
  // Reading `scrollTop` lays the page out, so it is done only for a sheet that is being covered.
  while (beneath.length < depth - 1) {
    beneath.push({ heading: before, folds: new Map(folds().map(({ id, open }) => [id, open])), top: sheet.scrollTop });
  }
  const [uncovered] = beneath.splice(Math.max(0, depth - 1));
  // A modal dialog hides everything else, so the status goes along with it.
  status.moveTo(null);
  if (!html && sheet.open) sheet.close();
  morph(sheet, html, holds);
  if (!html) return;
  if (!sheet.open) sheet.showModal();
  if (uncovered && uncovered.heading === heading()) {
    for (const fold of folds()) fold.open = uncovered.folds.get(fold.id) ?? fold.open;
    sheet.scrollTop = uncovered.top;
  } else if (heading() !== before) sheet.scrollTop = 0;
  status.moveTo(sheet);
}

/** @param {Reply} reply @param {Holds} holds */
export function paint({ regions = {}, root: attributes = {}, place = "" }, holds = () => false) {
  const changesScreen = "screen" in attributes && attributes.screen !== root.dataset.screen;
  Object.assign(root.dataset, attributes);
  for (const [id, html] of Object.entries(regions)) {
    // Python's first reply is mostly the last screen, which is on the page already.
    if (painted.get(id) === html && !("ready" in root.dataset)) continue;
    if (id === sheet.id) paintSheet(html, sheetsAt(place), holds);
    // A page that has not been shown holds nothing of the user's, and this is quicker.
    else if (document.body.hidden) part(`#${id}`, Element).innerHTML = html;
    else morph(part(`#${id}`, Element), html, holds);
    painted.set(id, html);
  }
  // A preview needs colours that no stylesheet has, and the policy allows no style in the HTML.
  root.style.cssText = document.querySelector("#screen [data-colours]")?.getAttribute("data-colours") ?? "";
  if (changesScreen) scrollTo(0, 0);
}

/** Make each edit form show what Python last rendered, but for the edits that it has yet to see.
 * @param {Edit[]} edits @param {Holds} holds */
export function syncControls(edits, holds) {
  for (const form of [...document.forms].filter(({ dataset }) => dataset.edit)) {
    for (const control of controlsOf(form).filter((control) => !holds(control))) {
      const newer = edits.findLast(({ to, name }) => to === form.dataset.edit && name === control.name);
      show(control, newer ? newer.value : renderedValue(control));
    }
  }
}

let lateTimer = 0;

/** An answer that does not match the form is dimmed only once it is late, so that a quick one never flickers.
 * @param {boolean} isPending */
export function markPending(isPending) {
  root.toggleAttribute("data-pending", isPending);
  if (isPending) {
    lateTimer ||= setTimeout(() => root.toggleAttribute("data-late", true), LATE_MS);
  } else {
    clearTimeout(lateTimer);
    lateTimer = 0;
    root.toggleAttribute("data-late", false);
  }
}

/** @param {string} id */
export function focus(id) {
  const element = document.getElementById(id);
  if (!element) return;
  for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(element);
  const target = (element.localName === "details" && element.querySelector("summary")) || element;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "center" });
}
