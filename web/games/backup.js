// Where the user's data is, and taking all of it out or bringing it in.

import { button, el, fileButton, saveFile } from "../shared/dom.js";
import { notify } from "../shared/notices.js";
import { counted } from "../shared/words.js";
import { news } from "./downloads.js";

/** @import { Engine } from "../shared/types.js" */

/** That of an exported file begins so. */
export const BACKUP_NAME = "touchmove-backup";

/**
 * @param {Engine} engine
 * @param {string} folder
 */
export function backupCard(engine, folder) {
  const save = async () =>
    saveFile(`${BACKUP_NAME}-${new Date().toISOString().slice(0, 10)}.zip`, await engine.backup());
  const load = async (/** @type {File[]} */ files) => {
    for (const file of files) notify(await restore(engine, file));
  };
  return el(
    "section",
    "card backup",
    el("h2", "", "Your data"),
    el("p", "muted small", `Games, doubles and progress stay on this device, in ${folder}.`),
    el("div", "row", button("Export all", save), fileButton("Import…", load)),
  );
}

/**
 * It says what was new.
 * @param {Engine} engine
 * @param {File} file
 */
export async function restore(engine, file) {
  const { games, doubles, drills } = await engine.restore(file).finally(() => news.dispatchEvent(new Event("games")));
  if (!games && !doubles && !drills) return "You had all its games, doubles and drills already.";
  return `Added ${counted(games, "game")}, ${counted(doubles, "double")} and your progress in ${counted(drills, "drill")}.`;
}
