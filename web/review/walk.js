// Where the reader is in a review, and what they have been shown.
//
// A mistake takes two steps: the position before it, in which a better move may be tried, and then the one after it.

/**
 * @import { Step } from "../shared/stage.js"
 * @import { Engine, Frame, Lesson, Move, Review, Side, Verdict } from "../shared/types.js"
 *
 * @typedef {object} Line Moves that leave the game.
 * @property {"better" | "played" | "try"} kind
 * @property {Verdict} verdict On its first move, or on the last that the reader tried.
 * @property {Frame[]} frames
 * @property {number} index That of the frame on the board.
 * @property {boolean} isSolution Whether the reader has just found a good move in place of a mistake.
 */

export class Walk {
  /** How many of the game's moves have been made, counting one that is still only an arrow. */
  ply = 0;
  isBefore = false;
  /** @type {Line | null} */
  line = null;
  /** @type {Set<number>} The plies of the mistakes whose answers have been seen. */
  #revealed = new Set();
  /** @type {Map<number, Lesson | null>} */
  #foreseen = new Map();

  /**
   * @param {Review} review
   * @param {Side} side The reader's.
   * @param {boolean} asksFirst
   */
  constructor(review, side, asksFirst) {
    this.review = review;
    this.side = side;
    this.asksFirst = asksFirst;
  }

  get lesson() {
    return this.#lessonAt(this.ply);
  }

  /** The lesson, if its position is the one on the board. */
  get question() {
    return this.isBefore && !this.line ? this.lesson : null;
  }

  get isVeiled() {
    return this.isVeiledAt(this.ply);
  }

  /** Up to the position on the board. */
  get game() {
    const { game } = this.review;
    const tried = this.line?.frames.slice(0, this.line.index + 1).flatMap(({ last }) => last?.uci ?? []) ?? [];
    return { ...game, moves: [...game.moves.slice(0, this.ply - Number(this.isBefore)), ...tried] };
  }

  /** @param {number} ply Whether the better move is being kept from the reader there. */
  isVeiledAt(ply) {
    return this.asksFirst && !this.#revealed.has(ply) && this.#isOwn(ply) && this.#isGrave(ply);
  }

  /** @param {number} ply Whether the judge has yet to see the move that leads there. */
  isPending(ply) {
    return ply > this.review.positions.length - this.review.pending;
  }

  /**
   * Has one move judged ahead of the others.
   * @param {Engine} engine
   * @param {number} ply
   * @param {AbortSignal} signal
   */
  async foresee(engine, ply, signal) {
    const { game } = this.review;
    const played = game.moves[ply - 1];
    if (!played || !this.isPending(ply)) return;
    this.#foreseen.set(
      ply,
      await engine.ask("lesson", { game: { ...game, moves: game.moves.slice(0, ply - 1) }, played }, signal),
    );
  }

  /** @param {number} ply */
  goTo(ply, stopsBefore = true) {
    this.ply = Math.max(0, Math.min(Math.trunc(ply), this.review.positions.length - 1));
    this.isBefore = stopsBefore && this.lesson !== null;
    this.line = null;
  }

  /** @param {Step} step */
  step(step) {
    const { line } = this;
    if (step === "first" || step === "last") this.goTo(step === "first" ? 0 : Infinity, false);
    else if (line && step === "next") line.index = Math.min(line.index + 1, line.frames.length - 1);
    else if (line?.index) line.index -= 1;
    else if (line) this.leaveLine();
    else if (step === "previous")
      this.goTo(this.lesson && !this.isBefore ? this.ply : this.ply - 1, !this.isBefore && this.lesson !== null);
    else if (this.isBefore) this.isBefore = false;
    else if (this.ply + 1 < this.review.positions.length) this.goTo(this.ply + 1);
  }

  /**
   * The reader's own, going round, or 0 if they made none. Inaccuracies count only where there is nothing worse.
   * @param {1 | -1} direction
   */
  nextMistake(direction) {
    const all = [...this.review.positions.keys()].filter((ply) => this.#isOwn(ply) && this.#lessonAt(ply));
    const grave = all.filter((ply) => this.#isGrave(ply));
    const plies = grave.length || this.review.pending ? grave : all;
    if (direction < 0) plies.reverse();
    return plies.find((ply) => direction * (ply - this.ply) > 0) ?? plies[0] ?? 0;
  }

  reveal() {
    this.#revealed.add(this.ply);
    this.goTo(this.ply);
  }

  /** @param {"better" | "played"} kind */
  enterLine(kind) {
    const verdict = this.lesson?.[kind];
    if (!verdict) return;
    this.isBefore = true;
    this.line = {
      kind,
      verdict,
      frames: verdict.line,
      index: kind === "played" ? Math.min(1, verdict.line.length - 1) : 0,
      isSolution: false,
    };
  }

  leaveLine() {
    this.line = null;
  }

  /**
   * Steps on, if the `move` is the game's own next one.
   * @param {Move} move
   */
  follows(move) {
    const isNext = !this.line && !this.isBefore && move.uci === this.review.game.moves[this.ply];
    if (isNext) this.goTo(this.ply + 1, false);
    return isNext;
  }

  /** @param {Move} move */
  knownVerdict(move) {
    const { question } = this;
    return (
      question &&
      [question.played, question.better, ...question.others].find((verdict) => verdict.move.uci === move.uci)
    );
  }

  /** @param {Verdict} verdict On a move in the position on the board. */
  enterTry(verdict) {
    const earlier = this.line?.frames.slice(0, this.line.index + 1) ?? [];
    const isSolution = this.question !== null && !verdict.severity && !verdict.missesMate;
    if (isSolution) this.#revealed.add(this.ply);
    this.line = { kind: "try", verdict, frames: [...earlier, ...verdict.line], index: earlier.length, isSolution };
  }

  /** @param {number} ply */
  #lessonAt(ply) {
    return (this.isPending(ply) ? this.#foreseen.get(ply) : this.review.positions[ply]?.lesson) ?? null;
  }

  /** @param {number} ply */
  #isOwn(ply) {
    return this.review.positions[ply]?.turn !== this.side;
  }

  /** @param {number} ply */
  #isGrave(ply) {
    return (this.#lessonAt(ply)?.played.severity ?? "inaccuracy") !== "inaccuracy";
  }
}
