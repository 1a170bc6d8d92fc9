// Drills: chances that the player missed, to be found on the board.

import { pieceOn } from "../board/diagram.js";
import { address, keepPlace } from "../shared/address.js";
import { button, el, fill } from "../shared/dom.js";
import { lineOfMoves } from "../shared/moves.js";
import { emptyScreen, notify } from "../shared/notices.js";
import { Stage } from "../shared/stage.js";
import { readMove } from "../shared/typed.js";
import { latestOnly, pause } from "../shared/waiting.js";
import { ROLES, SIGNS, capital, numbered, setUpTags } from "../shared/words.js";
import { queue, record, stateOf, whenDue } from "./schedule.js";

/**
 * @import { Step } from "../shared/stage.js"
 * @import { CardSource } from "./schedule.js"
 * @import { Drill, Engine, Frame, Move, Study, Verdict, Visit } from "../shared/types.js"
 *
 * @typedef {CardSource & {engine: Engine | null, study: Study | null, place: Record<string, string | number>}} StudySource
 *   The place is what the address says of whose study it is.
 *
 * @typedef {object} Attempt
 * @property {Drill} drill
 * @property {number} turn How many of the player's moves have been found.
 * @property {"solved" | "hinted" | "missed"} outcome So far.
 * @property {boolean} showsHint
 * @property {string} said What is said of the last try.
 * @property {{frames: Frame[], index: number, verdict: Verdict | null} | null} line A try, or at the end the whole line.
 * @property {"solved" | "shown" | null} end
 */

/** How long a move stays on the board before the reply is played. */
const REPLY_MILLIS = 550;

/**
 * @param {StudySource} source
 * @param {Visit} visit
 */
export function openDrills(source, { place, signal }) {
  const drills = source.study?.drills ?? [];
  const first = drills.find(({ id }) => id === place.get("id")) ?? queue(drills, source.cards)[0] ?? drills[0];
  if (!first)
    return emptyScreen("No drills yet", "They come from chances that you missed in your games.", [
      "Study your games",
      address("study", source.place),
    ]);
  return new DrillScreen(source, drills, first, signal).stage.element;
}

/**
 * @param {Drill} drill
 * @returns {Attempt}
 */
const begin = (drill) => ({ drill, turn: 0, outcome: "solved", showsHint: false, said: "", line: null, end: null });

class DrillScreen {
  #about = el("section", "about");

  /**
   * @param {StudySource} source
   * @param {Drill[]} drills
   * @param {Drill} first
   * @param {AbortSignal} signal
   */
  constructor(source, drills, first, signal) {
    this.source = source;
    this.drills = drills;
    this.attempt = begin(first);
    this.nextWait = latestOnly(signal);
    this.stage = new Stage("drill", signal, {
      onMove: (move) => this.#try(move),
      onTyped: async (text) =>
        !this.attempt.line && this.#try(await readMove(source.engine, this.#game, this.#position.moves, text)),
      onStep: (step) => this.#step(step),
      onFlip: () => this.#draw(),
      keys: { n: () => this.#next(), Escape: () => this.#tryAgain() },
    });
    this.chips = drills.map((drill, index) => button(String(index + 1), () => this.#open(drill), { tabindex: -1 }));
    const tools = el(
      "div",
      "tools",
      el("a", { class: "button", href: address("study", source.place) }, "Back to the study"),
      button("Skip this drill", () => this.#next()),
    );
    fill(
      this.stage.details,
      this.#about,
      el("div", { class: "chips", role: "group", "aria-label": "Drills" }, ...this.chips),
      tools,
    );
    this.#open(first);
  }

  get #position() {
    return this.attempt.drill.turns[this.attempt.turn];
  }

  /** The moves that have been found, with their replies. */
  get #found() {
    return this.attempt.drill.line.slice(0, 2 * this.attempt.turn);
  }

  get #game() {
    const { start } = this.attempt.drill;
    return { ...start, moves: [...start.moves, ...this.#found.flatMap(({ last }) => last?.uci ?? [])] };
  }

  /** @param {Drill} drill */
  #open(drill) {
    this.attempt = begin(drill);
    this.stage.face(drill.turns[0].turn);
    keepPlace("drill", { ...this.source.place, id: drill.id });
    this.#change({});
  }

  /** The next that is waiting after this one, going round. */
  #next() {
    const waiting = queue(this.drills, this.source.cards);
    const drill = waiting[waiting.indexOf(this.attempt.drill) + 1] ?? waiting[0];
    if (drill) return this.#open(drill);
    notify("that is all for now. Each drill comes back when it is due");
    location.hash = address("study", this.source.place);
  }

  /** @param {Partial<Attempt>} changes Any reply that was waiting is dropped. */
  #change(changes) {
    const signal = this.nextWait();
    Object.assign(this.attempt, changes);
    this.#draw();
    return signal;
  }

