// Choosing where a game starts: at the beginning, at odds, in a named opening, or in any position.

import { picture } from "../board/diagram.js";
import { button, choice, el, fill, select } from "../shared/dom.js";
import { Failure, showFailure } from "../shared/notices.js";
import { latestOnly } from "../shared/waiting.js";
import { capital, other } from "../shared/words.js";

/** @import { Engine, Game, Position, Side } from "../shared/types.js" */

/** @type {Game} */
const STANDARD = { fen: null, chess960: false, moves: [] };

/** @type {[pieces: string, text: string][]} */
const ODDS = [
  ["pawn", "a pawn"],
  ["knight", "a knight"],
  ["rook", "a rook"],
  ["knight,knight", "both knights"],
  ["queen", "its queen"],
  ["queen,knight", "its queen and a knight"],
  ["queen,rook", "its queen and a rook"],
  ["queen,rook,rook", "its queen and both rooks"],
];

export class StartPicker {
  preview = el("div", "preview");
  /** @type {Side} */
  #bottom = "white";
  /** @type {Position | null} */
  #position = null;
  #odds = select(
    "Odds",
    ODDS.map(([pieces, text]) => [pieces, `The engine goes without ${text}`]),
    "queen",
    () => this.show(),
  );
  #caption = el("p", { class: "muted", role: "status" });

  /**
   * @param {Engine} engine
   * @param {AbortSignal} signal
   * @param {Game | null} given One that another screen has handed over.
   * @param {() => unknown} onOdds
   */
  constructor(engine, signal, given, onOdds) {
    this.engine = engine;
    this.next = { preview: latestOnly(signal), search: latestOnly(signal) };
    /** @type {Record<string, Game | null>} What was chosen of each kind. */
    this.games = { start: STANDARD, odds: STANDARD, opening: null, position: given };
    this.kind = given ? "position" : "start";
    const search = el("input", { type: "search", "aria-label": "Opening", placeholder: "Najdorf, London, B12…" });
    const found = el("div", "found");
    search.addEventListener("input", () => this.#findOpenings(search.value, found));
    this.field = el("input", { "aria-label": "FEN or PGN", placeholder: "A FEN, or some moves", spellcheck: "false" });
    this.field.addEventListener("input", () => this.#readPosition());
    /** @type {Record<string, HTMLElement>} */
    this.panels = {
      start: el("div"),
      odds: el("div", "", this.#odds),
      opening: el("div", "", search, found),
      position: el("div", "", this.field),
    };
    this.choice = choice(
      "Start from",
      [
        ["start", "The start"],
        ["odds", "Odds"],
        ["opening", "An opening"],
        ["position", "A position"],
      ],
      this.kind,
      (kind) => {
        this.kind = kind;
        if (kind === "odds") onOdds();
        if (kind === "opening" && !found.children.length) this.#findOpenings("", found);
        this.show();
      },
    );
    this.element = el("div", "start", this.choice, ...Object.values(this.panels));
  }

  get value() {
    return this.games[this.kind];
  }

  get odds() {
    return this.kind === "odds" ? this.#odds.value : null;
  }

  /** @param {Side} side The user's. */
  face(side) {
    this.#bottom = side;
    if (this.odds) this.show();
    else this.#draw();
  }

  #draw() {
    if (this.#position) fill(this.preview, picture(this.#position, this.#bottom), this.#caption);
  }

  async show() {
    for (const [kind, panel] of Object.entries(this.panels)) panel.hidden = kind !== this.kind;
    const [signal, { odds }] = [this.next.preview(), this];
    const game = odds ? await this.engine.ask("odds", { odds, giver: other(this.#bottom) }, signal) : this.value;
    const position = await this.engine.ask("position", { game: game ?? STANDARD }, signal);
    if (this.kind === "position" && this.value) this.field.value ||= position.fen;
    this.#position = position;
    this.#caption.textContent = [position.opening, capital(position.ending ?? `${position.turn} to move`)]
      .filter(Boolean)
      .join(" · ");
    this.#draw();
  }

  /**
   * @param {string} words
   * @param {Element} list
   */
  async #findOpenings(words, list) {
    const openings = await this.engine.ask("openings", { words }, this.next.search());
    const rows = openings.map(({ name, text, game }) =>
      button(el("span", "", el("strong", "", name), " ", el("span", "muted", text)), () => pick(game), { title: text }),
    );
    const pick = (/** @type {Game | null} */ game) => {
      rows.forEach((row, index) => row.setAttribute("aria-pressed", String(openings[index].game === game)));
      this.games.opening = game;
      this.show();
    };
    fill(list, ...rows, !rows.length && el("p", "muted", "No opening has that name."));
    pick(openings[0]?.game ?? null);
  }

  async #readPosition() {
    this.games.position = null;
    const text = this.field.value.trim();
    try {
      const { start, nodes, current, flaw } = await this.engine.ask("tree", { text }, this.next.preview());
      if (flaw) throw new Failure(flaw);
      const moves = [];
      for (let at = current; at !== null; at = nodes[at].parent) moves.unshift(nodes[at].move.uci);
      this.games.position = text ? { ...start, moves } : null;
      await this.show();
    } catch (error) {
      showFailure(this.#caption, error);
    }
  }
}
