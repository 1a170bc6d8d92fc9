// Small pieces of wording. Whatever is said about chess comes from the engine.

/** @import { Game, Move, Severity, Side } from "./types.js" */

/** @type {Record<Severity, string>} */
export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @type {Record<string, string>} */
export const ROLES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

/** @type {[value: string, text: string][]} */
export const SIDES = [
  ["white", "White"],
  ["black", "Black"],
];

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text If it starts with a move or a file's name, that keeps its case. */
export const sentence = (text) => (/^[a-z]+[ ,:]/.test(text) ? capital(text) : text) + (/[.?!]$/.test(text) ? "" : ".");

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/**
 * @param {number} count
 * @param {string} one
 */
export const counted = (count, one, several = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : several}`;

/**
 * @param {Side} side
 * @returns {Side}
 */
export const other = (side) => (side === "white" ? "black" : "white");

/**
 * `12... Nf6`. Within a line, only White's moves have their numbers.
 * @param {Move} move
 */
export function numbered({ ply, san }, isWithinLine = false) {
  const number = Math.floor(ply / 2) + 1;
  if (ply % 2 === 0) return `${number}. ${san}`;
  return isWithinLine ? san : `${number}... ${san}`;
}

/** @param {number} seconds */
export function clockTime(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/**
 * The tags that set up a game's start.
 * @param {Game} game
 */
export const setUpTags = ({ fen, chess960 }) =>
  `${chess960 ? '[Variant "Chess960"]\n' : ""}${fen ? `[FEN "${fen}"]\n` : ""}`;

/** The name under which the user's games against the engine are kept. */
export const PRACTICE_NAME = "Human";
