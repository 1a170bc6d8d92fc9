// What the board and the comment show at each place in a review.

import { el } from "../shared/dom.js";
import { lineOfMoves } from "../shared/moves.js";
import { SIGNS, capital, numbered, percent } from "../shared/words.js";

/**
 * @import { Overlay } from "../board/diagram.js"
 * @import { Child } from "../shared/dom.js"
 * @import { Evaluation, Frame, Lesson, Verdict } from "../shared/types.js"
 * @import { Line, Walk } from "./walk.js"
 * @typedef {{board: {frame: Frame} & Overlay, heading: string, tone: string | null, parts: Child[],
 *   evaluation: Evaluation | null}} Scene
 */

/** A piece that fewer would move is not marked. */
const LEAST_MARKED = 0.15;

/**
 * @param {Walk} walk
 * @param {(index: number) => unknown} onPick It is told of a click on a move of a line.
 * @returns {Scene}
 */
export function scene(walk, onPick) {
  if (walk.line) return inLine(walk, walk.line, onPick);
  return walk.lesson ? atMistake(walk, walk.lesson) : inGame(walk);
}

/** @param {Verdict} verdict */
const named = ({ move, severity }) => numbered(move) + (severity ? SIGNS[severity] : "");

/** @param {string | null | false} text */
const aside = (text) => text && el("p", "muted", text);

/**
 * @param {Walk} walk
 * @returns {Scene}
 */
function inGame(walk) {
  const { review, ply } = walk;
  const frame = review.positions[ply];
  const { last, sign, severity, remark, comment, evaluation } = frame;
  const isSecret = walk.isVeiledAt(ply + 1) || walk.isPending(ply + 1);
  const [best, touches] = isSecret
    ? [null, []]
    : [frame.best, frame.touches.filter(({ probability }) => probability >= LEAST_MARKED)];
  const tone = severity ?? (sign ? "good" : null);
  const board = {
    frame,
    touches,
    arrows: best ? [{ ...best, kind: "engine" }] : [],
    badge: last && tone ? { square: last.to, sign, kind: tone } : null,
  };
  if (!last) {
    const parts = [
      [review.opening, ...review.details].filter(Boolean).join(" · "),
      aside(comment || "Step through the game, or go to your next mistake."),
    ];
    return {
      board,
      heading: `${review.names.white} – ${review.names.black}, ${review.result}`,
      tone,
      parts,
      evaluation,
    };
  }
  const wasBest = review.positions[ply - 1].best?.uci === last.uci;
  const plain = walk.isPending(ply)
    ? "The review has not got here yet."
    : evaluation && (wasBest ? "The engine's move too." : "A sound move.");
  const [touch] = touches;
  const outlook =
    best &&
    `Now the engine plays ${best.san}${touch ? `, and ${percent(touch.probability)} of people touch the ${touch.role} on ${touch.square}` : ""}.`;
  const ending = ply + 1 === review.positions.length && review.result !== "*" && `The game ended ${review.result}.`;
  return {
    board,
    heading: numbered(last) + sign,
    tone,
    parts: [remark || plain, comment && `“${comment}”`, aside(ending || outlook)],
    evaluation,
  };
}

/**
 * @param {Walk} walk
 * @param {Lesson} lesson
 * @returns {Scene}
 */
function atMistake(walk, { position, played, better }) {
  const { review, ply, isBefore, isVeiled } = walk;
  const [frame, severity] = [review.positions[ply], played.severity ?? "inaccuracy"];
  const arrows = [{ ...played.move, kind: severity }, ...(isVeiled ? [] : [{ ...better.move, kind: "better" }])];
  const board = isBefore
    ? { frame: position, arrows }
    : { frame, badge: { square: played.move.to, sign: SIGNS[severity], kind: severity } };
  const task = isBefore ? `Find a better move for ${capital(position.turn)}.` : "Step back to find a better move.";
  const parts = isVeiled
    ? [`${capital(severity)}: ${played.veiled}`, el("p", "task", task)]
    : walk.isVeiledAt(ply + 1)
      ? [`${capital(severity)}. Better was ${better.move.san}.`, el("p", "task", "Step on, and find how to answer it.")]
      : [frame.remark || played.remark, frame.comment && `“${frame.comment}”`];
  return {
    board,
    heading: named(played),
    tone: severity,
    parts,
    evaluation: isBefore ? better.evaluation : (frame.evaluation ?? played.evaluation),
  };
}

/**
 * @param {Walk} walk
 * @param {Line} line
 * @param {(index: number) => unknown} onPick
 * @returns {Scene}
 */
function inLine({ isVeiled }, { kind, verdict, frames, index, isSolution }, onPick) {
  const [frame, next] = [frames[index], frames[index + 1]?.last];
  const tone = verdict.severity ?? (verdict.missesMate ? null : "good");
  const badge =
    frame === verdict.line[0] && tone
      ? { square: verdict.move.to, sign: verdict.severity ? SIGNS[verdict.severity] : "✓", kind: tone }
      : null;
  const title = { better: "Better", played: "Played", try: isSolution ? "Well found" : "Your try" }[kind];
  return {
    board: { frame, badge, arrows: next ? [{ ...next, kind: "engine" }] : [] },
    heading: `${title}: ${named(verdict)}`,
    tone,
    parts: [isVeiled ? verdict.veiled : verdict.remark, lineOfMoves(frames, index, onPick)],
    evaluation: verdict.evaluation,
  };
}
