// Shows the answer that a link carries, until Python has its own. pyrules/headline.py writes it. It is only ever text.
import { element } from "./status.js";

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const MAX_FIGURES = 4;

/** The text after the link's second full stop, or nothing if that is not a headline. @param {string} address */
function carried(address) {
  const digits = /^s1\.\w+\.h([0-9A-Za-z]{1,2000})/.exec(address)?.[1] ?? "";
  const number = [...digits].reduce((sum, digit) => sum * 62n + BigInt(DIGITS.indexOf(digit)), 0n);
  try {
    // The first byte is 1, which a link that was cut short has lost.
    return decodeURIComponent((/^1((?:..)+)$/.exec(number.toString(16))?.[1] ?? "").replace(/../g, "%$&"));
  } catch {
    return "";
  }
}

/** @param {string} line */
function tile(line) {
  const [label, text = "", chance, exact] = line.split("\t");
  const figure = element("span", {}, text);
  if (exact) Object.assign(figure.dataset, { chance, exact });
  return element("div", {}, element("dt", {}, label), element("dd", {}, figure));
}

/** The link's title, which is empty if it carries no headline, and its figures. @param {string} address */
export function readHeadline(address) {
  const [title, ...figures] = carried(address).split("\n");
  return { title, tiles: element("dl", { className: "tiles" }, ...figures.slice(0, MAX_FIGURES).map(tile)) };
}

/** @param {string} address */
export function showHeadline(address) {
  // The example's answer is not this link's.
  for (const region of document.querySelectorAll("#answer, #breakdown")) region.replaceChildren();
  const { title, tiles } = readHeadline(address);
  if (!title) return;
  const note = element("p", { className: "note" }, "The sender's figures. They are checked once the page has loaded.");
  const sent = element("section", { id: "sent", className: "headline brief stack" }, element("h2", {}, title), tiles, note);
  document.getElementById("opening")?.prepend(sent);
}

export const removeHeadline = () => document.getElementById("sent")?.remove();
