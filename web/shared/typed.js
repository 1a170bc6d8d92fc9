// Reading a move that was typed.

import { Failure } from "./notices.js";

/** @import { Engine, Game, LegalMove } from "./types.js" */

/**
 * The engine's reader takes every notation. Without an engine, the text is held against each way of spelling the `moves`.
 * @param {Engine | null} engine
 * @param {Game} game
 * @param {LegalMove[]} moves
 * @param {string} text
 */
export async function readMove(engine, game, moves, text) {
  const read = await engine?.ask("position", { game: { ...game, moves: [...game.moves, text] } });
  const move = read?.last ?? spelt(moves, text);
  if (!move) throw new Failure(`no one legal move fits "${text}"`);
  return move;
}

/** @param {string} text */
const bare = (text) =>
  text
    .replace(/^\d+\s*[.…]+\s*/, "")
    .replace(/[\sx:=+#!?-]|e\.p\./g, "")
    .replaceAll("0", "O");

/**
 * @param {LegalMove[]} moves
 * @param {string} text
 */
function spelt(moves, text) {
  /** @param {(text: string) => string} fold */
  const fitting = (fold) =>
    moves.filter((move) => spellings(move).some((spelling) => fold(spelling) === fold(bare(text))));
  // Case decides only between a bishop and a pawn of the b-file.
  return [fitting(String), fitting((spelling) => spelling.toLowerCase())].find((found) => found.length === 1)?.[0];
}

/** @param {LegalMove} move */
function spellings({ san, uci, numeric, from, to }) {
  const [letter = ""] = san.match(/^[KQRBN]/) ?? [];
  const becomes = uci.slice(4).toUpperCase();
  return [bare(san), uci, numeric, ...[from, from[0], from[1]].map((origin) => letter + origin + to + becomes)];
}
