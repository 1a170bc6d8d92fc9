// The engine's best lines.

import { button, el, enable, fill } from "../shared/dom.js";
import { numbered } from "../shared/words.js";

/** @import { Lines, Move } from "../shared/types.js" */

const ROWS = 3;

export class EngineLines {
  #depth = el("span", "muted small");
  #difficulty = el("span", {
    class: "difficulty muted small",
    title: "How hard the best move is to find, as the rating of a puzzle on Lichess",
  });
  /** @type {Move[][]} */
  #lines = [];

  /**
   * @param {Element} toggle
   * @param {(moves: Move[]) => unknown} onPlay
   * @param {() => unknown} onDeeper
   */
  constructor(toggle, onPlay, onDeeper) {
    this.rows = Array.from({ length: ROWS }, (_, index) => {
      const row = el("button", { type: "button", class: "engine-line" });
      // A click on a move plays the line up to there, and the keyboard plays its first.
      row.addEventListener("click", ({ target }) => {
        const plies = Number(target instanceof HTMLElement && target.dataset.plies) || 1;
        if (this.#lines[index]) onPlay(this.#lines[index].slice(0, plies));
      });
      return row;
    });
    this.element = el(
      "section",
      { class: "engine", "aria-label": "The engine's lines" },
      el("div", "heading", toggle, this.#depth, this.#difficulty, button("Go deeper", onDeeper, "plain small")),
      ...this.rows,
    );
  }

  /** @param {number | undefined} rating */
  showDifficulty(rating) {
    this.#difficulty.textContent = rating ? `Difficulty ${rating}` : "";
  }

  /**
   * @param {Lines | null} found
   * @param {boolean} isThinking
   */
  show(found, isThinking) {
    this.#lines = found?.lines.map(({ frames }) => frames.flatMap(({ last }) => last ?? [])) ?? [];
    this.#depth.textContent = [found?.lines.length && `depth ${found.depth}`, isThinking && "thinking…"]
      .filter(Boolean)
      .join(" · ");
    this.rows.forEach((row, index) => {
      const evaluation = found?.lines[index]?.evaluation;
      const moves =
        this.#lines[index]?.map((move, ply) => el("span", { "data-plies": ply + 1 }, numbered(move, ply > 0))) ?? [];
      fill(
        row,
        evaluation && el("span", `score ${evaluation.expectation < 0.5 ? "black" : "white"}`, evaluation.text),
        ...moves,
      );
      row.classList.toggle("unused", !evaluation && !isThinking);
      enable(row, evaluation);
    });
  }
}
