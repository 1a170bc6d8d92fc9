// Analyse: any move in any position, beside what people would play and what the engine would.

import { address, keepPlace, markPlace } from "../shared/address.js";
import { button, checkbox, el, fill } from "../shared/dom.js";
import { askFirst, notify } from "../shared/notices.js";
import { RatingPicker, ownRating } from "../shared/rating.js";
import { recall, remember } from "../shared/remembered.js";
import { Stage } from "../shared/stage.js";
import { readMove } from "../shared/typed.js";
import { latestOnly, pause } from "../shared/waiting.js";
import { SIGNS, capital, numbered, sentence, setUpTags } from "../shared/words.js";
import { EngineLines } from "./lines.js";
import { Notation } from "./notation.js";
import { People } from "./people.js";
import { Tree } from "./tree.js";

/**
 * @import { ByRating, Challenge, Engine, Forecast, Lines, Move, Position, Verdict, Visit } from "../shared/types.js"
 * @import { Node } from "./tree.js"
 *
 * @typedef {object} Findings What is known so far of the position on the board.
 * @property {Position} position
 * @property {Forecast} [forecast]
 * @property {ByRating} [byRating]
 * @property {Challenge} [challenge]
 * @property {Lines} [lines]
 * @property {Verdict} [lastMove]
 * @property {Verdict[]} [verdicts] On the moves of the forecast.
 */

/** Each search goes on from the one before. */
const SEARCH_MILLIS = [150, 800, 3000];
const DEEPER_MILLIS = 15_000;
/** Somebody who is stepping through a game has gone on by then. */
const SETTLE_MILLIS = 90;

/**
 * @param {Engine} engine
 * @param {Visit} visit
 */
export async function openAnalysis(engine, { place, signal }) {
  const [id, path] = [place.get("game") ?? undefined, place.get("moves")?.split(" ") ?? []];
  const text = place.get("pgn") ?? place.get("fen") ?? "";
  const [rating, pool] = ["rating", "pool"].map((name) => place.get(name) ?? recall(name));
  const [stored, { pools }, start] = await Promise.all([
    engine.ask("tree", { id, text, path }, signal),
    engine.ask("about", {}, signal),
    rating ? { rating: Number(rating), pool } : ownRating(engine, signal),
  ]);
  if (stored.flaw) notify(stored.flaw);
  /** @type {RatingPicker} */
  const picker = new RatingPicker(pools, start, () => screen.changeRating());
  const screen = new Analysis(engine, signal, new Tree(stored), picker);
  screen.stage.face(place.get("side") === "black" ? "black" : "white");
  await screen.goTo(screen.tree.current);
  return screen.stage.element;
}

class Analysis {
  /** @type {Findings | null} */
  #found = null;
  /** @type {Move | null} The one under the pointer. */
  #pointed = null;
  #shows = { people: recall("hides-people") !== "true", engine: recall("hides-engine") !== "true" };
  #notation = new Notation((node) => this.goTo(node));
  #playLink = el("a", "button", "Play from here");