  /** @param {Attempt["outcome"]} outcome A miss is recorded at once, and nothing that follows undoes it. */
  async #record(outcome) {
    const { attempt, source } = this;
    if (attempt.outcome === "missed") return;
    attempt.outcome = outcome;
    await record(source, attempt.drill, outcome);
  }

  /** @param {Move} move */
  async #try(move) {
    const { drill, turn, outcome } = this.attempt;
    const [found, isWanted] = [this.#found, move.uci === drill.line[2 * turn].last?.uci];
    if (isWanted && turn + 1 < drill.turns.length) {
      const signal = this.#change({
        line: { frames: drill.line.slice(0, 2 * turn + 1), index: 2 * turn, verdict: null },
        said: "Right.",
      });
      return void pause(REPLY_MILLIS, signal).then(() =>
        this.#change({ turn: turn + 1, line: null, showsHint: false, said: "Right. Go on." }),
      );
    }
    const verdict = isWanted ? null : await this.#judge(move);
    if (isWanted || (verdict && !verdict.severity && !verdict.missesMate)) {
      this.#record(outcome);
      const frames = verdict ? [...found, ...verdict.line] : drill.line;
      return void this.#change({
        end: "solved",
        line: { frames, index: found.length, verdict: null },
        said: verdict ? `${move.san} is as good.` : "",
      });
    }
    if (!verdict) {
      // It may be as good as the answer, so it is no miss.
      if (outcome === "solved") this.attempt.outcome = "hinted";
      return void this.#change({
        said: `${move.san} is not the answer. It was not searched for this page, so it cannot be judged here.`,
      });
    }
    if (!verdict.missesMate || verdict.severity) this.#record("missed");
    const line = { frames: [...found, ...verdict.line], index: found.length, verdict };
    const signal = this.#change({ line, said: verdict.veiled });
    if (verdict.severity) pause(REPLY_MILLIS, signal).then(() => this.#step("next"));
  }

  /** @param {Move} move */
  async #judge(move) {
    const { drill, turn } = this.attempt;
    if (turn === 0 && move.uci === drill.played.move.uci) return drill.played;
    return (
      (await this.source.engine?.ask("judge", { game: this.#game, moves: [move.uci] }, this.nextWait()))?.[0] ?? null
    );
  }

  #tryAgain() {
    if (this.attempt.end) this.#open(this.attempt.drill);
    else if (this.attempt.line?.verdict) this.#change({ line: null, said: "Try again." });
  }

  /** @param {Step} step */
  #step(step) {
    const { line, end } = this.attempt;
    if (!line || !(end || line.verdict)) return;
    const last = line.frames.length - 1;
    const index = { first: -1, previous: Math.max(-1, line.index - 1), next: Math.min(last, line.index + 1), last }[
      step
    ];
    if (!end && index < this.#found.length) this.#tryAgain();
    else this.#change({ line: { ...line, index } });
  }

  #showAnswer() {
    this.#record("missed");
    this.#change({
      end: "shown",
      line: { frames: this.attempt.drill.line, index: this.#found.length, verdict: null },
      said: "",
    });
  }

  #hint() {
    if (this.attempt.outcome === "solved") this.attempt.outcome = "hinted";
    this.#change({ showsHint: true, line: null, said: "" });
  }

  #draw() {
    const { stage } = this;
    const { drill, turn, line, end, said, showsHint, outcome } = this.attempt;
    const [position, square] = [this.#position, drill.line[2 * turn].last?.from ?? ""];
    const isAsking = !end && (!line || line.verdict !== null);
    if (line) {
      const [frame, next, severity] = [
        line.frames[line.index] ?? drill.turns[0],
        line.frames[line.index + 1]?.last,
        line.verdict?.severity,
      ];
      const isJudged = line.index === this.#found.length && frame.last && end !== "shown";
      const badge =
        isJudged && frame.last
          ? { square: frame.last.to, sign: severity ? SIGNS[severity] : "✓", kind: severity ?? "good" }
          : null;
      stage.board.show({ frame, badge, arrows: next ? [{ ...next, kind: "engine" }] : [] });
      const moves = lineOfMoves(line.frames, line.index, (index) => this.#change({ line: { ...line, index } }));
      if (end)
        stage.say(
          end === "shown" ? "Not solved" : `Solved${outcome === "missed" ? ", after a miss" : ""}`,
          end === "solved" ? "good" : null,
          `${said} ${drill.answer}`.trim(),
          moves,
        );
      else
        stage.say(
          line.verdict ? `Not ${numbered(line.verdict.move)}` : "Good",
          line.verdict ? (severity ?? null) : "good",
          said,
          line.verdict && moves,
        );
    } else {
      stage.board.show({ frame: position, moves: position.moves, marks: showsHint ? [{ square, kind: "named" }] : [] });
      const hint =
        showsHint && el("p", "task", `Move the ${ROLES[pieceOn(position, square).toLowerCase()]} on ${square}.`);
      stage.say(
        `${capital(position.turn)} to move`,
        null,
        said || `Find the move that you missed. ${drill.ease}`,
        hint,
      );
    }
    stage.offer([
      { label: "Hint", act: isAsking && !showsHint && (() => this.#hint()) },
      { label: "Show answer", act: isAsking && (() => this.#showAnswer()) },
      { label: "Try again", act: (end || line?.verdict) && (() => this.#tryAgain()) },
      { label: "Next drill", act: end && (() => this.#next()), isPrimary: true },
    ]);
    this.#drawAround();
  }

  /** All that is not about the position on the board. */
  #drawAround() {
    const {
      stage,
      drills,
      source: { cards, engine },
      attempt: { drill, end },
    } = this;
    const side = drill.turns[0].turn;
    fill(
      stage.top,
      el("strong", "", `Drill ${drills.indexOf(drill) + 1} of ${drills.length}`),
      el("span", "muted text", `${queue(drills, cards).length || "None"} left for now`),
    );
    fill(stage.bottom, el("i", `disc ${side}`), el("span", "text", `You are ${capital(side)}`));
    const analysis = address("analyse", { pgn: setUpTags(drill.start), moves: drill.start.moves.join(" "), side });
    fill(
      this.#about,
      el(
        "p",
        "",
        "From ",
        el("a", { href: address("review", { game: drill.game, ply: drill.ply }) }, `your game as ${drill.occasion}`),
        ".",
      ),
      el(
        "p",
        "muted",
        end && `It comes back ${whenDue(cards[drill.id].due)}. `,
        end && engine && el("a", { href: analysis }, "Analyse it"),
      ),
    );
    this.chips.forEach((chip, index) => {
      chip.className = stateOf(cards[drills[index].id]);
      chip.setAttribute("aria-label", `Drill ${index + 1}, ${chip.className}`);
      chip.setAttribute("aria-current", String(drills[index] === drill));
    });
  }
}
