// Games: adding them, and finding one.

import { button, el } from "../shared/dom.js";
import { addingCard } from "./adding.js";
import { backupCard } from "./backup.js";
import { jobs, news } from "./downloads.js";
import { GameList } from "./list.js";
import { Sources } from "./sources.js";

/** @import { Engine, Visit } from "../shared/types.js" */

/**
 * @param {Engine} engine
 * @param {Visit} visit
 */
export async function openGames(engine, visit) {
  const { signal } = visit;
  const list = new GameList(engine, visit);
  const [library, { folder }] = await Promise.all([
    engine.ask("library", {}, signal),
    engine.ask("about", {}, signal),
    list.open(),
  ]);
  const sources = new Sources(engine, library);
  sources.show();
  news.addEventListener("progress", () => sources.show(), { signal });
  news.addEventListener(
    "games",
    async () => {
      list.refresh();
      sources.library = await engine.ask("library", {}, signal);
      sources.show();
    },
    { signal },
  );
  // Another tab may have added some.
  addEventListener("focus", () => news.dispatchEvent(new Event("games")), { signal });

  // On a phone the games come first, once there are some.
  const isOpen = !library.games || [...jobs.values()].some(({ stop }) => stop);
  const toggle = button(
    "Add and manage games",
    () => toggle.setAttribute("aria-expanded", String(toggle.getAttribute("aria-expanded") !== "true")),
    { class: "toggle", "aria-expanded": String(isOpen), hidden: !library.games },
  );
  return el(
    "div",
    "games",
    toggle,
    el("aside", "", addingCard(engine, signal), sources.element, backupCard(engine, folder)),
    list.element,
  );
}
