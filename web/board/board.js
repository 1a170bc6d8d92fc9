// A board to move on: by dragging or by two clicks, with premoves, and with arrows drawn by the right button.

import { el } from "../shared/dom.js";
import { Diagram, SIZE, SQUARES, pieceOn } from "./diagram.js";
import { promotionChooser } from "./promotion.js";

/**
 * @import { Frame, LegalMove, Side } from "../shared/types.js"
 * @import { Arrow, Mark, Overlay } from "./diagram.js"
 *
 * @typedef {object} Offer What may be done in the position. With none of these, it is only shown.
 * @property {LegalMove[]} [moves]
 * @property {boolean} [namesPiece] Whether a click on a piece that can move is the whole of the user's turn.
 * @property {Record<string, string[]>} [premoves]
 *
 * @typedef {object} BoardInput
 * @property {(move: LegalMove) => Promise<unknown>} onMove The move stays on the board until this is done.
 * @property {(square: string) => unknown} [onTouch]
 * @property {() => unknown} [onStuck] A piece of the side to move was pressed, but has no move on offer.
 */

const RIGHT_BUTTON = 2;
/** The pointer must go this far, in the picture's units, before a click becomes a drag. */
const DRAG_FROM = 6;

export class Board {
  #diagram = new Diagram();
  element = el("div", "board", this.#diagram.element);
  /** @type {({frame: Frame} & Overlay & Offer) | null} */
  #view = null;
  /** @type {Frame | null} What is shown in place of the view's, from a move until its answer. */
  #ahead = null;
  /** @type {string | null} */
  #selected = null;
  /** @type {{from: string, start: number[], over: string | null, hasMoved: boolean, wasSelected: boolean} | null} */
  #drag = null;
  /** @type {Arrow[]} The user's own, and the one that they are drawing. */
  #drawn = [];
  /** @type {Arrow | null} */
  #drawing = null;
  /** @type {{from: string, to: string} | null} */
  #premove = null;
  /** @type {Element | null} */
  #chooser = null;
  #input;

  /** @param {BoardInput} input */
  constructor(input) {
    this.#input = input;
    const picture = this.#diagram.element;
    picture.addEventListener("pointerdown", (event) => this.#press(event));
    picture.addEventListener("pointermove", (event) => this.#glide(event));
    picture.addEventListener("pointerup", (event) => this.#release(event));
    picture.addEventListener("pointercancel", () => this.cancel());
    picture.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  get bottom() {
    return this.#diagram.bottom;
  }

  /** @param {Side} side */
  face(side) {
    this.#diagram.face(side);
    this.cancel();
  }

  /** @param {{frame: Frame} & Overlay & Offer} view */
  show(view) {
    const before = this.#view?.frame;
    this.#view = view;
    if (before?.pieces !== view.frame.pieces) {
      [this.#ahead, this.#drawn] = [null, []];
      this.#closeChooser();
      // A piece that is held while the opponent moves stays in the hand.
      const held = this.#selected;
      if (held && (!before || pieceOn(before, held) !== pieceOn(view.frame, held) || !this.#targets(held).length))
        this.#letGo();
    }
    this.#draw(Boolean(before));
  }

  /** Drops whatever was begun: a selection, a premove or a promotion. */
  cancel() {
    [this.#premove, this.#drawing] = [null, null];
    if (this.#chooser) this.#ahead = null;
    this.#closeChooser();
    this.#letGo();
    this.#draw();
  }

  /** The premove, if it is legal now that the opponent has moved. A pawn becomes a queen. */
  takePremove() {
    const premove = this.#premove;
    this.#premove = null;
    this.#draw();
    return (
      premove && this.#movesBetween(premove.from, premove.to).find(({ promotion = "queen" }) => promotion === "queen")
    );
  }

  #draw(slides = true) {
    if (!this.#view) return;
    const { frame, marks = [], arrows = [], touches, badge } = this.#view;
    const own = [...this.#drawn, ...(this.#drawing ? [this.#drawing] : [])];
    this.#diagram.setPieces((this.#ahead ?? frame).pieces, slides);
    if (this.#ahead) this.#diagram.mark(this.#ahead, {});
    else
      this.#diagram.mark(frame, {
        marks: [...marks, ...this.#ownMarks(frame)],
        arrows: [...arrows, ...own],
        touches,
        badge,
      });
  }

  /**
   * @param {Frame} frame
   * @returns {Mark[]}
   */
  #ownMarks(frame) {
    const premove = this.#premove
      ? [this.#premove.from, this.#premove.to].map((square) => ({ square, kind: "premove" }))
      : [];
    if (!this.#selected) return premove;
    const kindOf = (/** @type {string} */ square) => (pieceOn(frame, square) === "." ? "target" : "capture");
    const targets = this.#targets(this.#selected).map((square) => ({
      square,
      kind: square === this.#drag?.over ? "selected" : kindOf(square),
    }));
    return [{ square: this.#selected, kind: "selected" }, ...targets];
  }

  /** @param {string} from */
  #targets(from) {
    const moves = this.#view?.moves?.filter((move) => move.from === from) ?? [];
    return this.#view?.premoves?.[from] ?? [...new Set(moves.flatMap(({ to, rook }) => [to, rook ?? to]))];
  }

  /**
   * In Chess960 a king may reach a square by a step or by castling. The step is meant, as castling has the rook's square.
   * @param {string} from
   * @param {string} to
   */
  #movesBetween(from, to) {
    const moves = this.#view?.moves?.filter((move) => move.from === from && (move.to === to || move.rook === to)) ?? [];
    return moves.length > 1 ? moves.filter(({ rook }) => !rook) : moves;
  }

  /** @param {PointerEvent} event */
  #point({ clientX, clientY }) {
    const { left, top, width } = this.#diagram.element.getBoundingClientRect();
    return [clientX - left, clientY - top].map((offset) => (8 * SIZE * offset) / width);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const start = this.#point(event);
    const [square, selected] = [this.#diagram.squareAt(start), this.#selected];
    if (!square || !event.isPrimary || this.#ahead) return;
    this.#diagram.element.setPointerCapture(event.pointerId);
    if (event.button === RIGHT_BUTTON) {
      const hadBegun = selected || this.#premove;
      this.cancel();
      this.#drawing = hadBegun ? null : { from: square, to: square, kind: event.shiftKey ? "blunder" : "drawn" };
      return;
    }
    [this.#drawn, this.#premove] = [[], null];
    if (selected && this.#targets(selected).includes(square)) return this.#move(selected, square, true);
    this.#selected = this.#targets(square).length ? square : null;
    const letter = this.#view ? pieceOn(this.#view.frame, square) : ".";
    const isOwn = (this.#view?.frame.turn === "white" ? /[A-Z]/ : /[a-z]/).test(letter);
    if (isOwn && !this.#selected) this.#input.onStuck?.();
    if (this.#selected && this.#view?.namesPiece) {
      this.#selected = null;
      this.#input.onTouch?.(square);
    }
    this.#drag = this.#selected
      ? { from: square, start, over: null, hasMoved: false, wasSelected: selected === square }
      : null;
    this.#draw();
  }

  /** @param {PointerEvent} event */
  #glide(event) {
    const [point, drag] = [this.#point(event), this.#drag];
    const square = this.#diagram.squareAt(point);
    this.element.classList.toggle("can-move", Boolean(drag || (square && this.#targets(square).length)));
    if (this.#drawing && square && square !== this.#drawing.to) {
      this.#drawing.to = square;
      this.#draw();
    }
    const piece = drag && this.#diagram.pieces.get(drag.from);
    if (!drag || !piece || !event.isPrimary) return;
    drag.hasMoved ||= Math.hypot(point[0] - drag.start[0], point[1] - drag.start[1]) > DRAG_FROM;
    if (!drag.hasMoved) return;
    this.#diagram.raise(piece);
    this.#diagram.put(
      piece,
      point.map((centre) => centre - SIZE / 2),
    );
    if (drag.over === square) return;
    drag.over = square;
    this.#draw();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const [square, drag, drawing] = [this.#diagram.squareAt(this.#point(event)), this.#drag, this.#drawing];
    if (drawing) {
      const others = this.#drawn.filter(({ from, to }) => from !== drawing.from || to !== drawing.to);
      [this.#drawn, this.#drawing] = [others.length < this.#drawn.length ? others : [...others, drawing], null];
    } else if (drag && event.isPrimary) {
      if (square && this.#targets(drag.from).includes(square)) return this.#move(drag.from, square, false);
      this.#letGo();
      if (square === drag.from && !drag.wasSelected) this.#selected = square;
    }
    this.#draw();
  }

  #letGo() {
    const piece = this.#drag && this.#diagram.pieces.get(this.#drag.from);
    if (this.#drag && piece) this.#diagram.put(piece, this.#diagram.corner(this.#drag.from));
    [this.#drag, this.#selected] = [null, null];
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {boolean} slides
   */
  #move(from, to, slides) {
    const [moves, frame] = [this.#movesBetween(from, to), this.#view?.frame];
    this.#letGo();
    if (frame && moves.length) this.#ahead = movedBy(frame, moves[0]);
    else this.#premove = { from, to };
    this.#draw(slides);
    if (moves.length === 1) this.#play(moves[0]);
    if (!frame || moves.length < 2) return;
    this.#chooser = this.element.appendChild(
      promotionChooser(frame.turn, this.#diagram.corner(to), (role) => {
        const chosen = moves.find(({ promotion }) => promotion === role);
        if (!chosen) return this.cancel();
        this.#closeChooser();
        this.#play(chosen);
      }),
    );
  }

  /** @param {LegalMove} move */
  async #play(move) {
    const ahead = this.#ahead;
    try {
      await this.#input.onMove(move);
    } finally {
      if (this.#ahead === ahead) this.#ahead = null;
      this.#draw();
    }
  }

  #closeChooser() {
    this.#chooser?.remove();
    this.#chooser = null;
  }
}

/**
 * The piece on its new square. What else the move does, only the engine knows.
 * @param {Frame} frame
 * @param {LegalMove} move
 * @returns {Frame}
 */
function movedBy(frame, move) {
  const letters = [...frame.pieces];
  letters[SQUARES.indexOf(move.from)] = ".";
  letters[SQUARES.indexOf(move.to)] = pieceOn(frame, move.from);
  return { ...frame, pieces: letters.join(""), check: null, last: move };
}
