// Review: a game with its mistakes, at each of which the user may try to do better.

import { address, keepPlace } from "../shared/address.js";
import { button, checkbox, el, enable, fill, saveFile, select } from "../shared/dom.js";
import { MoveList } from "../shared/moves.js";
import { emptyScreen, notify } from "../shared/notices.js";
import { recall, remember } from "../shared/remembered.js";
import { Stage, player } from "../shared/stage.js";
import { readMove } from "../shared/typed.js";
import { latestOnly, pause } from "../shared/waiting.js";
import { clockTime, other, setUpTags } from "../shared/words.js";
import { Graph } from "./graph.js";
import { scene } from "./scene.js";
import { Summary } from "./summary.js";
import { Walk } from "./walk.js";

/**
 * @import { Engine, LegalMove, Move, Review, Visit } from "../shared/types.js"
 *
 * @typedef {object} ReviewSource
 * @property {Engine | null} engine
 * @property {Review[]} games Those of an exported page, to choose among.
 * @property {(id: string | null, signal: AbortSignal) => AsyncGenerator<{review: Review, pgn: string | null}>} follow
 *   The review, again and again as it fills in. There is none if there is no game.
 */

/** How long a bad try stays on the board before its refutation is played. */
const REPLY_MILLIS = 700;

/**
 * @param {ReviewSource} source
 * @param {Visit} visit
 */
export async function openReview(source, { place, signal }) {
  const updates = source.follow(place.get("game"), signal);
  const { value: first } = await updates.next();
  if (!first)
    return emptyScreen(
      "No game to review yet",
      "Fetch your games from Lichess or Chess.com, drop a file, or play a game here.",
      ["Add games", "#games"],
      ["Play", "#play"],
    );
  const side = place.get("side") ?? first.review.side;
  const walk = new Walk(first.review, side === "black" ? "black" : "white", recall("shows-answers") !== "true");
  const ply = Number(place.get("ply")) || 0;
  // A link to a mistake need not wait until the review gets there.
  if (source.engine) await walk.foresee(source.engine, ply, signal);
  walk.goTo(ply, !place.has("after"));
  const screen = new ReviewScreen(source, signal, walk);
  screen.update(first);
  (async () => {
    for await (const reviewed of updates) screen.update(reviewed);
  })();
  return screen.stage.element;
}

class ReviewScreen {
  /** @type {string | null} */
  #pgn = null;
  /** @type {{moves: string, legal: LegalMove[]}} The legal moves after those moves. */
  #legal = { moves: "none", legal: [] };
  #list = new MoveList((ply) => this.#do(() => this.walk.goTo(ply)));
  #graph = new Graph((ply) => this.#do(() => this.walk.goTo(ply)));
  #links = { analyse: el("a", "button", "Analyse"), play: el("a", "button", "Play from here") };

