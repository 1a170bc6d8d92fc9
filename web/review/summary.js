// Each side's accuracy and mistakes. Choosing one says whose mistakes to step through.

import { bar } from "../shared/charts.js";
import { el, fill } from "../shared/dom.js";
import { counted } from "../shared/words.js";

/** @import { Estimate, Review, Side } from "../shared/types.js" */

/** @type {Side[]} */
const SIDES = ["white", "black"];
const KINDS = [
  ["inaccuracy", "inaccuracies"],
  ["mistake", "mistakes"],
  ["blunder", "blunders"],
];

/** @param {Estimate | null | undefined} found */
const playedAt = (found) =>
  el(
    "span",
    {
      class: "played-at",
      title: found ? "From the moves alone. Four times in five, the true rating is in this range." : "",
    },
    found && "Played at ",
    found && el("strong", "", String(found.rating)),
    found && el("span", "muted", ` (${found.low} to ${found.high})`),
  );

export class Summary {
  #figures = SIDES.map(() => el("span", "figures"));

  /**
   * @param {Review} review
   * @param {Side} own
   * @param {(side: Side) => unknown} onChoice
   */
  constructor({ names }, own, onChoice) {
    const cards = SIDES.map((side, index) => {
      const radio = el("input", { type: "radio", name: "side", checked: side === own });
      radio.addEventListener("change", () => onChoice(side));
      return el(
        "label",
        "",
        radio,
        el("span", "who", el("i", `disc ${side}`), el("strong", "", names[side])),
        this.#figures[index],
      );
    });
    this.element = el("div", { class: "summary", role: "radiogroup", "aria-label": "Whose mistakes" }, ...cards);
  }

  /** @param {Review} review */
  show({ positions, performances, pending, side: studied }) {
    // A game in an exported study has only the studied player's mistakes and blunders.
    const isPartial = !performances && !pending;
    SIDES.forEach((side, index) => {
      if (isPartial && side !== studied)
        return void fill(this.#figures[index], el("span", "muted small", "Not reviewed"));
      const accuracy = performances?.[side].accuracy ?? null;
      const moves = positions.filter(({ turn }) => turn !== side);
      const counts = KINDS.slice(Number(isPartial)).map(([kind, several]) => {
        const count = moves.filter(({ severity }) => severity === kind).length;
        return el("span", count ? kind : "muted", counted(count, kind, several));
      });
      const waiting = pending > 0 && bar(1 - pending / positions.length, "reviewing…", "plain-bar");
      fill(
        this.#figures[index],
        accuracy === null ? waiting : bar(accuracy / 100, `${Math.round(accuracy)}% accuracy`),
        el("span", "counts", ...counts),
        playedAt(performances?.[side].played_at),
      );
    });
  }
}
