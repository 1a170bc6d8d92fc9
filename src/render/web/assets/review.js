/**
 * Squares are numbered from 0 for a1 to 63 for h8.
 * @typedef {{from: number, to: number}} Arrow
 * @typedef {{square: number, opacity: number, percent: ?number}} Heat
 * @typedef {{pieces: string, heat: Heat[], arrow: ?Arrow, last: ?Arrow}} Board
 * @typedef {{number: number, isWhite: boolean, san: string, severity: ?string, remark: string}} Move
 * @typedef {{board: Board, evaluation: string, expectation: number, best: ?string, lastMove: ?Move,
 *   comment: string}} Position
 * @typedef {{white: string, black: string, details: string[], result: string, positions: Position[]}} Game
 */

/** @type {Record<string, string>} */
const ROLES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
const SIDE = 100;
const GRAPH = { width: 600, height: 130 };

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Game[]} */
const games = JSON.parse(byId("data").textContent ?? "");
const view = { game: games[0], ply: 0, isFlipped: false };

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function draw(parent, name, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) shape.setAttribute(attribute, String(value));
  shape.textContent = text;
  parent.append(shape);
}

/** @param {number} square */
function corner(square) {
  const seen = view.isFlipped ? 63 - square : square;
  return { x: SIDE * (seen % 8), y: SIDE * (7 - Math.floor(seen / 8)) };
}

/** @param {Board} shown */
function drawBoard(shown) {
  const board = byId("board");
  board.replaceChildren();
  [...shown.pieces].forEach((letter, square) => {
    const { x, y } = corner(square);
    const area = { x, y, width: SIDE, height: SIDE };
    const [file, rank] = [square % 8, Math.floor(square / 8)];
    const heat = shown.heat.find((hot) => hot.square === square);
    draw(board, "rect", { ...area, class: (file + rank) % 2 ? "light" : "dark" });
    if (heat) draw(board, "rect", { ...area, class: "heat", opacity: heat.opacity / 100 });
    if (shown.last?.from === square || shown.last?.to === square) {
      draw(board, "rect", { x: x + 3, y: y + 3, width: SIDE - 6, height: SIDE - 6, class: "moved" });
    }
    const role = ROLES[letter.toLowerCase()];
    if (role) draw(board, "use", { x, y, href: `#${role}`, class: letter in ROLES ? "black" : "white" });
    if (heat?.percent) draw(board, "text", { x: x + 3, y: y + 17, "font-weight": "bold" }, `${heat.percent}%`);
    if (y === 7 * SIDE) draw(board, "text", { x: x + 86, y: y + 95 }, "abcdefgh"[file]);
    if (x === 0) draw(board, "text", { x: 3, y: y + 95 }, String(rank + 1));
  });
  if (shown.arrow) drawArrow(board, shown.arrow);
}

/**
 * @param {Element} board
 * @param {Arrow} arrow
 */
function drawArrow(board, arrow) {
  const [from, to] = [corner(arrow.from), corner(arrow.to)];
  const [right, down] = [to.x - from.x, to.y - from.y];
  const degrees = (Math.atan2(down, right) * 180) / Math.PI;
  draw(board, "path", {
    class: "arrow",
    d: `M24 -9H${Math.max(24, Math.hypot(right, down) - 42)}v-16l42 25l-42 25v-16H24z`,
    transform: `translate(${from.x + SIDE / 2} ${from.y + SIDE / 2}) rotate(${degrees})`,
  });
}

/** The light area is White's expected share of the point. */
function drawGraph() {
  const graph = byId("graph");
  const { positions } = view.game;
  const { width, height } = GRAPH;
  const points = positions.map((position, ply) => [(width * ply) / Math.max(1, positions.length - 1), height * (1 - position.expectation)]);
  graph.replaceChildren();
  draw(graph, "polygon", { points: `0,${height} ${points.join(" ")} ${width},${height}`, fill: "#eef1f5" });
  draw(graph, "path", { d: `M0 ${height / 2}H${width}`, stroke: "#8a939e" });
  draw(graph, "path", { d: `M${points[view.ply][0]} 0V${height}`, stroke: "#2f6fd0", "stroke-width": 3 });
  positions.forEach(({ lastMove }, ply) => {
    const [cx, cy] = points[ply];
    if (lastMove?.severity) draw(graph, "circle", { cx, cy, r: 5, class: lastMove.severity });
  });
}

function listMoves() {
  const list = byId("moves");
  list.replaceChildren();
  view.game.positions.forEach(({ lastMove: move }, ply) => {
    if (!move) return;
    if (move.isWhite || ply === 1) list.appendChild(document.createElement("span")).textContent = `${move.number}.`;
    const button = list.appendChild(document.createElement("button"));
    button.textContent = move.san;
    button.className = `${move.isWhite ? "white" : "black"} ${move.severity ?? ""}`;
    button.onclick = () => show(ply);
  });
}

/** Scrolls the list alone: on a phone, scrolling the page would hide the board. */
function markMove() {
  const list = byId("moves");
  list.querySelectorAll("button").forEach((button, index) => {
    const isCurrent = index + 1 === view.ply;
    button.setAttribute("aria-current", String(isCurrent));
    if (isCurrent) list.scrollTop = button.offsetTop - list.clientHeight / 2;
  });
}

/** @param {number} ply */
function show(ply) {
  const last = view.game.positions.length - 1;
  view.ply = Math.max(0, Math.min(last, ply));
  const position = view.game.positions[view.ply];
  const move = position.lastMove;
  byId("move").textContent = move ? `${move.number}${move.isWhite ? "." : "..."} ${move.san}` : "Start";
  byId("move").className = move?.severity ?? "";
  byId("remark").textContent = move?.remark ?? "";
  byId("comment").textContent = position.comment.replace(/\[%[^\]]*\]/g, "");
  const advice = position.best ? ` The engine would now play ${position.best}.` : "";
  byId("outlook").textContent = `Evaluation for White: ${position.evaluation}.${advice}`;
  for (const id of ["first", "previous"]) byId(id).toggleAttribute("disabled", view.ply === 0);
  for (const id of ["next", "last"]) byId(id).toggleAttribute("disabled", view.ply === last);
  drawBoard(position.board);
  drawGraph();
  markMove();
}

/** @param {Game} game */
const title = (game) => `${game.white} – ${game.black}, ${game.result.replaceAll("1/2", "½")}`;

/** @param {Game} game */
function open(game) {
  view.game = game;
  document.title = byId("players").textContent = title(game);
  byId("details").textContent = game.details.join(" · ");
  listMoves();
  show(0);
}

/** @type {Record<string, () => void>} */
const STEPS = {
  first: () => show(0),
  previous: () => show(view.ply - 1),
  next: () => show(view.ply + 1),
  last: () => show(Infinity),
  flip: () => {
    view.isFlipped = !view.isFlipped;
    show(view.ply);
  },
};
/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last", f: "flip" };

for (const [id, step] of Object.entries(STEPS)) byId(id).onclick = step;
document.onkeydown = (event) => {
  if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  STEPS[KEYS[event.key]]();
};
byId("graph").onclick = (event) => {
  const { left, width } = byId("graph").getBoundingClientRect();
  show(Math.round(((event.clientX - left) / width) * (view.game.positions.length - 1)));
};

const chooser = /** @type {HTMLSelectElement} */ (byId("games"));
chooser.append(...games.map((game, index) => new Option(`${index + 1}. ${title(game)}`)));
chooser.hidden = games.length === 1;
chooser.onchange = () => open(games[chooser.selectedIndex]);
open(games[0]);
