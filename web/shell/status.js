// The shell's own messages: progress, failure, and news of the offline copy.
import { part } from "./site.js";

const region = part("#status", HTMLElement);
const home = document.createComment("");
region.before(home);

const items = new Map();

/** @param {string} name @param {object} properties @param {(Node | string)[]} children */
export function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/** @param {string} key */
function hide(key) {
  items.get(key)?.remove();
  items.delete(key);
}

/** @param {string} key @param {string} className @param {(Node | string)[]} children */
function show(key, className, ...children) {
  hide(key);
  const item = element("div", { className: `status ${className}` }, ...children);
  item.dataset.status = key;
  items.set(key, item);
  region.append(item);
  return item;
}

/** @param {string} key @param {Actions} actions */
function buttons(key, actions) {
  const made = Object.entries(actions).map(([label, action], index) => {
    const onclick = () => {
      hide(key);
      action?.();
    };
    return element("button", { type: "button", className: index ? "button" : "button primary", onclick }, label);
  });
  return element("div", { className: "status-actions" }, ...made);
}

export const status = {
  hide,

  /** Show a progress bar. Gives the function that moves it; once full, it shows that work goes on.
   * @type {(key: string, text: string) => OnProgress} */
  progress(key, text) {
    const bar = element("progress", { ariaLabel: text });
    show(key, "status-progress", element("span", {}, text), bar);
    return (fraction) => (fraction < 1 ? bar.setAttribute("value", `${fraction}`) : bar.removeAttribute("value"));
  },

  /** News that goes away by itself. @param {string} key @param {string} text */
  say(key, text) {
    const item = show(key, "status-news", text);
    setTimeout(() => items.get(key) === item && hide(key), 4000);
  },

  /** A question, with a button for each of `actions`: label → function.
   * @param {string} key @param {string} text @param {Actions} actions */
  ask(key, text, actions) {
    show(key, "status-question", element("p", {}, text), buttons(key, actions));
  },

  /** @param {string} key @param {string} text @param {unknown} error @param {Actions} actions */
  fail(key, text, error, actions) {
    console.error(error);
    // Of a Python traceback, show only the line that names the exception.
    const lines = String(Object(error).message ?? error).split("\n");
    const cause = lines.findLast((line) => /^[\w.]+: /.test(line)) ?? lines[0];
    const words = element("p", {}, text, element("small", {}, cause));
    show(key, "status-question status-failure", words, buttons(key, actions));
  },

  /** Move into that element, or with null, back home. @param {Element | null} parent */
  moveTo(parent) {
    if (parent) parent.append(region);
    else if (home.nextSibling !== region) home.after(region);
  },
};
