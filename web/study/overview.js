// What to work on, with the charts that show why.

import { picture } from "../board/diagram.js";
import { address } from "../shared/address.js";
import { bar, lineChart } from "../shared/charts.js";
import { card, el } from "../shared/dom.js";
import { capital, counted, percent } from "../shared/words.js";
import { queue, stateOf, whenDue } from "./schedule.js";

/**
 * @import { Cost, Example, Form, Opening, Side, Study } from "../shared/types.js"
 * @import { StudySource } from "./drills.js"
 */

/** @param {StudySource} source */
export function overview(source) {
  const { study } = source;
  if (!study) return el("div", "overview");
  const { lessons, repeated, clock } = study;
  const main = [
    differencesCard(study),
    study.costs.length > 0 && costsCard(study),
    ...lessons.map(lessonCard),
    repeated.length > 0 && card("Mistakes that you repeat", examples(repeated)),
    study.repertoire.length > 0 &&
      card(
        "Your openings",
        el("div", "repertoire", openings(source, "white"), openings(source, "black")),
        source.engine && el("p", "muted small", "Each name leads to all your games in it, older ones too."),
      ),
  ];
  const side = [
    drillsCard(source, study),
    card("Overall", pointsLost(study.form), el("p", "muted small", study.overall)),
    study.trend.length > 0 && trendCard(study),
    clock &&
      card(
        "The clock",
        Boolean(clock.shortOfTime.moves) &&
          compared(
            ["Short of time", "Otherwise"],
            [clock.shortOfTime, clock.otherwise].map((form) => rate(form.count, form)),
          ),
        el("p", "muted small", clock.text),
      ),
  ];
  return el("div", "overview", el("div", "column", ...main), el("div", "column", ...side));
}

/**
 * In a hundred moves.
 * @param {number} mistakes
 * @param {Form} form
 */
const rate = (mistakes, { moves }) => (100 * mistakes) / (moves || 1);

/**
 * Two bars, of which the first is the one that matters.
 * @param {string[]} labels
 * @param {number[]} values
 */
function compared(labels, values) {
  const most = Math.max(...values, Number.MIN_VALUE);
  return el(
    "div",
    "compared",
    ...values.flatMap((value, index) => [
      el("span", "", labels[index]),
      bar(value / most, value.toFixed(1), index ? "plain-bar" : ""),
    ]),
  );
}

/** @param {Form} form */
const pointsLost = (form) =>
  compared(["Game points you lost", "Others of your rating"], [form.cost, form.expected_cost]);

/** @param {Study} study */
function differencesCard({ differences, theRest }) {
  const items = differences.map(([difference, text]) =>
    el("p", "", el("strong", difference === "worse" ? "blunder" : "good", `${capital(difference)}. `), text),
  );
  const title = el("h2", "", "How you differ from players of your rating");
  return el("section", "card differences", title, ...items, el("p", items.length ? "muted small" : "", theRest));
}

/** @param {Study} study */
function costsCard({ costs }) {
  const most = Math.max(...costs.flatMap(([, form]) => [form.cost, form.expected_cost]));
  const cells = costs.flatMap(([name, { cost, expected_cost: others }]) => [
    el("span", "", capital(name)),
    bar(cost / most, cost.toFixed(1)),
    bar(others / most, others.toFixed(1), "plain-bar"),
  ]);
  const headings = ["", "You", "Others"].map((text) => el("span", "muted", text));
  return card(
    "Where your points go",
    el("div", "costs", ...headings, ...cells),
    el("p", "muted small", "Game points, beside what others of your rating would lose in the same positions."),
  );
}

/**
 * @param {Cost} cost
 * @param {number} index
 */
function lessonCard({ name, phase, difference, remedy, form, examples: all }, index) {
  const title = el("h2", "", el("span", "rank", String(index + 1)), capital(name));
  const others = `where others would make ${Math.round(form.expected_count)}`;
  const verdict = difference ? "That is a real difference." : "";
  const count = `${counted(form.count, "mistake")}, ${others}. ${verdict} They cost most in the ${phase}.`;
  return el("section", "card lesson", title, el("p", "", remedy), el("p", "muted small", count), examples(all));
}

