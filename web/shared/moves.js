// Moves to click on: those of a game, and those of a line. The arrow keys do the same, so Tab passes them by.

import { button, el, keepInView } from "./dom.js";
import { numbered } from "./words.js";

/** @import { Frame, Severity } from "./types.js" */

export class MoveList {
  element = el("div", { class: "moves", role: "group", "aria-label": "Moves" });
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #current = -1;
  #onPick;

  /** @param {(ply: number) => unknown} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
  }

  /**
   * The buttons stay, so that nothing moves as a review fills in.
   * @param {(Frame & {sign?: string, severity?: Severity | null})[]} frames The first is the start.
   * @param {number} current
   */
  show(frames, current) {
    if (frames.length <= this.#buttons.length) {
      this.#buttons = [];
      this.element.replaceChildren();
    }
    frames.forEach(({ last, sign = "", severity }, ply) => {
      if (!last) return;
      const item = this.#buttons[ply - 1] ?? this.#add(ply, last.ply);
      if (item.textContent !== last.san + sign) item.textContent = last.san + sign;
      item.className = `${last.ply % 2 ? "black" : "white"} ${severity ?? (sign && "good")}`;
      item.setAttribute("aria-current", String(ply === current));
    });
    if (current !== this.#current) requestAnimationFrame(() => keepInView(this.element, this.#buttons[current - 1]));
    this.#current = current;
  }

  /**
   * @param {number} ply
   * @param {number} sinceFirstMove
   */
  #add(ply, sinceFirstMove) {
    const item = button("", () => this.#onPick(ply), { tabindex: -1 });
    if (ply === 1 || sinceFirstMove % 2 === 0)
      this.element.append(el("span", "number", String(Math.floor(sinceFirstMove / 2) + 1)));
    this.element.append(item);
    this.#buttons.push(item);
    return item;
  }
}

/**
 * @param {Frame[]} frames
 * @param {number} current
 * @param {(index: number) => unknown} onPick
 */
export function lineOfMoves(frames, current, onPick) {
  const moves = frames.map(({ last }, index) =>
    button(last && numbered(last, index > 0), () => onPick(index), {
      tabindex: -1,
      "aria-current": String(index === current),
    }),
  );
  return el("p", "line", ...moves);
}
