// The report page. It follows `board.js`.

/**
 * @typedef {{text: string, isWhite: boolean, played: Frame[], better: Frame[]}} Example
 * @typedef {{text?: string, table?: string[][], example?: Example}} Block
 * @typedef {{id: string, task: string, answer: string, steps: [Prompt, string][], solution: Frame[]}} Drill
 * @typedef {{title: string, sections: {title: string, blocks: Block[]}[], drills: Drill[]}} Study
 */

/** @type {Study} */
const study = JSON.parse(byId("data").textContent ?? "");
const { drills } = study;
let current = 0;

const MARKS = new Map([["solved", "✓"], ["missed", "✗"]]);

/** A browser may refuse storage, and progress then lasts only as long as the page. */
const progress = {
  /** @type {Map<string, string>} */
  unsaved: new Map(),
  /** @param {Drill} drill */
  of({ id }) {
    try {
      return this.unsaved.get(id) ?? localStorage.getItem(`touchmove-drill-${id}`) ?? "";
    } catch {
      return "";
    }
  },
  /**
   * @param {Drill} drill
   * @param {string} state
   */
  set({ id }, state) {
    try {
      localStorage.setItem(`touchmove-drill-${id}`, state);
    } catch {
      this.unsaved.set(id, state);
    }
    markDrills();
  },
  /**
   * Going over a solved drill again costs nothing.
   * @param {Drill} drill
   */
  miss(drill) {
    if (this.of(drill) !== "solved") this.set(drill, "missed");
  },
};

function markDrills() {
  const solved = drills.filter((drill) => progress.of(drill) === "solved").length;
  byId("progress").textContent = drills.length
    ? `Your own missed chances, the easiest first. Solved without a slip: ${solved} of ${drills.length}.`
    : "None of your mistakes had one clear answer.";
  byId("drills").querySelectorAll("button").forEach((button, index) => {
    const state = progress.of(drills[index]);
    button.textContent = `${index + 1} ${MARKS.get(state) ?? ""}`;
    button.setAttribute("aria-label", `Drill ${index + 1} ${state}`);
    button.setAttribute("aria-current", String(index === current));
  });
}

/**
 * @param {number} index
 * @param {boolean} isFresh Whether the answer has not just been shown.
 */
function openDrill(index, isFresh = true) {
  current = index;
  stage.isFlipped = !drills[index].steps[0][0].isWhite;
  keepPlace({ drill: String(index + 1) });
  markDrills();
  ask(0, isFresh, "");
}

/**
 * @param {number} step
 * @param {boolean} isClean Whether every move so far was right at the first try.
 * @param {string} outlook
 */
function ask(step, isClean, outlook) {
  const drill = drills[current];
  const [question, wanted] = drill.steps[step];
  /** @param {LegalMove} tried */
  const answer = ([san, uci]) => {
    if (uci !== wanted) {
      progress.miss(drill);
      ask(step, false, `${san} is not it. Try again.`);
    } else if (step + 1 < drill.steps.length) {
      ask(step + 1, isClean, `Right. The reply is ${drill.solution[2 * step + 1].name}. Go on.`);
    } else {
      conclude(isClean, "Solved", drill.solution.length - 1);
    }
  };
  present({
    board: question.board,
    heading: `Drill ${current + 1} of ${drills.length}`,
    remark: drill.task,
    outlook,
    actions: [["Show the answer", () => conclude(false, "Answer", 2 * step)]],
    asks: { moves: question.moves, answer },
  });
}

/**
 * @param {boolean} isSolved
 * @param {string} heading
 * @param {number} index
 */
function conclude(isSolved, heading, index) {
  const drill = drills[current];
  if (isSolved) progress.set(drill, "solved");
  else progress.miss(drill);
  /** @type {Action[]} */
  const actions = [["Go on", nextDrill], ["Try it again", () => openDrill(current, false)]];
  presentLine(drill.solution, index, { heading, remark: drill.answer, outlook: lineText(drill.solution), actions });
}

/**
 * The first drill from this one on that is not solved yet, going round.
 * @param {number} first
 */
function unsolvedFrom(first) {
  const order = drills.map((_, offset) => (first + offset) % drills.length);
  return order.find((index) => progress.of(drills[index]) !== "solved") ?? order[0];
}

function nextDrill() {
  if (drills.length) openDrill(unsolvedFrom(current + 1));
}

/**
 * @param {Example} example
 * @param {boolean} isBetter
 */
function showExample(example, isBetter) {
  const frames = isBetter ? example.better : example.played;
  stage.isFlipped = !example.isWhite;
  presentLine(frames, 0, {
    heading: isBetter ? "Better" : "Your move, and best play after it",
    remark: example.text,
    outlook: lineText(frames),
    actions: [[isBetter ? "Your move" : "Better line", () => showExample(example, !isBetter)]],
  });
}

/**
 * The lists may be a long way below the board.
 * @param {() => void} act
 */
const atTheBoard = (act) => () => {
  act();
  scrollTo(0, 0);
  byId("actions").querySelector("button")?.focus({ preventScroll: true });
};

/**
 * @param {Element} section
 * @param {Block} block
 */
function addBlock(section, { text, table, example }) {
  if (text) add(section, "p", text);
  if (example) addButton(section, [example.text, atTheBoard(() => showExample(example, false))]).className = "example";
  if (!table) return;
  const element = add(section, "table");
  table.forEach((cells, index) => {
    const row = add(element, "tr");
    for (const cell of cells) add(row, index ? "td" : "th", cell);
  });
}

document.title = byId("title").textContent = study.title;
for (const { title, blocks } of study.sections) {
  const section = add(byId("plan"), "section");
  add(section, "h2", title);
  for (const block of blocks) addBlock(section, block);
}
drills.forEach((_, index) => addButton(byId("drills"), ["", atTheBoard(() => openDrill(index))]));
listen({ drill: nextDrill }, { n: "drill" });
byId("drill").hidden = !drills.length;
markDrills();

function openPlace() {
  const example = study.sections.flatMap(({ blocks }) => blocks).find((block) => block.example)?.example;
  if (drills.length) openDrill(placed("drill") - 1 in drills ? placed("drill") - 1 : unsolvedFrom(0));
  else if (example) showExample(example, false);
  else for (const part of [byId("stage"), byId("panel"), byId("flip").parentElement]) part?.setAttribute("hidden", "");
}
window.onhashchange = openPlace;
openPlace();
