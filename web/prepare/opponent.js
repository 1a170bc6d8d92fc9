// Choosing whom to prepare against: an account on a site, somebody in the user's games, or a rating.

import { SITES, accountIn, download, jobs, news, sourceOf } from "../games/downloads.js";
import { address } from "../shared/address.js";
import { card, checkbox, choice, el, enable, fill } from "../shared/dom.js";
import { Failure, showFailure } from "../shared/notices.js";
import { RatingPicker, USUAL } from "../shared/rating.js";
import { SIDES } from "../shared/words.js";

/** @import { Engine, Library, Pool, SiteName } from "../shared/types.js" */

/** Older games say little of what somebody plays now. */
const ENOUGH_GAMES = 1000;
/** The form comes back as it was left. */
const chosen = { source: "lichess", name: "", side: "white", quick: false };

/**
 * @param {Engine} engine
 * @param {Library} library
 * @param {Pool[]} pools
 * @param {AbortSignal} signal
 */
export function opponentForm(engine, library, pools, signal) {
  const field = el("input", {
    "aria-label": "Opponent's name",
    placeholder: "Opponent's name",
    value: chosen.name,
    list: "regulars",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const regulars = el("datalist", { id: "regulars" }, ...library.regulars.map(([name]) => new Option(name)));
  const rating = new RatingPicker(pools, library.rating ?? USUAL, () => null);
  const [named, rated] = [
    el("div", { class: "row", hidden: chosen.source === "rating" }, field, regulars),
    el("div", { class: "row", hidden: chosen.source !== "rating" }, ...rating.controls),
  ];
  const sites = Object.entries(SITES).map(([site, { label }]) => /** @type {[string, string]} */ ([site, label]));
  const sources = choice(
    "Their games",
    [...sites, ["here", "Saved"], ["rating", "Rating"]],
    chosen.source,
    (source) => {
      chosen.source = source;
      [named.hidden, rated.hidden] = [source === "rating", source !== "rating"];
    },
  );
  const [go, status] = [el("button", "primary", "Make a plan"), el("p", { class: "muted small", role: "status" })];

  /** The name under which their games are in the library. */
  const player = async () => {
    const typed = (chosen.name = field.value.trim());
    if (chosen.source === "here") {
      if (!typed) throw new Failure("type their name as it stands in the games. Add a file of those in Games first");
      return typed;
    }
    const account = accountIn(typed, /** @type {SiteName} */ (chosen.source));
    const job = () => jobs.get(sourceOf(account));
    const tell = () => fill(status, job()?.text);
    const isMine = library.names.some((name) => name.toLowerCase() === account.name.toLowerCase());
    news.addEventListener("progress", tell, { signal });
    await download(engine, account, isMine, ENOUGH_GAMES).finally(() => news.removeEventListener("progress", tell));
    signal.throwIfAborted();
    // Games from an earlier download will do if the site cannot be reached.
    if (job()?.isFault && !library.sources[sourceOf(account)]) throw new Failure(job()?.text);
    return account.name;
  };
  const form = el(
    "form",
    "",
    sources,
    named,
    rated,
    el("h3", "", "Your colour"),
    choice("Your colour", SIDES, chosen.side, (side) => (chosen.side = side)),
    el(
      "div",
      "row",
      go,
      checkbox("Quick, with fewer positions", chosen.quick, (quick) => (chosen.quick = quick)),
    ),
    status,
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (go.ariaDisabled === "true") return;
    enable(go, false);
    try {
      const who = chosen.source === "rating" ? rating.value : { player: await player() };
      location.hash = address("prepare", { ...who, side: chosen.side, quick: chosen.quick });
    } catch (error) {
      showFailure(status, error);
    } finally {
      enable(go, true);
    }
  });
  return card(
    "Your next opponent",
    el(
      "p",
      "muted",
      "Touchmove finds what they play and where they go wrong, and suggests a few sound lines to meet it.",
    ),
    form,
  );
}
