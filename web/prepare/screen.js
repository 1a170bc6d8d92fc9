// Prepare: a plan against one opponent, and the repertoires to practise.

import { address, keepPlace } from "../shared/address.js";
import { button, el, fill, saveFile } from "../shared/dom.js";
import { showFailure } from "../shared/notices.js";
import { capital } from "../shared/words.js";
import { opponentForm } from "./opponent.js";
import { planView } from "./plan.js";
import { practise, repertoiresCard } from "./repertoires.js";

/** @import { Engine, Preparation, Target, Visit } from "../shared/types.js" */

/**
 * @param {Engine} engine
 * @param {Visit} visit
 */
export async function openPrepare(engine, { place, signal }) {
  /** @type {Target} */
  const target = {
    player: place.get("player"),
    rating: place.has("rating") ? { rating: Number(place.get("rating")), pool: place.get("pool") } : null,
    side: place.get("side") === "black" ? "black" : "white",
    isQuick: place.has("quick"),
  };
  keepPlace("prepare", Object.fromEntries(place));
  if (target.player || target.rating) return planScreen(engine, target, signal);
  const [library, { pools }, repertoires] = await Promise.all([
    engine.ask("library", {}, signal),
    engine.ask("about", {}, signal),
    engine.ask("repertoires", {}, signal),
  ]);
  const cards = [
    opponentForm(engine, library, pools, signal),
    repertoiresCard(engine, library, pools, repertoires, signal),
  ];
  return el("div", "study", el("h2", "title", "Prepare"), el("div", "preparing", ...cards));
}

/**
 * @param {Engine} engine
 * @param {Target} target
 * @param {AbortSignal} signal
 */
function planScreen(engine, target, signal) {
  const title = el("h2", "title", `Against ${target.player ?? `a player rated ${target.rating?.rating}`}`);
  const [tools, body] = [el("div", "row"), el("div")];
  const meter = el("progress", { max: 1, value: 0, "aria-label": "Work done" });
  const status = el("div", "status", el("span", "", "Looking for lines…"), meter);
  const standing = el("div", "standing", status);
  const otherSide = target.side === "white" ? "black" : "white";
  const swapped = { player: target.player, ...target.rating, side: otherSide, quick: target.isQuick };
  const links = [
    el("a", { class: "button", href: address("prepare", swapped) }, `As ${capital(otherSide)}`),
    el("a", { class: "button", href: address("prepare") }, "Another opponent"),
  ];
  const show = (/** @type {Preparation} */ { title: name, rating, sides: [prepared], pgn }) => {
    const terms = { name, side: target.side, rating, player: target.player, pgn: prepared.pgn };
    title.textContent = name;
    standing.remove();
    fill(
      tools,
      prepared.lines.length > 0 && button("Practise it", () => practise(engine, terms), "primary"),
      button("Save PGN", () => saveFile("plan.pgn", pgn)),
      button("Save page", async () => saveFile("plan.html", await engine.ask("preparationPage", { target }))),
      ...links,
    );
    fill(
      body,
      planView(prepared, (moves) => address("analyse", { moves, side: target.side })),
    );
  };
  const work = async () => {
    for (;;) {
      const { progress, preparation } = await engine.ask("prepare", { target }, signal);
      if (preparation) return show(preparation);
      meter.value = progress;
    }
  };
  fill(tools, ...links);
  work().catch((error) => {
    fill(tools, links[1]);
    showFailure(status, error);
  });
  return el("div", "study", el("div", "row planning", title, tools), standing, body);
}
