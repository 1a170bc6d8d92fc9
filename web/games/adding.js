// Bringing games in: by a name on a site, from files, or as pasted text.

import { address } from "../shared/address.js";
import { button, checkbox, choice, el, fileButton, fill, onDrop } from "../shared/dom.js";
import { Failure, askFirst } from "../shared/notices.js";
import { counted, sentence } from "../shared/words.js";
import { BACKUP_NAME, restore } from "./backup.js";
import { SITES, accountIn, download, news } from "./downloads.js";

/** @import { Added, Engine, SiteName } from "../shared/types.js" */

/** That which is assumed for text that is not Unicode. */
const WESTERN = "windows-1252";

/**
 * @param {Engine} engine
 * @param {AbortSignal} signal
 */
export function addingCard(engine, signal) {
  const report = el("div", { class: "report small", role: "status" });
  const addFiles = async (/** @type {File[]} */ files) => {
    fill(report);
    for (const file of files) await addFile(engine, file, report.appendChild(el("div")));
  };
  const addText = async (/** @type {string} */ text) => {
    fill(report, outcome("The text", await engine.addGames("pasted", new Blob([text]))));
    news.dispatchEvent(new Event("games"));
  };
  const paste = () => {
    const field = el("textarea", {
      rows: 8,
      "aria-label": "PGN",
      placeholder: "1. e4 e5 2. Nf3 …",
      spellcheck: "false",
    });
    askFirst("Paste games", field, "Add", () => addText(field.value));
  };
  onDrop(addFiles, signal);
  addEventListener(
    "paste",
    ({ target, clipboardData }) => {
      const text = clipboardData?.getData("text").trim();
      if (text && !(target instanceof Element && target.matches("input, textarea"))) addText(text);
    },
    { signal },
  );
  const files = el(
    "div",
    "drop",
    el("p", "muted small", "Or drop PGN files anywhere on this page."),
    el("div", "row", fileButton("Choose files", addFiles), button("Paste PGN", paste)),
  );
  return el("section", "card adding", el("h2", "", "Add games"), accountForm(engine), files, report);
}

/** @param {Engine} engine */
function accountForm(engine) {
  /** @type {{site: SiteName, isMine: boolean}} */
  const chosen = { site: "lichess", isMine: true };
  const field = el("input", {
    "aria-label": "User name",
    placeholder: "User name",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const sites = choice(
    "Site",
    Object.entries(SITES).map(([site, { label }]) => [site, label]),
    chosen.site,
    (site) => (chosen.site = /** @type {SiteName} */ (site)),
  );
  const form = el(
    "form",
    "",
    sites,
    el("div", "row", field, el("button", "primary", "Fetch")),
    checkbox("This account is mine", true, (isMine) => (chosen.isMine = isMine)),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await download(engine, accountIn(field.value, chosen.site), chosen.isMine);
  });
  return form;
}

/**
 * A copy is kept, so text that seems to be in another script is read only once the user has said in which.
 * @param {Engine} engine
 * @param {File} file
 * @param {Element} line
 * @param {string} [encoding]
 */
async function addFile(engine, file, line, encoding) {
  fill(line, `Reading ${file.name}…`);
  try {
    if (file.name.startsWith(BACKUP_NAME)) return void fill(line, await restore(engine, file));
    fill(line, outcome(file.name, await engine.addGames(file.name, file, encoding ? { encoding } : {})));
  } catch (error) {
    fill(line, ...unread(file, error, (own) => addFile(engine, file, line, own)));
  }
  news.dispatchEvent(new Event("games"));
}

/**
 * Why a file was not read, with the ways to read it again. Any error but a failure goes on its way.
 * @param {File} file
 * @param {unknown} error
 * @param {(encoding: string) => unknown} readAs
 */
export function unread(file, error, readAs) {
  if (!(error instanceof Failure)) throw error;
  const guess = error.encoding;
  const ways = guess ? [guess, WESTERN].map((own) => button(`Read it as ${own}`, () => readAs(own))) : [];
  const cause = guess ? `its text seems to be in ${guess}` : error.message.replace(`${file.name}: `, "");
  return [el("p", "fault", `${file.name}: ${sentence(cause)}`), el("div", "row", ...ways)];
}

/**
 * @param {string} name
 * @param {Added} added
 */
function outcome(name, { added, known, flawed, warnings, first }) {
  const text = `${name}: ${counted(added, "game")} added${known ? `, and ${known} that you had already` : ""}. `;
  const link = added + known === 1 && el("a", { href: address("review", { game: first }) }, "Review it");
  const flaws =
    flawed > 0 &&
    el(
      "details",
      "",
      el("summary", "fault", `${counted(flawed, "game")} skipped or flawed`),
      ...warnings.map((warning) => el("p", "muted", warning)),
    );
  return el("div", "", el("p", "", text, link), flaws);
}
