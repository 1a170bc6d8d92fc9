// The review page. It follows `board.js`.

/**
 * @typedef {{uci: string, evaluation: string, severity: ?string, frames: Frame[]}} Line
 * @typedef {{question: Prompt, answers: Line[], refutation: Line}} Retry
 * @typedef {{number: number, isWhite: boolean, san: string, sign: string, severity: ?string, remark: string,
 *   lesson: ?Retry}} Move
 * @typedef {{board: Board, evaluation: string, expectation: number, best: ?string, lastMove: ?Move,
 *   comment: string}} Position
 * @typedef {{white: string, black: string, details: string[], result: string, summary: string[],
 *   turningPoint: ?number, leftBook: ?number, positions: Position[]}} Game
 */

const GRAPH = { width: 600, height: 100 };

/** @type {Game[]} */
const games = JSON.parse(byId("data").textContent ?? "");
const chooser = /** @type {HTMLSelectElement} */ (byId("games"));
const view = { game: games[0], ply: 0 };

/** @param {Move} move */
const moveName = (move) => `${move.number}${move.isWhite ? "." : "..."} ${move.san}${move.sign}`;

/** The light area is White's expected share of the point. */
function drawGraph() {
  const graph = byId("graph");
  const { positions } = view.game;
  const { width, height } = GRAPH;
  const points = positions.map((position, ply) => [(width * ply) / Math.max(1, positions.length - 1), height * (1 - position.expectation)]);
  graph.replaceChildren();
  draw(graph, "polygon", { points: `0,${height} ${points.join(" ")} ${width},${height}`, fill: "#eef1f5" });
  draw(graph, "path", { d: `M0 ${height / 2}H${width}`, stroke: "#8a939e" });
  draw(graph, "path", { d: `M${points[view.ply][0]} 0V${height}`, stroke: "#3d85ee", "stroke-width": 3 });
  positions.forEach(({ lastMove }, ply) => {
    const [x, y] = points[ply];
    if (lastMove?.severity) draw(graph, "text", { x: Math.min(x, width - 10), y: Math.min(Math.max(y, 15), height - 4) }, lastMove.sign);
  });
}

function listMoves() {
  const list = byId("moves");
  list.replaceChildren();
  view.game.positions.forEach(({ lastMove: move }, ply) => {
    if (!move) return;
    if (move.isWhite || ply === 1) add(list, "span", `${move.number}.`);
    const button = addButton(list, [move.san + move.sign, () => show(ply)]);
    button.className = `${move.isWhite ? "white" : "black"} ${move.severity ?? (move.sign && "good")}`;
  });
}

/** Scrolls the list alone: on a phone, scrolling the page would hide the board. */
function markMove() {
  const list = byId("moves");
  list.querySelectorAll("button").forEach((button, index) => {
    const isCurrent = index + 1 === view.ply;
    button.setAttribute("aria-current", String(isCurrent));
    // The arrow keys go through the list, so Tab need not.
    button.tabIndex = isCurrent ? 0 : -1;
    if (isCurrent) list.scrollTop = button.offsetTop - list.clientHeight / 2;
  });
}

/** @param {number} wanted */
function show(wanted) {
  const last = view.game.positions.length - 1;
  const ply = (view.ply = Math.max(0, Math.min(last, wanted)));
  const { board, evaluation, best, lastMove: move, comment } = view.game.positions[ply];
  present({
    board,
    heading: move ? moveName(move) : "Start",
    tone: move?.severity ?? (move?.sign && "good"),
    remark: move?.remark,
    comment: comment.replace(/\[%[^\]]*\]/g, "").trim(),
    outlook: `For White: ${evaluation}.${best ? ` The best move now is ${best}.` : ""}`,
    actions: move?.lesson ? lessonActions(move, move.lesson) : [],
    previous: ply > 0 ? () => show(ply - 1) : undefined,
    next: ply < last ? () => show(ply + 1) : undefined,
  });
  drawGraph();
  markMove();
  keepPlace({ game: String(games.indexOf(view.game) + 1), ply: String(ply) });
}

/** @type {Action} */
const BACK = ["Back to the game", () => show(view.ply)];

/**
 * @param {Move} move
 * @param {Retry} lesson
 * @returns {Action[]}
 */
