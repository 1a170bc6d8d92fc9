// Finding a way through a repertoire: which position is to come back, and how the opponent replies.

import { stateOf } from "../study/schedule.js";

/** @import { BookMove, BookPosition, Repertoire } from "../shared/types.js" */

/** Even a reply that people never make is there to be practised. */
const LEAST_PROBABILITY = 0.01;

export class Book {
  /** @type {Map<number, number>} For each position but the starts, the one before it on the shortest way. */
  #before = new Map();

  /** @param {Repertoire} repertoire */
  constructor({ positions, cards }) {
    this.positions = positions;
    this.cards = cards;
    this.starts = positions.flatMap(({ start }, place) => (start ? place : []));
    const reached = new Set(this.starts);
    for (const place of reached) {
      for (const { next } of positions[place].moves.filter(({ next }) => !reached.has(next))) {
        reached.add(next);
        this.#before.set(next, place);
      }
    }
    /** The positions in which the user has a move to know. */
    this.questions = [...reached].filter((place) => positions[place].isOwn && positions[place].moves.length);
  }

  /** @param {number} place Its card is the same in every repertoire. */
  drill(place) {
    return { id: `line-${this.positions[place].key}`, game: "" };
  }

  /** @param {string} state */
  inState(state) {
    return this.questions.filter((place) => stateOf(this.cards[this.drill(place).id]) === state);
  }

  /**
   * The positions that the next line is to begin with: the way to one that is due or was missed, or else only a start.
   * @param {number[]} last Those of the last line, which are not asked again at once.
   */
  nextWay(last) {
    const wanted = [...this.inState("due"), ...this.inState("missed")].find((place) => !last.includes(place));
    const way = [wanted ?? this.starts[Math.floor(Math.random() * this.starts.length)]];
    for (let place; (place = this.#before.get(way[0])) !== undefined;) way.unshift(place);
    return way;
  }

  /**
   * @param {BookPosition} position
   * @param {number[]} way The reply keeps to it if it can, and is otherwise drawn as people make them.
   * @returns {BookMove}
   */
  reply({ moves }, way) {
    const weight = (/** @type {BookMove} */ { probability }) => Math.max(probability, LEAST_PROBABILITY);
    let lot = Math.random() * moves.reduce((sum, move) => sum + weight(move), 0);
    return moves.find(({ next }) => way.includes(next)) ?? moves.find((move) => (lot -= weight(move)) < 0) ?? moves[0];
  }
}
