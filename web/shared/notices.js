// Telling the user what went wrong, or what has been done.

import { button, el, fill } from "./dom.js";
import { sentence } from "./words.js";

const SHOWN_MILLIS = 3000;
const MILLIS_A_LETTER = 50;

/** An error whose message is for the user. One that nothing catches becomes a notice. */
export class Failure extends Error {
  /** @type {string | null} One in which a file that was refused could be read. */
  encoding = null;

  /** @param {{error: string, encoding?: string | null}} answer As the engine gives it. */
  static from = ({ error, encoding = null }) => Object.assign(new Failure(error), { encoding });
}

const toast = el("div", { class: "toast", role: "status" });
const banner = el("div", { class: "banner", role: "alert" });
let timer = 0;

/** @param {string} text */
export function notify(text) {
  toast.textContent = sentence(text);
  clearTimeout(timer);
  timer = setTimeout(() => fill(toast), SHOWN_MILLIS + MILLIS_A_LETTER * text.length);
}

/** @param {string} text It stays until it is set to nothing. */
export function setBanner(text) {
  if (banner.textContent !== text) banner.textContent = text;
}

export function startNotices() {
  document.body.append(banner, toast);
  addEventListener("unhandledrejection", (event) => {
    const isFailure = event.reason instanceof Failure;
    if (isFailure && !banner.textContent) notify(event.reason.message);
    if (isFailure || event.reason?.name === "AbortError") event.preventDefault();
  });
}

/**
 * Opens a dialog. If `act` fails, it stays open and says why.
 * @param {string} title
 * @param {Node} body
 * @param {string} label
 * @param {() => Promise<unknown>} act
 */
export function askFirst(title, body, label, act) {
  const fault = el("p", { class: "fault", role: "alert" });
  const confirm = () =>
    act().then(
      () => dialog.close(),
      (error) => showFailure(fault, error),
    );
  const buttons = el(
    "div",
    "row end",
    button("Cancel", () => dialog.close()),
    button(label, confirm, "primary"),
  );
  /** @type {HTMLDialogElement} */
  const dialog = el("dialog", { "aria-label": title }, el("h2", "", title), body, fault, buttons);
  dialog.addEventListener("close", () => dialog.remove());
  addEventListener("hashchange", () => dialog.close(), { once: true });
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * Puts a failure's message where it belongs. Any other error goes on its way.
 * @param {Element} place
 * @param {unknown} error
 */
export function showFailure(place, error) {
  if (!(error instanceof Failure)) throw error;
  place.textContent = sentence(error.message);
}

/**
 * A screen with nothing on it yet.
 * @param {string} title
 * @param {string} text
 * @param {[label: string, address: string][]} links
 */
export const emptyScreen = (title, text, ...links) =>
  el(
    "div",
    "empty",
    el("h2", "", title),
    el("p", "", text),
    el(
      "div",
      "row",
      ...links.map(([label, href], index) => el("a", { href, class: index ? "button" : "button primary" }, label)),
    ),
  );
