// What the browser keeps. It may refuse to, and things then last as long as the page.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name */
export function recall(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(`touchmove-${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`touchmove-${name}`, value);
  } catch {
    unsaved.set(name, value);
  }
}
