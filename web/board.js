// What both pages share: the board, the panel beside it, and entering a move. A page's own script follows this one.

/**
 * Squares are numbered from 0 for a1 to 63 for h8.
 * @typedef {{from: number, to: number}} Arrow
 * @typedef {{square: number, opacity: number, percent: ?number}} Heat
 * @typedef {{pieces: string, heat: Heat[], arrow: ?Arrow, last: ?Arrow}} Board
 * @typedef {{name: string, board: Board}} Frame
 * @typedef {[san: string, uci: string, castling: string]} LegalMove
 * @typedef {{board: Board, isWhite: boolean, moves: LegalMove[]}} Prompt
 * @typedef {[label: string, act: () => void]} Action
 */

/**
 * All that is shown of one position. It is replaced as a whole, so that its parts cannot disagree.
 * @typedef {object} Scene
 * @property {Board} board
 * @property {string} heading
 * @property {string} [tone] The heading's class.
 * @property {string} [remark]
 * @property {string} [comment]
 * @property {string} [outlook]
 * @property {Action[]} [actions]
 * @property {{moves: LegalMove[], answer: (move: LegalMove) => void}} [asks] Set if the reader is to move.
 * @property {() => void} [previous]
 * @property {() => void} [next]
 */

/** @type {Record<string, string>} */
const ROLES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };
const SIDE = 100;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const typed = /** @type {HTMLInputElement} */ (byId("typed"));

/** @type {{scene: ?Scene, isFlipped: boolean, picked: ?number}} */
const stage = { scene: null, isFlipped: false, picked: null };

/**
 * @param {Element} parent
 * @param {string} name
 */
function add(parent, name, text = "") {
  const element = parent.appendChild(document.createElement(name));
  element.textContent = text;
  return element;
}

/**
 * @param {Element} parent
 * @param {Action} action
 */
function addButton(parent, [label, act]) {
  const button = add(parent, "button", label);
  button.onclick = act;
  return button;
}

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
const squareName = (square) => "abcdefgh"[square % 8] + (Math.floor(square / 8) + 1);

/** @param {number} square */
function corner(square) {
  const seen = stage.isFlipped ? 63 - square : square;
  return { x: SIDE * (seen % 8), y: SIDE * (7 - Math.floor(seen / 8)) };
}

/**
 * The legal moves from one square, or between two.
 * @param {...number} squares
 */
function movesAlong(...squares) {
  const start = squares.map(squareName).join("");
  const moves = stage.scene?.asks?.moves ?? [];
  const plain = moves.filter(([, uci]) => uci.startsWith(start));
  return plain.length ? plain : moves.filter(([, , castling]) => castling.startsWith(start));
}

function drawBoard() {
  if (!stage.scene) return;
  const shown = stage.scene.board;
  const board = byId("board");
  /** @type {string[]} */
  const spoken = [];
  board.replaceChildren();
  [...shown.pieces].forEach((letter, square) => {
    const { x, y } = corner(square);
    const area = { x, y, width: SIDE, height: SIDE };
    const rim = { x: x + 3, y: y + 3, width: SIDE - 6, height: SIDE - 6 };
    const [file, rank] = [square % 8, Math.floor(square / 8)];
    const heat = shown.heat.find((hot) => hot.square === square);
    const [role, colour] = [ROLES[letter.toLowerCase()], letter in ROLES ? "black" : "white"];
    draw(board, "rect", { ...area, class: (file + rank) % 2 ? "light" : "dark" });
    if (heat) draw(board, "rect", { ...area, class: "heat", opacity: heat.opacity / 100 });
    if (shown.last?.from === square || shown.last?.to === square) draw(board, "rect", { ...rim, class: "moved" });
    if (stage.picked === square) draw(board, "rect", { ...rim, class: "picked" });
    if (role) draw(board, "use", { x, y, href: `#${role}`, class: colour, "data-square": squareName(square) });
    if (role) spoken.push(`${colour} ${role} ${squareName(square)}`);
    if (stage.picked !== null && movesAlong(stage.picked, square).length) {
      draw(board, "circle", { cx: x + SIDE / 2, cy: y + SIDE / 2, r: 14, class: "target" });
    }
    if (heat?.percent) draw(board, "text", { x: x + 3, y: y + 19, "font-weight": "bold" }, `${heat.percent}%`);
    if (y === 7 * SIDE) draw(board, "text", { x: x + 85, y: y + 95 }, "abcdefgh"[file]);
    if (x === 0) draw(board, "text", { x: 3, y: y + 95 }, String(rank + 1));
  });
  if (shown.arrow) drawArrow(board, shown.arrow);
  byId("frame").setAttribute("aria-label", `Board: ${spoken.join(", ")}`);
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
    "data-move": squareName(arrow.from) + squareName(arrow.to),
  });
}

