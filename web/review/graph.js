// The course of a game: the chances of the side at the bottom, move by move.

import { canvas, placed, points } from "../shared/charts.js";
import { el, fill, svg } from "../shared/dom.js";

/** @import { Review, Side } from "../shared/types.js" */

export class Graph {
  element = el("div", { class: "graph", role: "img", "aria-label": "Graph of the chances through the game" });
  #plies = 1;

  /** @param {(ply: number) => unknown} onPick */
  constructor(onPick) {
    const pick = (/** @type {PointerEvent} */ { clientX, buttons }) => {
      const { left, width } = this.element.getBoundingClientRect();
      if (buttons === 1) onPick(Math.round((this.#plies * (clientX - left)) / width));
    };
    this.element.addEventListener("pointerdown", pick);
    this.element.addEventListener("pointermove", pick);
  }

  /**
   * @param {Review} review
   * @param {Side} side
   * @param {number} current
   */
  show({ positions, pending }, side, current) {
    this.#plies = Math.max(1, positions.length - 1);
    // A report's games have no scores.
    this.element.hidden = !pending && !positions[0].evaluation;
    this.element.dataset.side = side;
    if (!positions[0].evaluation) return;
    const shares = positions
      .map(({ evaluation }) => evaluation?.expectation ?? 0.5)
      .map((share) => (side === "white" ? share : 1 - share));
    const [x, judged] = [current / this.#plies, 1 - pending / positions.length];
    const dots = positions.flatMap(({ severity, turn }, ply) =>
      severity
        ? placed(el("i", `${severity} ${turn === side ? "theirs" : "own"}`), ply / this.#plies, shares[ply])
        : [],
    );
    fill(
      this.element,
      canvas(
        svg("polygon", { points: `0,1 ${points(shares)} 1,1` }),
        svg("rect", { class: "pending", x: judged, width: 1 - judged, height: 1 }),
        svg("line", { class: "level", x2: 1, y1: 0.5, y2: 0.5 }),
        svg("line", { class: "current", x1: x, x2: x, y2: 1 }),
      ),
      ...dots,
    );
  }
}
