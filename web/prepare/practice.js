// Practising a repertoire on the board, line after line.

import { pieceOn } from "../board/diagram.js";
import { address, keepPlace } from "../shared/address.js";
import { bar } from "../shared/charts.js";
import { button, el, fill, saveFile } from "../shared/dom.js";
import { lineOfMoves } from "../shared/moves.js";
import { notify } from "../shared/notices.js";
import { Stage, player } from "../shared/stage.js";
import { readMove } from "../shared/typed.js";
import { latestOnly, pause } from "../shared/waiting.js";
import { ROLES, numbered, other, percent, setUpTags } from "../shared/words.js";
import { record } from "../study/schedule.js";
import { Book } from "./book.js";

/**
 * @import { Step } from "../shared/stage.js"
 * @import { BookMove, Card, Engine, Game, Move, Position, Repertoire, Visit } from "../shared/types.js"
 *
 * @typedef {object} Line The one in hand.
 * @property {number[]} asked The positions of the last line.
 * @property {number[]} places Those that it has had.
 * @property {Game} game
 * @property {Position[]} positions
 * @property {number} shown
 * @property {number} misses
 * @property {"solved" | "hinted" | "missed"} outcome So far, in the latest position.
 * @property {"piece" | "move" | null} hint
 * @property {string} said
 */

/** How long a move stays on the board before the reply is played. */
const REPLY_MILLIS = 450;

/**
 * @param {Engine} engine
 * @param {Visit} visit
 */
export async function openPractice(engine, { place, signal }) {
  const id = place.get("id") ?? "";
  const screen = new Practice(engine, await engine.ask("repertoire", { id }, signal), signal);
  keepPlace("practise", { id });
  await screen.nextLine();
  return screen.stage.element;
}

class Practice {
  /** @type {Line | null} */
  #line = null;
  #moves = el("section");
  #tally = el("section", "tally");
  #analyse = el("a", "button", "Analyse");

  /**
   * @param {Engine} engine
   * @param {Repertoire} repertoire
   * @param {AbortSignal} signal
   */
  constructor(engine, repertoire, signal) {
    this.engine = engine;
    this.repertoire = repertoire;
    this.book = new Book(repertoire);
    this.nextWait = latestOnly(signal);
    this.stage = new Stage("practise", signal, {
      onMove: (move) => this.#try(move),
      onTyped: async (text) => this.#line && this.#try(await readMove(engine, this.#line.game, [], text)),
      onStep: (step) => this.#step(step),
      onFlip: () => this.#draw(),
      keys: { n: () => this.nextLine() },
    });
    const { side, rating, gaps, pgn } = repertoire;
    this.stage.face(side);
    fill(this.stage.top, ...player(other(side), repertoire.player ?? "People rated", rating.rating));
    fill(this.stage.bottom, ...player(side, "You", null));
    const uncovered = gaps.map(({ game, text, chance }) =>
      el(
        "a",
        { class: "gap", href: this.#analysis(game) },
        el("span", "", text.replaceAll(". ", ".\u00a0")),
        bar(chance, percent(chance)),
      ),
    );
    const none =
      !gaps.length && el("p", "muted small", "It has an answer to every likely reply, as far as its lines go.");
    const tools = [
      el("a", { class: "button", href: address("prepare") }, "All repertoires"),
      this.#analyse,
      button("Save PGN", () => saveFile("repertoire.pgn", pgn)),
    ];
    const gapsSection = el(
      "section",
      "gaps",
      el("h3", "", "Likely replies that it does not cover"),
      ...uncovered,
      none,
    );
    fill(this.stage.details, this.#moves, this.#tally, gapsSection, el("div", "tools", ...tools));
  }

  /** @param {Game} game */
  #analysis = (game) =>
    address("analyse", { pgn: setUpTags(game), moves: game.moves.join(" "), side: this.repertoire.side });

  /** The moves that the repertoire has in the latest position. It has none once a position comes again. */
  get #wanted() {
    const [place, ...earlier] = this.#line?.places.toReversed() ?? [];
    return earlier.includes(place) ? [] : (this.book.positions[place]?.moves ?? []);
  }

  get #isAsking() {
    return this.#wanted.length > 0 && this.#line?.positions.at(-1)?.turn === this.repertoire.side;
  }

  async nextLine() {
    const asked = this.#line?.places ?? [];
    const start = this.book.nextStart(asked);
    const game = /** @type {Game} */ (this.book.positions[start].start);
    /** @type {Line} */
    const line = {
      asked,
      places: [],
      game,
      positions: [],
      shown: 0,
      misses: 0,
      outcome: "solved",
      hint: null,
      said: "",
    };
    await this.#reach(line, start, game, "");
  }

  /**
   * Shows a position of the `line`, and has the opponent reply there.
   * @param {Line} line
   * @param {number} place
   * @param {Game} game
   * @param {string} said
   */
  async #reach(line, place, game, said) {
    const signal = this.nextWait();
    const positions = [...line.positions, await this.engine.ask("position", { game }, signal)];
    const [places, shown] = [[...line.places, place], positions.length - 1];
    this.#line = { ...line, places, game, positions, shown, outcome: "solved", hint: null, said };
    this.#draw();
    if (this.#isAsking || !this.#wanted.length) return;
    const reply = this.book.reply(place, [...line.asked, ...places]);
    pause(REPLY_MILLIS, signal).then(() => this.#play(reply, [said, reply.comment].filter(Boolean).join(" ")));
  }

  /**
   * @param {BookMove} move
   * @param {string} said
   */
  async #play({ uci, next }, said) {
    const line = this.#line;
    if (line) await this.#reach(line, next, { ...line.game, moves: [...line.game.moves, uci] }, said);
  }