  /**
   * @param {ReviewSource} source
   * @param {AbortSignal} signal
   * @param {Walk} walk
   */
  constructor({ engine, games }, signal, walk) {
    const { review } = walk;
    this.engine = engine;
    this.walk = walk;
    this.next = { try: latestOnly(signal), legal: latestOnly(signal) };
    this.stage = new Stage("review", signal, {
      onMove: (move) => this.#try(move),
      onTyped: async (text) => this.#try(await readMove(engine, walk.game, this.#legalMoves(), text)),
      onStep: (step) => this.#do(() => walk.step(step)),
      onFlip: () => this.#draw(),
      keys: {
        m: () => this.#nextMistake(1),
        M: () => this.#nextMistake(-1),
        Escape: () => this.#do(() => walk.leaveLine()),
      },
    });
    this.stage.face(walk.side);
    this.summary = new Summary(review, walk.side, (side) => this.#do(() => this.stage.face((walk.side = side))));
    const name = `${review.names.white} - ${review.names.black}`;
    this.downloads = [
      button("Save PGN", () => saveFile(`${name}.pgn`, this.#pgn ?? ""), {
        title: "The game with the review's remarks",
      }),
      button(
        "Save page",
        async () => engine && saveFile(`${name}.html`, await engine.ask("reviewPage", { id: review.id })),
        { title: "This review as one file, to send to anybody" },
      ),
    ];
    const askFirst = checkbox("Let me try first", walk.asksFirst, (asksFirst) => {
      remember("shows-answers", String(!asksFirst));
      this.#do(() => (walk.asksFirst = asksFirst));
    });
    const titles = games.map(
      ({ id, names, result }) => /** @type {[string, string]} */ ([id, `${names.white} – ${names.black}, ${result}`]),
    );
    const chooser =
      games.length > 1 &&
      el(
        "section",
        "",
        select("Game", titles, review.id, (game) => (location.hash = address("review", { game }))),
      );
    const tools = el("div", "tools", askFirst, ...(engine ? [...Object.values(this.#links), ...this.downloads] : []));
    fill(this.stage.details, this.#graph.element, this.summary.element, chooser, this.#list.element, tools);
  }

  /** @param {{review: Review, pgn: string | null}} reviewed */
  update({ review, pgn }) {
    [this.walk.review, this.#pgn] = [review, pgn];
    this.downloads.forEach((control) => enable(control, pgn));
    this.summary.show(review);
    this.#draw();
  }

  /** @param {() => unknown} change Whatever a try was still waiting for is dropped. */
  #do(change) {
    this.next.try();
    change();
    this.#draw();
  }

  /** @param {1 | -1} direction */
  #nextMistake(direction) {
    const ply = this.walk.nextMistake(direction);
    if (ply) this.#do(() => this.walk.goTo(ply));
  }

  /** @param {Move} move */
  async #try(move) {
    const [signal, { walk, engine }] = [this.next.try(), this];
    if (walk.follows(move)) return this.#draw();
    const verdict =
      walk.knownVerdict(move) ?? (await engine?.ask("judge", { game: walk.game, moves: [move.uci] }, signal))?.[0];
    if (!verdict)
      return notify(
        `${move.san} was not searched for this page, so it cannot be judged here. “touchmove app” judges any move`,
      );
    walk.enterTry(verdict);
    this.#draw();
    if (verdict.severity && verdict.line.length > 1)
      pause(REPLY_MILLIS, signal).then(() => this.#do(() => walk.step("next")));
  }

  /** Where they are not known yet they are asked for, and the screen is drawn again. */
  #legalMoves() {
    const { game, question } = this.walk;
    const moves = game.moves.join(" ");
    if (question) return question.position.moves;
    if (this.engine && this.#legal.moves !== moves) {
      this.#legal = { moves, legal: [] };
      this.engine.ask("position", { game }, this.next.legal()).then((position) => {
        this.#legal.legal = position.moves;
        this.#draw();
      });
    }
    return this.#legal.legal;
  }

  #draw() {
    const { walk, stage } = this;
    const { review, ply, lesson, line, game } = walk;
    const { board, heading, tone, parts, evaluation } = scene(walk, (index) =>
      this.#do(() => line && (line.index = index)),
    );
    const moves = this.#legalMoves();
    stage.board.show({ ...board, moves });
    stage.say(heading, tone, ...parts);
    stage.gauge(evaluation);
    stage.entry.readOnly = !this.engine && !moves.length;
    const answer = walk.isVeiled
      ? { label: "Show answer", act: () => this.#do(() => walk.reveal()) }
      : { label: "Better line", act: lesson && (() => this.#do(() => walk.enterLine("better"))) };
    stage.offer([
      answer,
      { label: "Refutation", act: lesson && (() => this.#do(() => walk.enterLine("played"))) },
      {
        label: line && walk.isVeiled ? "Try again" : "Back to game",
        act: line && (() => this.#do(() => walk.leaveLine())),
      },
      { label: "Next mistake", act: walk.nextMistake(1) > 0 && (() => this.#nextMistake(1)), isPrimary: true },
    ]);
    for (const [strip, side] of /** @type {const} */ ([
      [stage.bottom, stage.board.bottom],
      [stage.top, other(stage.board.bottom)],
    ])) {
      const clock = review.positions.slice(Math.max(0, ply - 1), ply + 1).find(({ turn }) => turn !== side)?.clock;
      fill(
        strip,
        ...player(side, review.names[side], review.ratings[side]),
        el("span", "clock", clock ? clockTime(clock) : ""),
      );
    }
    this.#graph.show(review, walk.side, ply);
    this.#list.show(review.positions, ply);
    const path = game.moves.join(" ");
    this.#links.analyse.href = address("analyse", { game: review.id, moves: path, side: stage.board.bottom });
    this.#links.play.href = address("play", { pgn: setUpTags(game), moves: path, side: walk.side, new: true });
    keepPlace("review", {
      game: review.id,
      ply,
      after: ply > 0 && !walk.isBefore,
      side: walk.side !== (review.side ?? "white") && walk.side,
    });
  }
}
