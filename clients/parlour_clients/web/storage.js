// What this browser remembers. Where it refuses to store anything, it remembers until a reload.

/** @typedef {"token" | "theme" | "level"} Key */

/** @type {Map<Key, string>} */
const unsaved = new Map();

/** @param {Key} key */
export function recall(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`parlour.${key}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Key} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`parlour.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}
