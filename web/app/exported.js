// An exported page: the Review, Study or Prepare screen, with its data in place of an engine.

import { planView } from "../prepare/plan.js";
import { openReview } from "../review/screen.js";
import { keepPlace } from "../shared/address.js";
import { choice, el, fill } from "../shared/dom.js";
import { recall, remember } from "../shared/remembered.js";
import { startShell } from "../shared/shell.js";
import { SIDES } from "../shared/words.js";
import { openDrills } from "../study/drills.js";
import { overview } from "../study/overview.js";
import { afterAttempt } from "../study/schedule.js";

/**
 * @import { ReviewSource } from "../review/screen.js"
 * @import { Screen } from "../shared/shell.js"
 * @import { Card, Drill, Preparation, Review, Side, Study } from "../shared/types.js"
 * @import { StudySource } from "../study/drills.js"
 */

const CARD_VERSION = 1;

/** @type {{title: string | null, reviews: Review[], study: Study | null, preparation: Preparation | null}} */
const { title, reviews, study, preparation } = JSON.parse(document.getElementById("data")?.textContent ?? "");

/**
 * Where the reader's side is not given, it is that of the player who is in more of the games.
 * @param {Review} review
 * @returns {Side}
 */
function likelySide({ names }) {
  const games = (/** @type {string} */ name) =>
    reviews.filter((other) => Object.values(other.names).includes(name)).length;
  return games(names.black) > games(names.white) ? "black" : "white";
}

/** @type {ReviewSource} */
const reviewSource = {
  engine: null,
  games: reviews,
  async *follow(id) {
    const review = reviews.find((known) => known.id === id) ?? reviews[0];
    yield { review: { ...review, side: review.side ?? likelySide(review) }, pgn: null };
  },
};

/**
 * Before there were cards, a page kept one word for each drill. That is left where it is, for such pages.
 * @param {Drill} drill
 * @returns {Card | null}
 */
function storedCard(drill) {
  const [card, word] = [recall(`card-${drill.id}`), recall(`drill-${drill.id}`)];
  if (card) return JSON.parse(card);
  if (!word) return null;
  const migrated = word === "solved" ? afterAttempt(drill, null, "solved") : { game: drill.game, streak: 0, due: 0 };
  keepCard(drill.id, null, migrated);
  return migrated;
}

/** @type {StudySource["keepCard"]} */
async function keepCard(id, was, card) {
  /** @type {Card | null} */
  const stored = JSON.parse(recall(`card-${id}`) ?? "null");
  if (stored && stored.due !== was?.due) return stored;
  remember(`card-${id}`, JSON.stringify({ version: CARD_VERSION, ...card }));
  return null;
}

/**
 * @param {Study} study
 * @returns {StudySource}
 */
function studySource(study) {
  const cards = study.drills.flatMap((drill) =>
    [storedCard(drill)].flatMap((card) => (card ? [[drill.id, card]] : [])),
  );
  return { engine: null, study, cards: Object.fromEntries(cards), keepCard, place: {} };
}

/** @type {Record<string, Screen>} */
const screens = {};
if (study) {
  const open = async () => {
    keepPlace("study", {});
    return el("div", "study", el("h2", "title", title), overview(studySource(study)));
  };
  screens.study = { menu: "study", open };
  screens.drill = { menu: "study", open: async (visit) => openDrills(studySource(study), visit) };
}
if (reviews.length) screens.review = { menu: "review", open: (visit) => openReview(reviewSource, visit) };
if (preparation) {
  const { title: name, sides } = preparation;
  const body = el("div", "", planView(sides[0], null));
  const show = (/** @type {string} */ side) =>
    fill(body, ...sides.filter((own) => own.side === side).map((own) => planView(own, null)));
  const colours = sides.length > 1 && choice("Your colour", SIDES, sides[0].side, show);
  const page = el("div", "study", el("div", "row planning", el("h2", "title", name), colours), body);
  screens.prepare = { menu: "prepare", open: async () => page };
}
startShell(screens, preparation?.title ?? title);
