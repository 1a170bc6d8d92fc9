// What people of one rating would play, and how that shifts with the rating.

import { bar, lineChart } from "../shared/charts.js";
import { button, el, enable, fill, select } from "../shared/dom.js";
import { SIGNS, percent } from "../shared/words.js";

/**
 * @import { RatingPicker } from "../shared/rating.js"
 * @import { ByRating, Forecast, Move, Verdict } from "../shared/types.js"
 */

const ROWS = 5;
/** @type {[seconds: string, text: string][]} */
const CLOCKS = [
  ["", "No clock"],
  ["5", "5 s left"],
  ["15", "15 s left"],
  ["60", "1 min left"],
  ["180", "3 min left"],
  ["600", "10 min left"],
  ["1800", "30 min left"],
];
const RESULTS = [
  ["white", "White wins"],
  ["drawn", "Draw"],
  ["black", "Black wins"],
];
/** From these percentages, a part of the bar has room for its figure, and for its name too. */
const ROOM = { figure: 11, name: 38 };

export class People {
  #touch = el("p", "touch");
  #chart = el("div", "by-rating");
  #results = el("div", { class: "results", role: "img" });
  /** @type {Move[]} */
  #moves = [];

  /**
   * @param {RatingPicker} picker
   * @param {Element} toggle
   * @param {{onPlay: (move: Move) => unknown, onPoint: (move: Move | null) => unknown, onClock: () => unknown}} handlers
   */
  constructor(picker, toggle, { onPlay, onPoint, onClock }) {
    this.clock = select("Time left on each clock", CLOCKS, "", onClock);
    this.rows = Array.from({ length: ROWS }, (_, index) => {
      const row = button("", () => onPlay(this.#moves[index]), "likely");
      row.addEventListener(
        "pointerenter",
        ({ pointerType }) => pointerType === "mouse" && onPoint(this.#moves[index] ?? null),
      );
      row.addEventListener("pointerleave", () => onPoint(null));
      return row;
    });
    this.element = el(
      "section",
      { class: "people", "aria-label": "What people play" },
      el("div", "heading", toggle, ...picker.controls),
      this.#touch,
      el("div", "rows", ...this.rows),
      this.#chart,
      el("div", "outlook", this.clock, this.#results),
    );
  }

  get seconds() {
    return Number(this.clock.value) || null;
  }

  /** The last position's figures stay a moment, so that nothing flickers, but cannot be used. */
  expire() {
    this.element.setAttribute("aria-busy", "true");
    this.rows.forEach((row) => enable(row, false));
    this.#moves = [];
  }

  /**
   * @param {Forecast} forecast
   * @param {Verdict[]} verdicts Those that are known so far.
   */
  showForecast({ touches: [piece], moves, results }, verdicts) {
    this.#moves = moves;
    this.element.setAttribute("aria-busy", "false");
    fill(
      this.#touch,
      ...(piece
        ? [
            el("strong", "", percent(piece.probability)),
            " would touch the ",
            el("strong", "", `${piece.role} on ${piece.square}`),
          ]
        : []),
    );
    this.rows.forEach((row, index) => {
      const move = moves[index];
      const verdict = verdicts.find((known) => known.move.uci === move?.uci);
      const sign = verdict?.severity && el("span", verdict.severity, SIGNS[verdict.severity]);
      const time = move?.time && el("span", "time muted", move.time);
      fill(
        row,
        move && el("span", "san", move.san, sign),
        move && bar(move.probability, percent(move.probability)),
        time,
      );
      row.title = verdict?.remark ?? "";
      row.classList.toggle("unused", !move);
      enable(row, move);
    });
    this.#showResults(results);
  }

  /** @param {number[]} results */
  #showResults(results) {
    const parts = RESULTS.map(([kind, name], index) => {
      const share = results[index];
      const part = el("span", kind, share >= ROOM.name && `${name} `, share >= ROOM.figure && `${share}%`);
      part.style.width = `${share}%`;
      return part;
    });
    const words = `Between such players: ${RESULTS.map(([, name], index) => `${name} ${results[index]}%`).join(", ")}`;
    this.#results.setAttribute("aria-label", (this.#results.title = words));
    fill(this.#results, ...parts);
  }

  /**
   * @param {ByRating} byRating
   * @param {number} rating
   * @param {Move | undefined} likeliest It has the colour of its arrow. The engine's colour comes last.
   * @param {string | undefined} best The engine's move, in UCI notation.
   */
  showChart({ ratings, curves }, rating, likeliest, best) {
    const spare = [2, 3, 4, 1];
    if (!curves.length) return void fill(this.#chart);
    const [least, most] = [ratings[0], ratings[ratings.length - 1]];
    const spans = curves.map(
      ({ san, uci, probabilities: shares }) =>
        `${san} from ${percent(shares[0])} to ${percent(shares[shares.length - 1])}${uci === best ? " (the best)" : ""}`,
    );
    fill(
      this.#chart,
      lineChart({
        description: `From a rating of ${least} to ${most}: ${spans.join(", ")}`,
        labels: ratings.map((points, index) => (index % 3 ? "" : String(points))),
        curves: curves.map(({ san, uci, probabilities }) => ({
          name: uci === best ? `★${san}` : san,
          values: probabilities,
          kind: `curve-${uci === likeliest?.uci ? 0 : (spare.shift() ?? 4)}`,
        })),
        most: Math.ceil(5 * Math.max(...curves.flatMap(({ probabilities }) => probabilities))) / 5,
        figure: percent,
        marker: Math.max(0, Math.min(1, (rating - least) / (most - least))),
      }),
    );
  }
}
