// Draws a position with its marks, and slides the pieces from one position to the next.

import { fill, svg } from "../shared/dom.js";
import { ROLES, capital, percent } from "../shared/words.js";

/**
 * @import { Frame, Side, Touch } from "../shared/types.js"
 * @typedef {{from: string, to: string, kind: string}} Arrow From a square to itself, it is a ring.
 * @typedef {{square: string, kind: string}} Mark
 * @typedef {{square: string, sign: string, kind: string}} Badge
 * @typedef {{marks?: Mark[], arrows?: Arrow[], touches?: Touch[], badge?: Badge | null}} Overlay
 */

/** A square's side, in the picture's units. */
export const SIZE = 100;
const SLIDE = { duration: 170, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const FILES = "abcdefgh";
/** In the order of a frame's pieces. */
export const SQUARES = Array.from({ length: 64 }, (_, index) => FILES[index % 8] + (Math.floor(index / 8) + 1));
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {string} letter As in a FEN.
 * @returns {Side}
 */
export const sideOf = (letter) => (letter === letter.toUpperCase() ? "white" : "black");

/** @param {string} letter */
export const pieceImage = (letter) =>
  svg("use", { href: `#${ROLES[letter.toLowerCase()]}`, class: `piece ${sideOf(letter)}`, "data-piece": letter });

/**
 * @param {Frame} frame
 * @param {string} square
 */
export const pieceOn = ({ pieces }, square) => pieces[SQUARES.indexOf(square)];

export class Diagram {
  /** @type {Side} */
  bottom = "white";
  /** @type {Map<string, SVGUseElement>} By their squares. */
  pieces = new Map();
  #coordinates = svg("g", "coordinates");
  #under = svg("g");
  #men = svg("g");
  #over = svg("g");

  constructor() {
    const dark = SQUARES.filter((_, index) => (index + Math.floor(index / 8)) % 2 === 0);
    const d = dark.map((square) => `M${this.corner(square)}h${SIZE}v${SIZE}h${-SIZE}z`).join("");
    const squares = [
      svg("rect", { class: "light", width: 8 * SIZE, height: 8 * SIZE }),
      svg("path", { class: "dark", d }),
    ];
    this.element = svg(
      "svg",
      { class: "diagram", viewBox: `0 0 ${8 * SIZE} ${8 * SIZE}`, role: "img" },
      ...squares,
      this.#under,
      this.#coordinates,
      this.#men,
      this.#over,
    );
    this.face("white");
  }

  /** @param {string} square */
  corner(square) {
    const index = SQUARES.indexOf(square);
    const seen = this.bottom === "white" ? index : 63 - index;
    return [SIZE * (seen % 8), SIZE * (7 - Math.floor(seen / 8))];
  }

  /** @param {number[]} point */
  squareAt([x, y]) {
    const [column, row] = [Math.floor(x / SIZE), Math.floor(y / SIZE)];
    if (Math.min(column, row) < 0 || Math.max(column, row) > 7) return null;
    const seen = 8 * (7 - row) + column;
    return SQUARES[this.bottom === "white" ? seen : 63 - seen];
  }

  /** @param {Side} side */
  face(side) {
    this.bottom = side;
    const edge = Array.from({ length: 8 }, (_, index) => SIZE * index).flatMap((offset) => [
      svg("text", { x: offset + SIZE - 15, y: 8 * SIZE - 6 }, this.squareAt([offset, 0])?.[0]),
      svg("text", { x: 3, y: offset + 18 }, this.squareAt([0, offset])?.[1]),
    ]);
    fill(this.#coordinates, ...edge);
    this.pieces.forEach((piece, square) => this.put(piece, this.corner(square)));
  }

  /**
   * @param {SVGElement} piece
   * @param {number[]} corner
   */
  put(piece, [x, y]) {
    piece.style.transform = `translate(${x}px, ${y}px)`;
  }

  /** @param {SVGElement} piece It is drawn over the others from now on. */
  raise(piece) {
    if (piece.nextSibling) this.#men.append(piece);
  }

  /**
   * Each piece that is new to its square is the nearest like one that has left its own.
   * @param {string} letters
   * @param {boolean} slides
   */
  setPieces(letters, slides) {
    const left = [...this.pieces].filter(([square, piece]) => piece.dataset.piece !== letters[SQUARES.indexOf(square)]);
    for (const [square] of left) this.pieces.delete(square);
    const isAnimated = slides && !prefersStill.matches;
    SQUARES.forEach((square, index) => {
      if (letters[index] === "." || this.pieces.has(square)) return;
      const [x, y] = this.corner(square);
      const distance = (/** @type {string} */ from) => Math.hypot(this.corner(from)[0] - x, this.corner(from)[1] - y);
      const [nearest] = left
        .filter(([, piece]) => piece.dataset.piece === letters[index])
        .sort(([one], [other]) => distance(one) - distance(other));
      const piece = nearest ? left.splice(left.indexOf(nearest), 1)[0][1] : pieceImage(letters[index]);
      const transform = piece.style.transform;
      this.#men.append(piece);
      this.pieces.set(square, piece);
      piece.dataset.square = square;
      this.put(piece, [x, y]);
      if (nearest && isAnimated) piece.animate([{ transform }, { transform: piece.style.transform }], SLIDE);
    });
    for (const [, piece] of left) {
      delete piece.dataset.square;
      if (isAnimated) piece.animate([{ opacity: 1 }, { opacity: 0 }], SLIDE).onfinish = () => piece.remove();
      else piece.remove();
    }
  }

  /**
   * All but the pieces.
   * @param {Frame} frame
   * @param {Overlay} overlay
   */
  mark(frame, { marks = [], arrows = [], touches = [], badge }) {
    const last = frame.last ? [frame.last.from, frame.last.to].map((square) => ({ square, kind: "last" })) : [];
    const check = frame.check ? [{ square: frame.check, kind: "check" }] : [];
    fill(
      this.#under,
      ...last.map((mark) => this.#mark(mark)),
      ...touches.map((touch) => this.#glow(touch)),
      ...[...check, ...marks].map((mark) => this.#mark(mark)),
    );
    const figures = touches.map(({ square, probability }) => this.#tag(square, percent(probability), "touch"));
    fill(
      this.#over,
      ...arrows.map((arrow) => this.#arrow(arrow)),
      ...figures,
      badge && this.#tag(badge.square, badge.sign, `sign ${badge.kind}`),
    );
    this.element.setAttribute("aria-label", describe(frame));
  }

  /** @param {Mark} mark */
  #mark({ square, kind }) {
    const [x, y] = this.corner(square);
    const r = { target: 15, capture: 45, check: 44 }[kind];
    const common = { class: `mark ${kind}`, "data-square": square };
    return r
      ? svg("circle", { ...common, cx: x + SIZE / 2, cy: y + SIZE / 2, r })
      : svg("rect", { ...common, x, y, width: SIZE, height: SIZE });
  }

  /** @param {Touch} touch */
  #glow({ square, probability }) {
    const [x, y] = this.corner(square);
    const area = { x: x + 4, y: y + 4, width: SIZE - 8, height: SIZE - 8, rx: 12 };
    return svg("rect", {
      ...area,
      class: "glow",
      "data-square": square,
      fill: `hsl(28 100% ${92 - 32 * Math.sqrt(probability)}%)`,
    });
  }

  /**
   * A few letters at a square's top right.
   * @param {string} square
   * @param {string} text
   * @param {string} kind
   */
  #tag(square, text, kind) {
    const [x, y] = this.corner(square);
    const [width, height] = kind === "touch" ? [12 * text.length + 9, 23] : [36, 36];
    return svg(
      "g",
      { class: `tag ${kind}`, transform: `translate(${x + SIZE - width - 1} ${y + 1})` },
      svg("g", "", svg("rect", { width, height, rx: height / 2 }), svg("text", { x: width / 2, y: height / 2 }, text)),
    );
  }

  /** @param {Arrow} arrow */
  #arrow({ from, to, kind }) {
    const [[x, y], [toX, toY]] = [from, to].map((square) => this.corner(square).map((edge) => edge + SIZE / 2));
    const common = { class: `arrow ${kind}`, "data-move": from + to };
    if (from === to) return svg("circle", { ...common, cx: x, cy: y, r: 45 });
    const neck = Math.hypot(toX - x, toY - y) - 42;
    const degrees = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
    return svg("path", {
      ...common,
      d: `M26 -8H${neck}v-14l36 22l-36 22v-14H26a8 8 0 0 1 0-16z`,
      transform: `translate(${x} ${y}) rotate(${degrees})`,
    });
  }
}

/** @param {Frame} frame */
function describe({ pieces, turn }) {
  const men = (/** @type {Side} */ side) =>
    SQUARES.flatMap((square, index) =>
      pieces[index] !== "." && sideOf(pieces[index]) === side ? `${ROLES[pieces[index].toLowerCase()]} ${square}` : [],
    ).join(", ");
  return `${capital(turn)} to move. White: ${men("white")}. Black: ${men("black")}.`;
}

/**
 * A board that is only to be looked at.
 * @param {Frame} frame
 * @param {Side} bottom
 * @param {Overlay} overlay
 */
export function picture(frame, bottom, overlay = {}) {
  const diagram = new Diagram();
  diagram.face(bottom);
  diagram.setPieces(frame.pieces, false);
  diagram.mark(frame, overlay);
  return diagram.element;
}