  /**
   * @param {Engine} engine
   * @param {AbortSignal} signal
   * @param {Tree} tree
   * @param {RatingPicker} picker
   */
  constructor(engine, signal, tree, picker) {
    this.engine = engine;
    this.tree = tree;
    this.picker = picker;
    this.next = { position: latestOnly(signal), people: latestOnly(signal), search: latestOnly(signal) };
    this.stage = new Stage("analyse", signal, {
      // A move counts only in the position that it was made for.
      onMove: async (move) => this.#found && this.#play([move]),
      onTyped: async (text) => {
        const [node, move] = [this.tree.current, await readMove(engine, this.#game, [], text)];
        if (node === this.tree.current) await this.#play([move]);
      },
      onStep: (step) =>
        this.goTo(
          {
            first: this.tree.root,
            previous: this.tree.current.parent,
            next: this.tree.current.children[0],
            last: this.tree.last,
          }[step],
        ),
      onFlip: () => this.#keepPlace(),
      keys: {
        ArrowUp: () => this.goTo(this.tree.sibling(-1)),
        ArrowDown: () => this.goTo(this.tree.sibling(1)),
        Delete: () => this.#edit("prune"),
      },
    });
    const point = (/** @type {Move | null} */ move) => {
      this.#pointed = move;
      this.#draw();
    };
    this.people = new People(picker, this.#toggle("people", "People rated"), {
      onPlay: (move) => this.#play([move]),
      onPoint: point,
      onClock: () => this.changeRating(),
    });
    this.lines = new EngineLines(
      this.#toggle("engine", "Engine"),
      (moves) => this.#play(moves),
      () => this.#search([DEEPER_MILLIS]),
    );
    fill(this.stage.details, this.people.element, this.lines.element, this.#notation.element, this.#tools());
    addEventListener(
      "paste",
      ({ target, clipboardData }) => {
        const text = clipboardData?.getData("text").trim();
        if (text && !(target instanceof Element && target.matches("input, textarea"))) this.#load(text);
      },
      { signal },
    );
  }

  get #game() {
    return this.tree.gameTo(this.tree.current);
  }

  /** @param {Node | null | undefined} node */
  async goTo(node) {
    if (!node) return;
    this.tree.current = node;
    const [signal] = Object.values(this.next).map((next) => next());
    [this.#found, this.#pointed] = [null, null];
    this.people.expire();
    this.lines.show(null, true);
    this.#notation.show(this.tree);
    this.#keepPlace();
    this.#found = { position: await this.engine.ask("position", { game: this.#game }, signal) };
    this.#draw();
    this.#askPeople(this.#found);
    this.#search(SEARCH_MILLIS);
  }

  changeRating() {
    const { rating, pool } = this.picker.value;
    if (this.#found && pool !== recall("pool")) delete this.#found.byRating;
    remember("rating", String(rating));
    remember("pool", pool ?? "");
    this.#keepPlace();
    if (this.#found) this.#askPeople(this.#found);
  }

  /** @param {Move[]} moves */
  #play(moves) {
    for (const move of moves) this.tree.play(move);
    return this.goTo(this.tree.current);
  }

  /** @param {"prune" | "promote"} change */
  #edit(change) {
    markPlace();
    if (change === "prune" && this.tree.current.parent && this.tree.current.children.length)
      notify("those moves are deleted. The browser's Back button undoes that");
    this.tree[change]();
    return this.goTo(this.tree.current);
  }

  /**
   * The last tree stays in the history, so that Back returns to it.
   * @param {string} text
   */
  async #load(text) {
    const stored = await this.engine.ask("tree", { text });
    const tree = new Tree(stored);
    if (stored.flaw) notify(stored.flaw);
    location.hash = address("analyse", { pgn: tree.pgn, moves: tree.gameTo(tree.current).moves.join(" ") });
  }

  /** @param {Findings} found */
  async #askPeople(found) {
    const [signal, game, rating] = [this.next.people(), this.#game, this.picker.value];
    const showPeople = () => found.forecast && this.people.showForecast(found.forecast, found.verdicts ?? []);
    const person = { game, rating, seconds: this.people.seconds };
    delete found.challenge;
    found.forecast = await this.engine.ask("forecast", person, signal);
    showPeople();
    this.#draw();
    found.byRating ??= await this.engine.ask("byRating", { game, pool: rating.pool }, signal);
    this.#drawChart(found);
    await pause(SETTLE_MILLIS, signal);
    const earlier = { ...game, moves: game.moves.slice(0, -1) };
    if (game.moves.length)
      found.lastMove ??= (await this.engine.ask("judge", { game: earlier, moves: game.moves.slice(-1) }, signal))[0];
    this.#draw();
    const moves = found.forecast.moves.map(({ uci }) => uci);
    if (!moves.length) return;
    found.verdicts = await this.engine.ask("judge", { game, moves }, signal);
    showPeople();
    found.challenge = await this.engine.ask("challenge", person, signal);
    this.#draw();
  }

  /**
   * @param {number[]} times
   * @returns {Promise<void>}
   */
  async #search(times) {
    const [signal, game, found] = [this.next.search(), this.#game, this.#found];
    if (!found?.position.moves.length) return this.lines.show(null, false);
    this.lines.show(found.lines ?? null, true);
    await pause(SETTLE_MILLIS, signal);
    for (const [index, millis] of times.entries()) {
      found.lines = await this.engine.ask("lines", { game, millis }, signal);
      this.lines.show(found.lines, index + 1 < times.length);
      this.#drawChart(found);
      this.#draw();
    }
  }

  /** @param {Findings} found */
  #drawChart({ byRating, forecast, lines }) {
    const best = lines?.lines[0]?.frames[0].last?.uci;
    if (byRating) this.people.showChart(byRating, this.picker.value.rating, forecast?.moves[0], best);
  }

