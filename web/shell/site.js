// Where this copy of the site lives. Other apps may share the origin, so all that we store is named after the path.

/** @param {string} path */
export const url = (path) => new URL(`../${path}`, import.meta.url).href;

export const NAME = `pyrules:${new URL(url("")).pathname}`;

/** An element that the page always has. @template {Element} T @param {string} selector @param {new () => T} kind */
export function part(selector, kind) {
  const found = document.querySelector(selector);
  if (found instanceof kind) return found;
  throw new Error(`The page has no ${selector}`);
}

export const BUILD = part('meta[name="build"]', HTMLMetaElement).content;

export const root = document.documentElement;

/** @param {unknown} error @param {string} name */
export const isNamed = (error, name) => Object(error).name === name;

/** A JSON value in localStorage or sessionStorage. Either may be blocked or full, and then keeps nothing.
 * @param {"localStorage" | "sessionStorage"} area @param {string} key */
export function keepsake(area, key) {
  /** @template T @param {(storage: Storage, name: string) => T} action */
  const attempt = (action) => {
    try {
      return action(window[area], `${NAME}:${key}`);
    } catch {
      return null;
    }
  };
  return {
    read: () => attempt((storage, name) => JSON.parse(storage.getItem(name) ?? "null")),
    write: (/** @type {unknown} */ value) => attempt((storage, name) => storage.setItem(name, JSON.stringify(value))),
    forget: () => attempt((storage, name) => storage.removeItem(name)),
  };
}
