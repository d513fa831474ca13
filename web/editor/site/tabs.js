// What is one tab's own: its recovery copy, and what it had open.

/**
 * @typedef {object} Sitting
 * @property {string} [opened]
 * @property {string} [copy] The path of the tab's recovery copy, without its extension.
 * @property {number} [playhead]
 */

const KEY = "cholla-sitting";

/** @returns {Sitting} */
export function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {Sitting} news */
export function remember(news) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ ...recall(), ...news }));
  } catch {
    // After a reload the work is then offered, instead of being opened at once.
  }
}

/**
 * The recovery copy that a file is part of, if any.
 * @param {string} path
 */
export const copyOf = (path) => path.match(/^(\/cholla\/recovery\/\w+)\./)?.[1];

/** @type {Map<string, Promise<boolean>>} */
const claims = new Map();

/**
 * Takes a recovery copy for as long as this page lives, unless another has it. Without locks, as
 * over plain HTTP, every claim succeeds.
 * @param {string} copy
 */
export function claim(copy) {
  /** In ms, for the page that this one has replaced to let go. */
  const PATIENCE = 3000;
  const options =
    copy === recall().copy ? { signal: AbortSignal.timeout(PATIENCE) } : { ifAvailable: true };
  const claimed =
    claims.get(copy) ??
    new Promise((resolve) => {
      if (!navigator.locks) return resolve(true);
      const hold = (/** @type {Lock | null} */ lock) => {
        resolve(lock !== null);
        return lock && new Promise(() => {});
      };
      navigator.locks
        .request(copy, options, hold)
        .catch((error) => resolve(error.name !== "TimeoutError"));
    });
  claims.set(copy, claimed);
  return claimed;
}