  /** @param {Move} move */
  async #try(move) {
    const line = this.#line;
    if (!line || !this.#isAsking) return;
    const known = this.#wanted.find(({ uci }) => uci === move.uci);
    this.#record(known ? line.outcome : "missed");
    if (known) return this.#play(known, known.comment);
    Object.assign(line, {
      said: `${move.san} is not in your repertoire. Try again.`,
      shown: line.positions.length - 1,
    });
    this.#draw();
  }

  /** @param {Line["outcome"]} outcome A miss is recorded at once, and nothing that follows undoes it. */
  #record(outcome) {
    const line = this.#line;
    if (!line || line.outcome === "missed") return;
    line.outcome = outcome;
    line.misses += Number(outcome === "missed");
    /** @type {(id: string, was: Card | null, card: Card) => Promise<Card | null>} */
    const keepCard = (id, was, card) => this.engine.ask("card", { id, was, card });
    record({ cards: this.book.cards, keepCard }, this.book.drill(line.places[line.places.length - 1]), outcome);
  }

  /** @param {"piece" | "move"} hint */
  #hint(hint) {
    const line = this.#line;
    if (!line) return;
    if (hint === "move") this.#record("missed");
    else if (line.outcome === "solved") line.outcome = "hinted";
    Object.assign(line, { hint, said: "", shown: line.positions.length - 1 });
    this.#draw();
  }

  /** @param {Step | number} step */
  #step(step) {
    const line = this.#line;
    if (!line) return;
    const last = line.positions.length - 1;
    const places = { first: 0, previous: Math.max(0, line.shown - 1), next: Math.min(last, line.shown + 1), last };
    line.shown = typeof step === "number" ? step : places[step];
    this.#draw();
  }

  /** Against the player's double, which is made if there is none, or else against the rating. */
  async #playOn() {
    const [{ engine }, { player: name, side, rating }, game] = [this, this.repertoire, this.#line?.game];
    let double = name && (await engine.ask("doubles", {})).doubles.find((own) => own.name === name);
    if (name && !double) {
      notify("making their double. That takes up to a minute");
      double = await engine.ask("makeDouble", { names: [name] }, this.nextWait());
    }
    const opponent = double ? { double: double.id } : rating;
    location.hash = address("play", {
      pgn: game && setUpTags(game),
      moves: game?.moves.join(" "),
      side,
      ...opponent,
      new: true,
    });
  }

  #draw() {
    if (!this.#line) return;
    const { stage } = this;
    const { positions, shown, hint, said, misses, outcome, game } = this.#line;
    const [frame, [main], isAsking] = [positions[shown], this.#wanted, this.#isAsking];
    const isOpen = isAsking && shown === positions.length - 1;
    stage.board.show({
      frame,
      moves: isOpen ? frame.moves : [],
      marks: isOpen && hint === "piece" ? [{ square: main.from, kind: "named" }] : [],
      arrows: isOpen && hint === "move" ? [{ ...main, kind: "engine" }] : [],
    });
    const latest = positions[positions.length - 1];
    if (!main) {
      stage.say(
        "End of the line",
        misses ? null : "good",
        said,
        misses ? "What you missed will come back." : "You knew it all.",
      );
    } else if (isAsking) {
      const task =
        hint &&
        (hint === "move"
          ? `Play ${main.san}.`
          : `Move the ${ROLES[pieceOn(latest, main.from).toLowerCase()]} on ${main.from}.`);
      stage.say(
        latest.last ? `${numbered(latest.last)}. Your move` : "Your move",
        outcome === "missed" ? "mistake" : null,
        said,
        task,
      );
    } else {
      stage.say(latest.last ? `${numbered(latest.last)} is right` : "They begin", latest.last && "good", said);
    }
    stage.offer([
      { label: "Hint", act: isAsking && !hint && (() => this.#hint("piece")) },
      { label: "Show move", act: isAsking && hint !== "move" && (() => this.#hint("move")) },
      { label: "Play on", act: !latest.ending && (() => this.#playOn()) },
      { label: "Next line", act: () => this.nextLine(), isPrimary: !main },
    ]);
    fill(
      this.#moves,
      el("p", "muted small", latest.opening ?? this.repertoire.name),
      lineOfMoves(positions.slice(1), shown - 1, (ply) => this.#step(ply + 1)),
    );
    const count = (/** @type {string[]} */ ...states) =>
      String(states.flatMap((state) => this.book.inState(state)).length);
    const counts = { "to come back": count("due", "missed"), new: count("new"), known: count("solved") };
    fill(
      this.#tally,
      ...Object.entries(counts).map(([label, figure]) => el("span", "", el("strong", "", figure), label)),
    );
    this.#analyse.href = this.#analysis(game);
  }
}
