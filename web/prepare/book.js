// Finding a way through a repertoire: which position is to come back, and how the opponent replies.

import { stateOf } from "../study/schedule.js";

/** @import { BookMove, Repertoire } from "../shared/types.js" */

/** Even a reply that people never make is there to be practised. */
const LEAST_PROBABILITY = 0.01;

export class Book {
  /** @param {Repertoire} repertoire */
  constructor({ positions, cards }) {
    this.positions = positions;
    this.cards = cards;
    this.starts = positions.flatMap(({ start }, place) => (start ? place : []));
    /** The positions in which the user has a move to know. */
    this.questions = positions.flatMap(({ isOwn, moves }, place) => (isOwn && moves.length ? place : []));
  }

  /** @param {number} place Its card is the same in every repertoire. */
  drill(place) {
    return { id: `line-${this.positions[place].key}`, game: "" };
  }

  /** @param {string} state */
  inState(state) {
    return this.questions.filter((place) => stateOf(this.cards[this.drill(place).id]) === state);
  }

  /** @param {number[]} asked The positions of the last line, which are not asked again at once. */
  nextStart(asked) {
    return this.#wayToWanted(this.starts, asked)[0] ?? anyOf(this.starts);
  }

  /**
   * It heads for a position that is due or was missed, and is otherwise drawn as people make them.
   * @param {number} place
   * @param {number[]} asked
   * @returns {BookMove}
   */
  reply(place, asked) {
    const [{ moves }, [, wanted]] = [this.positions[place], this.#wayToWanted([place], asked)];
    const weight = (/** @type {BookMove} */ { probability }) => Math.max(probability, LEAST_PROBABILITY);
    let lot = Math.random() * moves.reduce((sum, move) => sum + weight(move), 0);
    return moves.find(({ next }) => next === wanted) ?? moves.find((move) => (lot -= weight(move)) < 0) ?? moves[0];
  }

  /**
   * The shortest way to one such position, if there is any. That is drawn by lot, as the user may never take the way to some.
   * @param {number[]} from
   * @param {number[]} asked
   */
  #wayToWanted(from, asked) {
    /** @type {Map<number, number | undefined>} */
    const before = new Map(from.map((place) => [place, undefined]));
    for (const place of before.keys()) {
      for (const { next } of this.positions[place].moves) if (!before.has(next)) before.set(next, place);
    }
    const wanted = [...this.inState("due"), ...this.inState("missed")].filter(
      (place) => before.has(place) && !asked.includes(place),
    );
    const way = [];
    for (let place = wanted.length ? anyOf(wanted) : undefined; place !== undefined; place = before.get(place))
      way.unshift(place);
    return way;
  }
}

/** @param {number[]} places */
const anyOf = (places) => places[Math.floor(Math.random() * places.length)];
