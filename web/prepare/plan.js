// A plan for one colour: what to play, where they go wrong, and what they play.

import { picture } from "../board/diagram.js";
import { bar } from "../shared/charts.js";
import { button, card, el, fill } from "../shared/dom.js";
import { icon } from "../shared/icons.js";
import { lineOfMoves } from "../shared/moves.js";
import { capital, numbered, other, percent } from "../shared/words.js";

/**
 * @import { Finding, Frame, PreparedSide, Side, TreeRow } from "../shared/types.js"
 * @typedef {((moves: string) => string) | null} Analysis The address at which to analyse some moves, if there is an engine.
 */

/** So many plies of the tree are open at first. */
const OPEN_PLIES = 2;

/**
 * @param {PreparedSide} prepared
 * @param {Analysis} analysis
 */
export function planView(prepared, analysis) {
  const { side, weakSpots, dangers, noWeakSpot, tree } = prepared;
  /** @type {(findings: Finding[], figure: string, otherwise: string | null) => (Element | null | string)[]} */
  const list = (findings, figure, otherwise) =>
    findings.length ? findings.map((own) => findingView(own, side, figure, analysis)) : [el("p", "muted", otherwise)];
  const main = [
    card(
      `What to play as ${capital(side)}`,
      el("p", "muted", `${prepared.basis} ${prepared.coverage}`),
      ...list(prepared.lines, "They go along", null),
    ),
    (weakSpots.length > 0 || noWeakSpot) &&
      card("Where they go wrong", ...list(weakSpots, "They go wrong", noWeakSpot)),
    dangers && card("Your own habits", ...list(dangers, "It comes to this", prepared.noDanger)),
  ];
  const played = tree.length > 0 && card(`What they play as ${capital(other(side))}`, treeView(tree));
  return el("div", "overview plan", el("div", "column", ...main), el("div", "column", played));
}

/**
 * A small board that steps through its moves.
 * @param {Finding} finding
 * @param {Side} side
 * @param {string} figure
 * @param {Analysis} analysis
 */
function findingView({ opening, frames, wrong, right, share, sentences }, side, figure, analysis) {
  const [board, lines] = [el("div"), el("div", "lines")];
  const end = frames.length - 1;
  let [sequel, index] = [wrong.length ? wrong : right, end];
  /** @type {(place: number, line?: Frame[]) => void} */
  const show = (place, line = sequel) => {
    [sequel, index] = [line, Math.max(0, Math.min(end + line.length, place))];
    const next = index === end && sequel[0]?.last;
    const arrows = next ? [{ ...next, kind: sequel === wrong ? "people" : "engine" }] : [];
    fill(board, picture([...frames, ...sequel][index], side, { arrows }));
    const further = (/** @type {string} */ label, /** @type {Frame[]} */ own) =>
      own.length > 0 &&
      el(
        "div",
        "sequel",
        el("span", "muted", label),
        lineOfMoves(own, own === sequel ? index - end - 1 : -1, (ply) => show(end + 1 + ply, own)),
      );
    fill(
      lines,
      lineOfMoves(frames.slice(1), index - 1, (ply) => show(ply + 1)),
      further("Likely", wrong),
      further("Best", right),
    );
  };
  show(end);
  const moves = frames.flatMap(({ last }) => last?.uci ?? []).join(" ");
  const steps = el(
    "div",
    "steps",
    button(icon("previous"), () => show(index - 1), { class: "plain", "aria-label": "Previous move" }),
    button(icon("next"), () => show(index + 1), { class: "plain", "aria-label": "Next move" }),
    analysis && el("a", { class: "small", href: analysis(moves) }, "Analyse"),
  );
  return el(
    "article",
    "finding",
    el("div", "", board, steps),
    el(
      "div",
      "",
      el("h3", "", opening ?? (end ? "" : "The first move")),
      lines,
      share !== null && el("div", "compared", el("span", "", figure), bar(share, percent(share))),
      ...sentences.map((text) => el("p", "", text)),
    ),
  );
}

/** @param {TreeRow[]} rows Each comes before those that follow it. */
function treeView(rows) {
  const heads = ["Move", "Games, latest", "They score", "Next time"].map((text) => el("span", "", text));
  const root = el("div", "tree", el("div", "branch muted", ...heads));
  /** @type {Element[]} The latest at each ply. */
  const parents = [root];
  rows.forEach(({ move, games, won, drawn, lost, latest, chance }, place) => {
    const [known, isLast] = [won + drawn + lost, (rows[place + 1]?.move.ply ?? 0) <= move.ply];
    const name = el("span", chance === null ? "muted" : "theirs", numbered(move));
    name.style.paddingLeft = `${7 * Math.min(move.ply, 8)}px`;
    const cells = [
      name,
      el("span", "", String(games), el("span", "muted date", latest)),
      known ? bar((won + drawn / 2) / known, percent((won + drawn / 2) / known), "plain-bar") : el("span"),
      el("span", "", chance === null ? "" : percent(chance)),
    ];
    const attributes = { class: "branch", title: `${won} won, ${drawn} drawn and ${lost} lost` };
    const row = isLast
      ? el("div", attributes, ...cells)
      : el("details", { open: move.ply < OPEN_PLIES }, el("summary", attributes, ...cells));
    parents[move.ply].append(row);
    parents[move.ply + 1] = row;
  });
  return root;
}