  #draw() {
    if (!this.#found) return;
    const { position, forecast, lines, lastMove, challenge } = this.#found;
    const { last, ending, turn, opening } = position;
    const [best, likeliest] = [lines?.lines[0]?.frames[0].last, this.#pointed ?? forecast?.moves[0]];
    const arrows = [];
    if (best && this.#shows.engine) arrows.push({ ...best, kind: "engine" });
    if (likeliest && (this.#pointed || (this.#shows.people && likeliest.uci !== arrows[0]?.uci)))
      arrows.push({ ...likeliest, kind: "people" });
    const severity = lastMove?.severity ?? null;
    const badge = last && severity && { square: last.to, sign: SIGNS[severity], kind: severity };
    this.stage.board.show({
      frame: position,
      moves: position.moves,
      arrows,
      badge,
      touches: this.#shows.people ? forecast?.touches.slice(0, 4) : [],
    });

    const heading = last
      ? numbered(last) + (severity ? `${SIGNS[severity]} ${capital(severity)}` : "")
      : `${capital(turn)} to move`;
    const advice = lines?.reason && (last ? `Now ${lines.reason}` : lines.reason);
    // Once the search has gone deeper, the trap may turn out to be the best move.
    const trap = challenge?.trap?.move.uci !== best?.uci && challenge?.trap?.warning;
    const threat = !severity && lines?.threat && el("p", "muted", lines.threat);
    const remarks = [
      ending && sentence(ending),
      severity && lastMove?.remark,
      advice,
      trap,
      challenge?.testing?.warning,
    ];
    this.stage.say(heading, severity, ...remarks, threat);
    this.lines.showDifficulty(challenge?.difficulty);
    if (lines?.lines.length) this.stage.gauge(lines.lines[0].evaluation);
    else if (ending) this.stage.gauge(lastMove?.evaluation ?? null);
    fill(this.stage.top, el("span", "text", [this.tree.players, opening].filter(Boolean).join(" · ")));
    fill(
      this.stage.bottom,
      el("i", `disc ${turn}`),
      el("span", "text", ending ? capital(ending) : `${capital(turn)} to move`),
      this.#shows.engine && el("strong", "", lines?.lines[0]?.evaluation.text),
    );
    const { moves } = this.#game;
    this.#playLink.href = address("play", {
      pgn: setUpTags(this.tree.start),
      moves: moves.join(" "),
      side: turn,
      new: true,
    });
  }

  #keepPlace() {
    const side = this.stage.board.bottom === "black" && "black";
    keepPlace("analyse", { side, ...this.picker.value, moves: this.#game.moves.join(" "), pgn: this.tree.pgn });
  }

  /**
   * @param {"people" | "engine"} layer
   * @param {string} label
   */
  #toggle(layer, label) {
    const toggle = checkbox(label, this.#shows[layer], (isShown) => {
      this.#shows[layer] = isShown;
      remember(`hides-${layer}`, String(!isShown));
      this.#draw();
    });
    toggle.title = "Show it on the board";
    return toggle;
  }

  #tools() {
    const paste = () => {
      const field = el("textarea", {
        rows: 6,
        "aria-label": "A FEN, or a game in PGN",
        placeholder: "A FEN, or a game in PGN",
        spellcheck: "false",
      });
      askFirst("Set up the board", field, "Open", () => this.#load(field.value));
    };
    // A page that came by plain HTTP has no clipboard.
    const copy = async (/** @type {string} */ what, /** @type {string} */ text) => {
      try {
        await navigator.clipboard.writeText(text);
        notify(`the ${what} is copied`);
      } catch {
        prompt(`Copy the ${what} from here:`, text);
      }
    };
    return el(
      "div",
      "tools",
      el("a", { class: "button", href: address("analyse") }, "New"),
      button("Paste", paste, { title: "A FEN, or a game in PGN" }),
      button("Copy FEN", () => copy("FEN", this.#found?.position.fen ?? "")),
      button("Copy PGN", () => copy("PGN", this.tree.pgn)),
      button("Make main", () => this.#edit("promote"), { title: "Make this variation the main line" }),
      button("Delete", () => this.#edit("prune"), { title: "Delete this move, and all that follows it" }),
      this.#playLink,
    );
  }
}
