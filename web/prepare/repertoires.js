// The user's repertoires, and adding one.

import { unread } from "../games/adding.js";
import { address } from "../shared/address.js";
import { button, card, choice, el, fileButton, fill, onDrop } from "../shared/dom.js";
import { askFirst, showFailure } from "../shared/notices.js";
import { RatingPicker, USUAL } from "../shared/rating.js";
import { SIDES, capital } from "../shared/words.js";

/** @import { Engine, Library, Pool, Rating, RepertoireTerms, Side } from "../shared/types.js" */

/**
 * Keeps a repertoire, and opens it. Without PGN it is made from the user's games.
 * @param {Engine} engine
 * @param {RepertoireTerms & {pgn: string | null}} terms
 */
export async function practise(engine, terms) {
  location.hash = address("practise", { id: await engine.ask("addRepertoire", terms) });
}

/**
 * @param {Engine} engine
 * @param {Library} library
 * @param {Pool[]} pools
 * @param {(RepertoireTerms & {id: string})[]} repertoires
 * @param {AbortSignal} signal
 */
export function repertoiresCard(engine, library, pools, repertoires, signal) {
  /** @type {Side} */
  let side = "white";
  const rating = opponentsRating(pools, library.rating ?? USUAL);
  const status = el("div", { class: "small", role: "status" });
  const add = (/** @type {string} */ name, /** @type {string | null} */ pgn) =>
    practise(engine, { name, side, rating: rating.value, player: null, pgn });
  /** @type {(files: File[], encoding?: string) => Promise<void>} Several files make one repertoire. */
  const addFiles = async (files, encoding) => {
    let [file] = files;
    try {
      const texts = [];
      for (file of files) texts.push(await engine.readRepertoire(file.name, file, encoding ? { encoding } : {}));
      await add(files[0].name.replace(/\.pgn.*$/i, ""), texts.join("\n"));
    } catch (error) {
      fill(status, ...unread(file, error, (own) => addFiles(files, own)));
    }
  };
  const paste = () => {
    const field = el("textarea", {
      rows: 8,
      "aria-label": "PGN",
      placeholder: "1. e4 e5 (1... c5 2. c3) 2. Nf3 …",
      spellcheck: "false",
    });
    const name = nameField("Your repertoire");
    askFirst("Paste a repertoire", el("div", "fields", name, field), "Add", () => add(nameIn(name), field.value));
  };
  onDrop(addFiles, signal);
  const fromGames = () => {
    fill(
      status,
      library.names.length ? "Going through your games…" : "Add your games first, in Games, and tick your name.",
    );
    if (library.names.length) add("Your openings", null).catch((error) => showFailure(status, error));
  };
  return card(
    "Your repertoires",
    el("p", "muted", "The opponent branches as people of a rating do, and lines that you get wrong come back."),
    repertoires.length > 0 &&
      el("ul", "repertoires", ...repertoires.map((repertoire) => row(engine, pools, repertoire))),
    el("h3", "", "Add one"),
    choice("Its colour", SIDES, side, (own) => (side = /** @type {Side} */ (own))),
    el("div", "row", ...rating.controls),
    el("div", "row", button("From my games", fromGames), fileButton("From a PGN", addFiles), button("Paste", paste)),
    status,
  );
}

/**
 * @param {Pool[]} pools
 * @param {Rating} start
 */
function opponentsRating(pools, start) {
  const rating = new RatingPicker(pools, start, () => null);
  rating.slider.ariaLabel = "Your opponents' rating";
  rating.pools.ariaLabel = "Kind of their rating";
  return rating;
}

/** @param {string} value */
const nameField = (value) => el("input", { "aria-label": "Name", value, placeholder: value });

/** @param {HTMLInputElement} field */
const nameIn = (field) => field.value.trim() || field.placeholder;

/**
 * @param {Engine} engine
 * @param {Pool[]} pools
 * @param {RepertoireTerms & {id: string}} repertoire
 * @returns {HTMLElement}
 */
function row(engine, pools, repertoire) {
  const { id, name, side, rating, player } = repertoire;
  const change = () => {
    const [field, picker] = [nameField(name), opponentsRating(pools, rating)];
    const body = el("div", "fields", field, !player && el("div", "row", ...picker.controls));
    askFirst("Change this repertoire", body, "Save", async () => {
      const terms = { name: nameIn(field), side, rating: player ? rating : picker.value, player };
      // The same moves replace it.
      const { pgn } = await engine.ask("repertoire", { id });
      await engine.ask("addRepertoire", { ...terms, pgn });
      item.replaceWith(row(engine, pools, { id, ...terms }));
    });
  };
  const remove = () =>
    askFirst("Remove this repertoire?", el("p", "", name), "Remove", async () => {
      await engine.ask("removeRepertoire", { id });
      item.remove();
    });
  /** @type {HTMLElement} */
  const item = el(
    "li",
    "",
    el("i", { class: `disc ${side}`, role: "img", "aria-label": capital(side) }),
    el("a", { href: address("practise", { id }) }, name),
    el("span", "muted small", String(rating.rating)),
    button("Change", change, "plain small"),
    button("Remove", remove, "plain small"),
  );
  return item;
}