/** @param {Example[]} all */
function examples(all) {
  const link = (/** @type {Example} */ { game, ply, before, played, verdict, occasion, times }) =>
    el(
      "a",
      { class: "example", href: address("review", { game, ply }) },
      picture(before, before.turn, { arrows: [{ ...played, kind: "blunder" }] }),
      el(
        "span",
        "",
        el("span", "", verdict),
        el("span", "muted", times > 1 ? `In ${times} games, last as ${occasion}` : occasion),
      ),
    );
  return el("div", "examples", ...all.map(link));
}

/**
 * With an engine an opening leads to all its games, and otherwise to the latest.
 * @param {StudySource} source
 * @param {Side} side
 */
function openings({ study, engine, place }, side) {
  const list = (/** @type {string} */ opening) =>
    address("games", place.player ? { opening, name: place.player } : { opening, side });
  const row = (/** @type {Opening} */ { name, isOther, moves, games, score, game, usualMove, firstMistake: first }) =>
    el(
      "div",
      "",
      el(
        "a",
        { class: "opening", href: engine && !isOther ? list(name) : address("review", { game }), title: moves },
        el(
          "span",
          "",
          el("strong", "", name),
          el(
            "span",
            "muted small",
            counted(games, "game"),
            usualMove !== null && `, half go wrong by move ${usualMove}`,
          ),
        ),
        score !== null && bar(score, percent(score), score < 0.5 ? "" : "plain-bar"),
      ),
      first &&
        el(
          "a",
          { class: "first-mistake small", href: address("review", { game: first.game, ply: first.ply }) },
          `${first.times > 1 ? `In ${first.times} games` : "At the earliest"}: ${first.verdict}`,
        ),
    );
  const rows = study?.repertoire.filter((opening) => opening.side === side).map(row) ?? [];
  return (
    rows.length > 0 &&
    el("div", "", el("h3", "row", el("i", `disc ${side}`), `Your score as ${capital(side)}`), ...rows)
  );
}

/**
 * @param {StudySource} source
 * @param {Study} study
 */
function drillsCard({ cards, place }, { drills }) {
  if (!drills.length) return card("Drills", el("p", "muted", "None of your mistakes so far had one clear answer."));
  const count = (/** @type {string} */ state) => drills.filter(({ id }) => stateOf(cards[id]) === state).length;
  const figures = [
    ["due", "due"],
    ["new", "new"],
    ["solved", "solved"],
  ].map(([state, label]) => el("span", "", el("strong", "", String(count(state))), label));
  const isWaiting = queue(drills, cards).length > 0;
  const text = isWaiting
    ? "Chances that you missed in your own games. Each comes back until you know it."
    : `All done for now. The next comes back ${whenDue(Math.min(...drills.map(({ id }) => cards[id].due)))}.`;
  const link = el(
    "a",
    { class: isWaiting ? "button primary" : "button", href: address("drill", place) },
    isWaiting ? "Start the drills" : "Go over them again",
  );
  return el(
    "section",
    "card drills",
    el("h2", "", "Drills"),
    el("div", "tally", ...figures),
    el("p", "muted small", text),
    link,
  );
}

/** @param {Study} study */
function trendCard({ trend, trendTitle, change }) {
  const [own, others] = [
    trend.map(({ form }) => rate(form.count, form)),
    trend.map(({ form }) => rate(form.expected_count, form)),
  ];
  const chart = lineChart({
    description: `Your mistakes in a hundred moves, from the earliest games to the latest: ${own.map((value) => value.toFixed(1)).join(", ")}`,
    labels: trend.map(({ rating }) => String(rating)),
    curves: [
      { name: "", values: own, kind: "curve-0" },
      { name: "Others", values: others, kind: "curve-4" },
    ],
    most: 2 * Math.ceil(0.55 * Math.max(1, ...own, ...others)),
    figure: (value) => String(Math.round(10 * value) / 10),
    showsFigures: true,
  });
  const since = trend[0].from ? ` since ${trend[0].from}` : "";
  return card(
    trendTitle,
    el("div", "trend", chart),
    el("p", "", change),
    el(
      "p",
      "muted small",
      `Mistakes in a hundred moves${since}, in periods of ${trend[0].games} games, each with your rating then.`,
    ),
  );
}
