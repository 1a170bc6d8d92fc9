// Where the games have come from, and which names in them are the user's.

import { button, checkbox, el, enable } from "../shared/dom.js";
import { askFirst } from "../shared/notices.js";
import { counted } from "../shared/words.js";
import { SITES, download, jobs, news, sourceOf } from "./downloads.js";

/** @import { Engine, Library } from "../shared/types.js" */

const OFFERED_NAMES = 5;

/**
 * Shows an item for each key. Those that are there already stay, and with them the focus.
 * @param {Element} list
 * @param {string[]} keys
 * @param {(key: string) => HTMLElement} make
 */
function keepItems(list, keys, make) {
  const items = [...list.querySelectorAll(":scope > [data-key]")].map((item) => /** @type {HTMLElement} */ (item));
  for (const item of items) if (!keys.includes(item.dataset.key ?? "")) item.remove();
  for (const key of keys)
    if (!items.some((item) => item.dataset.key === key)) list.appendChild(make(key)).dataset.key = key;
}

export class Sources {
  #list = el("ul", "sources");
  #names = el("div", "names");
  #who = el("div", "", el("h3", "", "Which names are you?"), this.#names);
  #faults = el("p", "fault small");
  /** @type {Map<string, () => void>} Each brings its source's row up to date. */
  #updates = new Map();

  /**
   * @param {Engine} engine
   * @param {Library} library
   */
  constructor(engine, library) {
    this.engine = engine;
    this.library = library;
    this.element = el("section", "card", el("h2", "", "Your games"), this.#list, this.#who, this.#faults);
  }

  show() {
    const { sources, accounts, names, regulars, faults } = this.library;
    const keys = [...new Set([...accounts.map(sourceOf), ...Object.keys(sources), ...jobs.keys()])];
    keepItems(this.#list, keys, (source) => this.#row(source));
    for (const source of keys) this.#updates.get(source)?.();

    const isSame = (/** @type {string} */ one, /** @type {string} */ other) =>
      one.toLowerCase() === other.toLowerCase();
    // Once the user is known, only somebody with many games could be them too.
    const likely = regulars
      .filter(([, games]) => !names.length || 10 * games >= regulars[0][1])
      .slice(0, OFFERED_NAMES)
      .map(([name]) => name);
    const offered = [...names, ...likely.filter((name) => !names.some((own) => isSame(own, name)))];
    const claim = async (/** @type {string} */ name, /** @type {boolean} */ isMine) => {
      await this.engine.ask("claim", { name, isMine });
      news.dispatchEvent(new Event("games"));
    };
    keepItems(this.#names, offered, (name) => checkbox(name, false, (isMine) => claim(name, isMine)));
    this.#names
      .querySelectorAll("label")
      .forEach((label) => Object.assign(label.control ?? {}, { checked: names.includes(label.dataset.key ?? "") }));
    this.#who.hidden = !offered.length;
    this.#faults.textContent = faults.join(" ");
    this.#faults.hidden = !faults.length;
    this.element.hidden = !keys.length;
  }

  /** @param {string} source */
  #row(source) {
    const accountNow = () => this.library.accounts.find((known) => sourceOf(known) === source);
    const [account, games] = [
      accountNow() ?? jobs.get(source)?.account,
      () => this.library.sources[source]?.games ?? 0,
    ];
    const title = account
      ? `${account.name} on ${SITES[account.site].label}`
      : source.replace(/^file-/, "").replace(/^played$/, "Played here");
    const [count, text, meter] = [
      el("span", "muted small"),
      el("p", { class: "small", role: "status" }),
      el("progress", { "aria-label": "Download" }),
    ];
    const fetch =
      account && button("", () => (jobs.get(source)?.stop ?? (() => download(this.engine, account, null)))());
    const remove = button("Remove", () => this.#remove(source, title, games()), {
      class: "plain",
      "aria-label": `Remove ${title}`,
    });
    this.#updates.set(source, () => {
      const job = jobs.get(source);
      count.textContent = counted(games(), "game");
      if (text.textContent !== (job?.text ?? "")) text.textContent = job?.text ?? "";
      text.classList.toggle("fault", Boolean(job?.isFault));
      meter.hidden = !job?.stop;
      if (job?.share) meter.value = job.share;
      else meter.removeAttribute("value");
      const isPartial = job ? !job.isWhole : !accountNow()?.isWhole;
      if (fetch) fetch.textContent = job?.stop ? "Stop" : (isPartial && (games() ? "Go on" : "Retry")) || "Update";
      remove.hidden = !account && !this.library.sources[source]?.isRemovable;
      enable(remove, !job?.stop);
    });
    return el("li", "", el("div", "", el("strong", "", title), count), fetch, remove, meter, text);
  }

  /**
   * @param {string} source
   * @param {string} title
   * @param {number} games
   */
  #remove(source, title, games) {
    const remove = async () => {
      await this.engine.ask("removeSource", { source });
      jobs.delete(source);
      news.dispatchEvent(new Event("games"));
    };
    if (games)
      askFirst(
        `Remove ${title}?`,
        el("p", "", `${counted(games, "game")} will be deleted from Touchmove's folder.`),
        "Remove",
        remove,
      );
    else remove();
  }
}