/** @param {Scene} scene */
function present(scene) {
  const hadFocus = byId("panel").contains(document.activeElement);
  const wasTyping = document.activeElement === typed;
  Object.assign(stage, { scene, picked: null });
  byId("heading").textContent = scene.heading;
  byId("heading").className = scene.tone ?? "";
  for (const part of /** @type {const} */ (["remark", "comment", "outlook"])) byId(part).textContent = scene[part] ?? "";
  byId("actions").replaceChildren();
  const buttons = (scene.actions ?? []).map((action) => addButton(byId("actions"), action));
  byId("entry").hidden = !scene.asks;
  byId("frame").classList.toggle("asking", Boolean(scene.asks));
  // A disabled button would drop the keyboard's place.
  byId("previous").setAttribute("aria-disabled", String(!scene.previous));
  byId("next").setAttribute("aria-disabled", String(!scene.next));
  typed.value = "";
  drawBoard();
  if (hadFocus && !(wasTyping && scene.asks)) (buttons[0] ?? byId("next")).focus({ preventScroll: true });
}

/**
 * Shows one of a line's positions, from which the others can be reached.
 * @param {Frame[]} frames
 * @param {number} index
 * @param {Omit<Scene, "board">} scene Its `previous` is what comes before the line.
 */
function presentLine(frames, index, scene) {
  /** @param {number} other */
  const step = (other) => (other in frames ? () => presentLine(frames, other, scene) : undefined);
  const heading = `${scene.heading}: ${frames[index].name}`;
  present({ ...scene, board: frames[index].board, heading, previous: step(index - 1) ?? scene.previous, next: step(index + 1) });
}

/**
 * `12. Nf3 Nc6 13. Bb5`
 * @param {Frame[]} frames
 */
const lineText = (frames) => frames.map(({ name }, ply) => (ply ? name.replace(/^\d+\.\.\. /, "") : name)).join(" ");

/** @param {LegalMove[]} moves More than one are a pawn's promotions. */
function submit(moves) {
  const { scene } = stage;
  if (!scene?.asks) return;
  const { answer } = scene.asks;
  if (moves.length === 1) return answer(moves[0]);
  present({ ...scene, outlook: "Choose the new piece.", actions: moves.map((move) => [move[0], () => answer(move)]) });
}

/** A piece is moved by two taps, or by one drag. */
function listenToBoard() {
  const frame = byId("frame");
  /** @param {PointerEvent} event */
  const touch = (event) => {
    const { left, top, width } = frame.getBoundingClientRect();
    const [column, row] = [event.clientX - left, event.clientY - top].map((offset) => Math.floor((8 * offset) / width));
    if (!stage.scene?.asks || [column, row].some((line) => line < 0 || line > 7)) return;
    const square = stage.isFlipped ? 8 * row + 7 - column : 8 * (7 - row) + column;
    const moves = stage.picked === null || stage.picked === square ? [] : movesAlong(stage.picked, square);
    if (moves.length) return submit(moves);
    if (event.type !== "pointerdown") return;
    stage.picked = movesAlong(square).length ? square : null;
    drawBoard();
  };
  frame.onpointerdown = frame.onpointerup = touch;
  byId("entry").onsubmit = (event) => {
    event.preventDefault();
    /** @param {string} text */
    const bare = (text) => text.replaceAll("0", "O").replace(/[\s+#x=!?-]/g, "");
    const moves = stage.scene?.asks?.moves ?? [];
    /** @param {(text: string) => string} spell */
    const fitting = (spell) => moves.filter((move) => move.some((text) => text && spell(text) === spell(typed.value)));
    const found = [fitting(bare), fitting((text) => bare(text).toLowerCase())].find((list) => list.length === 1);
    if (found) submit(found);
    else byId("outlook").textContent = `"${typed.value}" is not a legal move here.`;
  };
}

/**
 * Gives the buttons with these ids their work, and the keys theirs.
 * @param {Record<string, () => void>} own
 * @param {Record<string, string>} keys
 */
function listen(own, keys) {
  /** @type {Record<string, () => void>} */
  const steps = {
    previous: () => stage.scene?.previous?.(),
    next: () => stage.scene?.next?.(),
    flip: () => {
      stage.isFlipped = !stage.isFlipped;
      drawBoard();
    },
    ...own,
  };
  const names = new Map(Object.entries({ ArrowLeft: "previous", ArrowRight: "next", f: "flip", ...keys }));
  for (const [id, step] of Object.entries(steps)) document.getElementById(id)?.addEventListener("click", step);
  document.onkeydown = (event) => {
    const isTyping = event.target instanceof HTMLInputElement && event.key !== "Escape";
    const name = names.get(event.key);
    if (!name || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    steps[name]();
  };
  listenToBoard();
}

/**
 * Keeps where the reader is in the page's address, so that a reload or a link comes back to it.
 * @param {Record<string, string>} place
 */
const keepPlace = (place) => history.replaceState(null, "", `#${new URLSearchParams(place)}`);

/** @param {string} name */
const placed = (name) => Number.parseInt(new URLSearchParams(location.hash.slice(1)).get(name) ?? "", 10);
