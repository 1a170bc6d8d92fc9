// The games, newest first, and the filters that narrow them.

import { address, keepPlace } from "../shared/address.js";
import { button, el, fill, select, setOptions } from "../shared/dom.js";
import { emptyScreen } from "../shared/notices.js";
import { latestOnly } from "../shared/waiting.js";
import { PRACTICE_NAME, capital, counted, percent } from "../shared/words.js";

/** @import { Engine, Listing, Row, Side, Visit } from "../shared/types.js" */

/** @type {Record<string, [label: string, options: [string, string][]]>} */
const FILTERS = {
  side: [
    "Colour",
    [
      ["", "Both colours"],
      ["white", "As White"],
      ["black", "As Black"],
    ],
  ],
  speed: [
    "Speed",
    [
      ["", "Any speed"],
      ["bullet", "Bullet"],
      ["blitz", "Blitz"],
      ["rapid", "Rapid"],
      ["classical", "Classical"],
      ["daily", "Daily"],
    ],
  ],
  result: [
    "Result",
    [
      ["", "Any result"],
      ["won", "Won"],
      ["drawn", "Drawn"],
      ["lost", "Lost"],
      ["white", "White won"],
      ["black", "Black won"],
    ],
  ],
  opening: ["Opening", [["", "Any opening"]]],
};

/** The list as it was left, to be shown again at that length. */
let left = { query: "", rows: 0 };

export class GameList {
  #rows = el("ul", "rows");
  #score = el("div", "score-line");
  #more = button("Show more", () => this.#load(this.#rows.children.length), "more");
  #nothing = el("div");

  /**
   * @param {Engine} engine
   * @param {Visit} visit
   */
  constructor(engine, { place, signal }) {
    this.engine = engine;
    this.next = latestOnly(signal);
    this.query = Object.fromEntries([...Object.keys(FILTERS), "name"].map((name) => [name, place.get(name) ?? ""]));
    const change = (/** @type {string} */ name, /** @type {string} */ value) => {
      this.query[name] = value;
      this.refresh();
    };
    this.selects = Object.fromEntries(
      Object.entries(FILTERS).map(([name, [label, options]]) => [
        name,
        select(label, options, this.query[name], (value) => change(name, value)),
      ]),
    );
    const search = el("input", {
      type: "search",
      value: this.query.name,
      "aria-label": "Player",
      placeholder: "Find a player",
    });
    search.addEventListener("input", () => change("name", search.value));
    this.filters = el("div", "filters", ...Object.values(this.selects), search);
    this.element = el(
      "section",
      { class: "card list", "aria-label": "Games" },
      this.filters,
      this.#score,
      this.#rows,
      this.#nothing,
      this.#more,
    );
    const observer = new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && this.#more.click());
    observer.observe(this.#more);
    signal.addEventListener("abort", () => {
      observer.disconnect();
      left = { query: this.#rows.dataset.query ?? "", rows: this.#rows.children.length };
    });
  }

  async open() {
    await this.refresh();
    while (this.#rows.dataset.query === left.query && this.#rows.children.length < left.rows && !this.#more.hidden)
      await this.#load(this.#rows.children.length);
  }

  refresh() {
    keepPlace("games", this.query);
    return this.#load(0);
  }

  /** @param {number} skip */
  async #load(skip) {
    const query = Object.fromEntries(Object.entries(this.query).filter(([, value]) => value));
    const listing = await this.engine.ask("games", { ...query, skip }, this.next());
    const rows = listing.rows.map(row);
    // As a download brings older games, the rows that are there stay where they are.
    const shown = [...this.#rows.children].slice(skip, skip + rows.length);
    const isKept =
      shown.every((item, index) => item.isEqualNode(rows[index])) && this.#rows.children.length <= listing.total;
    if (skip || (isKept && this.#rows.dataset.query === JSON.stringify(query)))
      this.#rows.append(...rows.slice(shown.length));
    else fill(this.#rows, ...rows);
    this.#rows.dataset.query = JSON.stringify(query);
    this.#more.hidden = this.#rows.children.length >= listing.total;
    this.#showTotals(listing, Object.keys(query).length > 0);
  }

  /**
   * @param {Listing} listing
   * @param {boolean} isFiltered
   */
  #showTotals({ total, won, drawn, lost, openings }, isFiltered) {
    const { opening } = this.query;
    const counts = new Map([...(opening ? [/** @type {const} */ ([opening, 0])] : []), ...openings]);
    setOptions(
      this.selects.opening,
      [
        ...FILTERS.opening[1],
        ...[...counts].map(([name, games]) => /** @type {[string, string]} */ ([name, `${name} (${games})`])),
      ],
      opening,
    );
    const shares = Object.entries({ won, drawn, lost })
      .filter(([, games]) => games)
      .map(([kind, games]) => {
        const share = el(
          "span",
          { class: kind, title: `${games} ${kind}` },
          games > total / 8 && `${percent(games / (won + drawn + lost))} ${kind}`,
        );
        share.style.flexGrow = String(games);
        return share;
      });
    fill(this.#score, el("strong", { role: "status" }, counted(total, "game")), el("div", "shares", ...shares));
    this.filters.hidden = this.#score.hidden = !total && !isFiltered;
    const welcome = () =>
      emptyScreen(
        "Bring your games",
        "Give your name on Lichess or Chess.com, or drop a PGN file. Touchmove shows you your mistakes, makes drills of them, and builds a double that plays as you do.",
        ["Or play a game now", "#play"],
        ["Analyse a position", "#analyse"],
      );
    fill(
      this.#nothing,
      !total &&
        (isFiltered
          ? emptyScreen("No game fits", "Colours, wins and losses are your own, so they need your name.", [
              "Show all games",
              "#games",
            ])
          : welcome()),
    );
  }
}

/** @param {Row} game */
function row({ id, names, ratings, side, result, date, speed, opening, moves }) {
  const isDecisive = result === "1-0" || result === "0-1";
  const hasWon = result === (side === "white" ? "1-0" : "0-1");
  const kind = side && isDecisive ? (hasWon && "won") || "lost" : "";
  const label = capital(kind) || { "1/2-1/2": side ? "Drawn" : "½–½", "*": "—" }[result] || result.replace("-", "–");
  const player = (/** @type {Side} */ own) =>
    el(
      "span",
      own === side ? "player own" : "player",
      el("i", `disc ${own}`),
      el("span", "name", (own === side && names[own] === PRACTICE_NAME ? "You" : names[own]) || "?"),
      el("span", "muted", ratings[own]?.toString()),
    );
  return el(
    "li",
    "",
    el(
      "a",
      { href: address("review", { game: id }) },
      el("span", `result ${kind}`, label),
      el("span", "", player("white"), player("black")),
      el("span", "opening-name", opening),
      el(
        "span",
        "when",
        el("span", "", date),
        el("span", "muted", [speed && capital(speed), counted(moves, "move")].filter(Boolean).join(" · ")),
      ),
    ),
  );
}
