// Study in the app, where the games are analysed while the page is open.

import { address, keepPlace } from "../shared/address.js";
import { button, el, enable, fill, saveFile, select } from "../shared/dom.js";
import { emptyScreen, showFailure } from "../shared/notices.js";
import { recall, remember } from "../shared/remembered.js";
import { PRACTICE_NAME, counted } from "../shared/words.js";
import { overview } from "./overview.js";

/**
 * @import { Engine, Library, StudyProgress, Subject, Visit } from "../shared/types.js"
 * @import { StudySource } from "./drills.js"
 */

const USUAL_GAMES = 100;
const CHOICES = [25, 100, 300, 1000];
/** A browser has six connections to a server, and other requests must get through. */
const MAX_AT_ONCE = 4;
const GAMES_BETWEEN_UPDATES = 5;

/**
 * Whose games the address asks for: by default the user's, or else those that they played here.
 * @param {Library} library
 * @param {URLSearchParams} place
 */
function subjectOf({ names, sources }, place) {
  const player = place.get("player") ?? (names.length || !sources.played ? "" : PRACTICE_NAME);
  const latest = Math.abs(Math.trunc(Number(place.get("games") ?? recall("study-games")))) || USUAL_GAMES;
  return { subject: { names: player ? [player] : names, latest }, place: { player, games: latest } };
}

/**
 * @param {Engine} engine
 * @param {Pick<StudyProgress, "study" | "cards">} progress
 * @param {StudySource["place"]} place
 * @returns {StudySource}
 */
const sourceOf = (engine, { study, cards }, place) => ({
  engine,
  study,
  cards,
  place,
  keepCard: (id, was, card) => engine.ask("card", { id, was, card }),
});

/**
 * The study as far as it has got.
 * @param {Engine} engine
 * @param {Visit} visit
 */
export async function liveStudy(engine, visit) {
  const { subject, place } = subjectOf(await engine.ask("library", {}, visit.signal), visit.place);
  return sourceOf(
    engine,
    subject.names.length ? await engine.ask("study", { subject }, visit.signal) : { study: null, cards: {} },
    place,
  );
}

/**
 * @param {Engine} engine
 * @param {Visit} visit
 */
export async function openLiveStudy(engine, { place: asked, signal }) {
  const library = await engine.ask("library", {}, signal);
  const { subject, place } = subjectOf(library, asked);
  if (!library.games)
    return emptyScreen(
      "Nothing to study yet",
      "With your games, Touchmove finds what costs you most, and makes drills of the chances that you missed.",
      ["Add games", "#games"],
    );
  if (!subject.names.length) {
    const others = library.regulars
      .slice(0, 3)
      .map(([player]) => /** @type {[string, string]} */ ([`Study ${player}`, address("study", { player })]));
    return emptyScreen(
      "Whose games shall we study?",
      "Say which name is yours, or choose a player.",
      ["Say who you are", "#games"],
      ...others,
    );
  }
  keepPlace("study", place);
  const go = (/** @type {Partial<typeof place>} */ change) =>
    (location.hash = address("study", { ...place, ...change }));
  const chooseGames = (/** @type {string} */ games) => {
    remember("study-games", games);
    go({ games: Number(games) });
  };
  const counts = [...new Set([...CHOICES, subject.latest])].sort((one, other) => one - other);
  const savePage = button("Save page", async () => saveFile("study.html", await engine.ask("studyPage", { subject })), {
    title: "This study as one file, to send to anybody",
  });
  const [status, body, news] = [el("div", "status"), el("div"), el("p", { class: "news small", role: "status" })];
  const heading = el(
    "div",
    "row",
    el("h2", "title", "What to work on"),
    select("Player", playersOf(library, place.player), place.player, (player) => go({ player })),
    select(
      "Games",
      counts.map((count) => [String(count), `Latest ${count} games`]),
      String(subject.latest),
      chooseGames,
    ),
    doubleButton(engine, subject.names, news),
    savePage,
  );
  const show = (/** @type {StudyProgress} */ progress) => fill(body, overview(sourceOf(engine, progress, place)));
  analyse(engine, subject, signal, status, body, show).catch((error) => showFailure(status, error));
  return el("div", "study", heading, el("div", "standing", status, news), body);
}

/**
 * @param {Library} library
 * @param {string} chosen
 * @returns {[string, string][]}
 */
function playersOf({ names, regulars, sources }, chosen) {
  const isOwn = (/** @type {string} */ name) => names.some((own) => own.toLowerCase() === name.toLowerCase());
  const others = regulars.filter(([name, games]) => !isOwn(name) && games >= CHOICES[0]).map(([name]) => name);
  const players = new Set([
    ...(names.length ? [""] : []),
    ...(sources.played ? [PRACTICE_NAME] : []),
    ...others,
    chosen,
  ]);
  return [...players].map((player) => [
    player,
    player === PRACTICE_NAME ? "Your games here" : player || names.join(", "),
  ]);
}

/**
 * @param {Engine} engine
 * @param {string[]} names
 * @param {Element} news
 */
function doubleButton(engine, names, news) {
  const control = button(
    "Make a double",
    async () => {
      enable(control, false);
      fill(news, "Making the double. That takes up to a minute.");
      await engine.ask("makeDouble", { names }).then(
        ({ id, name, isTuned }) => {
          const caveat = isTuned
            ? ""
            : "It has the rating and the openings, but no tuned net, as only the installed program has the trainer. ";
          fill(
            news,
            `The double of ${name} is ready. ${caveat}`,
            el("a", { href: address("play", { double: id, new: true }) }, "Play it"),
          );
        },
        (error) => showFailure(news, error),
      );
      enable(control, true);
    },
    { title: "An opponent that plays as this player does" },
  );
  return control;
}

/**
 * Has the games analysed, the latest first. Once the user has begun to read, the results change only when they ask.
 * @param {Engine} engine
 * @param {Subject} subject
 * @param {AbortSignal} signal
 * @param {Element} status
 * @param {Element} body
 * @param {(progress: StudyProgress) => unknown} show
 */
async function analyse(engine, subject, signal, status, body, show) {
  const ask = () => engine.ask("study", { subject }, signal);
  fill(status, "Reading the games…");
  const first = await ask();
  const { pending, wanted, available } = first;
  const isInUse = () => body.querySelector("a:hover, a:focus") || body.closest("main")?.scrollTop;
  const [text, meter] = [el("span"), el("progress", { max: wanted, "aria-label": "Games analysed" })];
  let done = wanted - pending.length;
  const tell = () => {
    meter.value = done;
    text.textContent = `Analysing your games: ${done} of ${wanted}`;
  };
  const work = async () => {
    for (let id = pending.shift(); id; id = pending.shift()) {
      await engine.ask("studyGame", { subject, id }, signal);
      const isUpdate = ++done % GAMES_BETWEEN_UPDATES === 0;
      tell();
      const progress = isUpdate && !isInUse() && (await ask());
      if (progress && !isInUse()) show(progress);
    }
  };
  const conclusion = `From the latest ${Math.min(subject.latest, available)} of ${counted(available, "game")}.`;
  show(first);
  if (!pending.length) return void fill(status, conclusion);
  tell();
  fill(status, text, meter);
  await Promise.all(Array.from({ length: Math.min(MAX_AT_ONCE, navigator.hardwareConcurrency || 1) }, work));
  const last = await ask();
  const finish = () => {
    show(last);
    fill(status, conclusion);
  };
  if (isInUse()) fill(status, button("Show the results of all the games", finish, "primary"));
  else finish();
}
