// The address keeps the place: `#review?game=12ab&ply=31`.

/** Browsers refuse to change the address much more often than this. */
const LEAST_MILLIS = 350;

/** @type {Map<string, string>} Where each screen was left. */
const places = new Map();
/** @type {string | null} */
let waiting = null;
let timer = 0;

/**
 * @param {string} screen
 * @param {Record<string, string | number | boolean | null | undefined>} place
 */
export function address(screen, place = {}) {
  const known = Object.entries(place).filter(([, value]) => value);
  const query = new URLSearchParams(known.map(([name, value]) => [name, String(value)])).toString();
  return `#${screen}${query && "?"}${query}`;
}

export function currentPlace() {
  const [screen, query] = location.hash.slice(1).split(/\?(.*)/s);
  return { screen, place: new URLSearchParams(query) };
}

/**
 * Changes the address, with no new entry in the history.
 * @param {string} screen
 * @param {Parameters<typeof address>[1]} place
 */
export function keepPlace(screen, place) {
  waiting = address(screen, place);
  places.set(screen, waiting);
  if (!timer) write();
}

/** Adds the place to the history, so that Back returns to it. */
export function markPlace() {
  if (waiting !== null) history.replaceState(null, "", waiting);
  history.pushState(null, "");
  clearTimeout(timer);
  [timer, waiting] = [0, null];
}

/** @param {string} screen */
export const lastPlace = (screen) => places.get(screen) ?? address(screen);

function write() {
  timer = waiting === null ? 0 : setTimeout(write, LEAST_MILLIS);
  if (waiting !== null) history.replaceState(null, "", waiting);
  waiting = null;
}

// A link is followed with the place written, and nothing is written over the place that it leads to.
addEventListener(
  "click",
  (event) => {
    if (waiting !== null && event.target instanceof Element && event.target.closest("a"))
      history.replaceState(null, "", waiting);
  },
  true,
);
addEventListener("popstate", () => (waiting = null));
