// What is around every screen: the menu, the theme, and going from one screen to the next.

import { currentPlace, lastPlace } from "./address.js";
import { button, el, fill, svg } from "./dom.js";
import { icon } from "./icons.js";
import { Failure, emptyScreen, startNotices } from "./notices.js";
import { recall, remember } from "./remembered.js";
import { latestOnly } from "./waiting.js";
import { capital, sentence } from "./words.js";

/**
 * @import { Icon } from "./icons.js"
 * @import { Visit } from "./types.js"
 * @typedef {object} Screen
 * @property {Icon} menu
 * @property {(visit: Visit) => Promise<Element>} open
 * @property {boolean} [leadsBack] Whether its item of the menu, pressed there, goes to that item's first page.
 */

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  document.documentElement.dataset.theme = recall("theme") || (systemIsDark.matches ? "dark" : "light");
}

/** Going back to the system's own theme follows the system again. */
function switchTheme() {
  const wantsDark = document.documentElement.dataset.theme !== "dark";
  const theme = wantsDark ? "dark" : "light";
  remember("theme", wantsDark === systemIsDark.matches ? "" : theme);
  applyTheme();
}

/**
 * @param {Record<string, Screen>} screens By their names in the address. The first is the one to start on.
 * @param {string | null} title
 * @returns {() => Promise<void>} It opens the current screen afresh.
 */
export function startShell(screens, title = null) {
  const items = [...new Set(Object.values(screens).map(({ menu }) => menu))];
  const links = items.map((item) => {
    const link = el("a", { href: `#${item}` }, icon(item), el("span", "", capital(item)));
    const target = () => {
      const current = screens[currentPlace().screen];
      return current?.leadsBack && current.menu === item ? `#${item}` : lastPlace(item);
    };
    for (const type of ["pointerdown", "focus", "click"]) link.addEventListener(type, () => (link.href = target()));
    return link;
  });
  const logo = svg("svg", { viewBox: "8 8 84 84", "aria-hidden": "true" }, svg("use", { href: "#knight" }));
  const theme = button(icon("theme"), switchTheme, {
    class: "plain",
    "aria-label": "Switch theme",
    title: "Switch theme",
  });
  const main = el("main", { tabindex: -1 });
  document.body.append(
    el("header", "", el("h1", "", logo, el("span", "", "Touchmove")), el("nav", "", ...links), theme),
    main,
  );
  startNotices();
  applyTheme();
  systemIsDark.addEventListener("change", applyTheme);

  /** @type {Map<string, number>} How far down each place was left. */
  const scrolled = new Map();
  const nextVisit = latestOnly(new AbortController().signal);
  const open = async () => {
    const [{ screen: name, place }, signal] = [currentPlace(), nextVisit()];
    const screen = Object.hasOwn(screens, name) ? screens[name] : Object.values(screens)[0];
    links.forEach((link, index) => link.setAttribute("aria-current", items[index] === screen.menu ? "page" : "false"));
    document.title = title ?? `${capital(screen.menu)} · Touchmove`;
    main.setAttribute("aria-busy", "true");
    const content = await screen.open({ place, signal }).catch((error) => {
      if (!(error instanceof Failure)) throw error;
      return emptyScreen("This cannot be opened", sentence(error.message), ["Start afresh", `#${items[0]}`]);
    });
    signal.throwIfAborted();
    fill(main, content).scrollTo(0, scrolled.get(location.hash) ?? 0);
    main.setAttribute("aria-busy", "false");
    // The link that led here has gone, and the focus with it.
    if (document.activeElement === document.body) main.focus({ preventScroll: true });
  };
  addEventListener("hashchange", ({ oldURL }) => {
    if (oldURL) scrolled.set(new URL(oldURL).hash, main.scrollTop);
    open();
  });
  open();
  return open;
}