function lessonActions(move, lesson) {
  /** @type {Action[]} */
  const actions = [
    ["Retry", () => retry(move, lesson)],
    ["Better line", () => showLine("Better", `In place of ${moveName(move)}:`, lesson.answers[0], 0)],
  ];
  if (lesson.refutation.frames.length > 1) actions.push(["Refutation", () => showLine("Refutation", "Best play:", lesson.refutation, 1)]);
  return actions;
}

/**
 * @param {string} heading
 * @param {string} preface
 * @param {Line} line
 * @param {number} index
 */
function showLine(heading, preface, { frames, evaluation }, index) {
  const outlook = `For White, along this line: ${evaluation}.`;
  presentLine(frames, index, { heading, remark: `${preface} ${lineText(frames)}`, outlook, actions: [BACK], previous: BACK[1] });
}

/**
 * @param {Move} move
 * @param {Retry} lesson
 */
function retry(move, lesson, outlook = "") {
  const { question, answers, refutation } = lesson;
  /** @param {LegalMove} tried */
  const answer = ([san, uci]) => {
    const line = answers.find((known) => known.uci === uci);
    const verdict = line ? `is ${line.severity === "inaccuracy" ? "an" : "a"} ${line.severity}` : "was not searched as deeply as the best moves";
    if (line && !line.severity) showLine("Right", line === answers[0] ? "That is the best move:" : `That is about as good as ${answers[0].frames[0].name}:`, line, 0);
    else retry(move, lesson, `${san} ${uci === refutation.uci ? "is what was played" : verdict}. Try again.`);
  };
  present({
    board: question.board,
    heading: `${question.isWhite ? "White" : "Black"} to move`,
    remark: `Find a better move than ${moveName(move)}`,
    outlook,
    actions: [["Show the answer", () => showLine("Better", `In place of ${moveName(move)}:`, answers[0], 0)], BACK],
    asks: { moves: question.moves, answer },
    previous: BACK[1],
  });
}

/** After the last it starts again. Inaccuracies count only in a game with nothing worse. */
function nextMistake() {
  /** @param {string[]} severities */
  const plies = (...severities) =>
    view.game.positions.flatMap(({ lastMove }, ply) => (severities.includes(lastMove?.severity ?? "") ? [ply] : []));
  const found = [plies("mistake", "blunder"), plies("inaccuracy")].find((list) => list.length);
  if (found) show(found.find((ply) => ply > view.ply) ?? found[0]);
  else byId("remark").textContent = "This game has no mistake.";
}

/** @param {Game} game */
const gameTitle = (game) => `${game.white} – ${game.black}, ${game.result.replaceAll("1/2", "½")}`;

function summarise() {
  const { summary, positions, leftBook, turningPoint } = view.game;
  const box = byId("summary");
  box.replaceChildren();
  for (const sentence of summary) add(box, "p", sentence);
  for (const [label, ply] of Object.entries({ "Left the book": leftBook, "Turning point": turningPoint })) {
    const move = ply && positions[ply].lastMove;
    if (move) addButton(box, [`${label}: ${moveName(move)}`, () => show(ply)]);
  }
}

/**
 * @param {Game} game
 * @param {number} ply
 */
function openGame(game, ply) {
  view.game = game;
  chooser.selectedIndex = games.indexOf(game);
  document.title = byId("players").textContent = gameTitle(game);
  byId("details").textContent = game.details.join(" · ");
  summarise();
  listMoves();
  show(ply);
}

listen(
  { first: () => show(0), last: () => show(Infinity), mistake: nextMistake, back: BACK[1] },
  { Home: "first", End: "last", m: "mistake", Escape: "back" },
);
byId("graph").onclick = (event) => {
  const { left, width } = byId("graph").getBoundingClientRect();
  show(Math.round(((event.clientX - left) / width) * (view.game.positions.length - 1)));
};
chooser.append(...games.map((game, index) => new Option(`${index + 1}. ${gameTitle(game)}`)));
chooser.hidden = games.length === 1;
chooser.onchange = () => openGame(games[chooser.selectedIndex], 0);
const openPlace = () => openGame(games[placed("game") - 1] ?? games[0], placed("ply") || 0);
window.onhashchange = openPlace;
openPlace();
