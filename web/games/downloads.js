// Downloads, which go on while the user is on other screens.

import { Failure } from "../shared/notices.js";
import { counted, sentence } from "../shared/words.js";
import { chesscom } from "./chesscom.js";
import { lichess } from "./lichess.js";

/**
 * @import { Account, AccountName, Engine, SiteName } from "../shared/types.js"
 * @typedef {{account: AccountName, text: string, share: number | null, isFault: boolean, isWhole: boolean,
 *   isMine: boolean | null, stop: (() => void) | null}} Job
 *   It has `isMine` until that is recorded, and `stop` until it is over.
 */

export const SITES = { lichess, chesscom };

/** @type {Map<string, Job>} By the source that each fills. */
export const jobs = new Map();

/** It tells of "progress", and of new "games". */
export const news = new EventTarget();

/** @param {AccountName} account */
export const sourceOf = ({ site, name }) => `${site}-${name.toLowerCase()}`;

/**
 * @param {string} text A user name, or the address of a profile.
 * @param {SiteName} site Unless the text names one.
 * @returns {AccountName}
 */
export function accountIn(text, site) {
  const name = text
    .trim()
    .replace(/^.*(@\/?|\/member\/)/, "")
    .replace(/\/.*/, "");
  if (!/^[\w-]{2,30}$/.test(name)) throw new Failure("type a user name: it has 2 to 30 letters, digits, - or _");
  if (text.includes("lichess.org")) return { site: "lichess", name };
  return { site: text.includes("chess.com") ? "chesscom" : site, name };
}

/** @param {string} source */
async function endOf(source) {
  while (jobs.get(source)?.stop)
    await new Promise((resolve) => news.addEventListener("progress", resolve, { once: true }));
}

/**
 * Fetches what the account has that is not here yet, or waits for the download that is doing so.
 * @param {Engine} engine
 * @param {AccountName} whose
 * @param {boolean | null} isMine Null leaves that as it is.
 * @param {number} enough It stops once so many games are here, and the newest among them.
 */
export async function download(engine, { site: siteName, name }, isMine, enough = Infinity) {
  /** @type {Account} */
  const account = { site: siteName, name, newest: null, oldest: null, isWhole: false, months: [] };
  const [source, site, stopper] = [sourceOf(account), SITES[siteName], new AbortController()];
  if (jobs.get(source)?.stop) return endOf(source);
  /** @type {Job} */
  const job = {
    account,
    text: `Waiting for ${site.label}…`,
    share: null,
    isFault: false,
    isWhole: false,
    isMine: isMine ?? jobs.get(source)?.isMine ?? null,
    stop: () => stopper.abort(),
  };
  const update = (/** @type {Partial<Job>} */ change) => {
    Object.assign(job, change);
    news.dispatchEvent(new Event("progress"));
  };
  let [games, added] = [0, 0];
  const say = (/** @type {string} */ text) => update({ text: text || `${counted(added, "new game")} so far` });
  // The account's marks are written after its games, so a kill between the two only fetches some again.
  const keep = async (/** @type {string[]} */ pgns) => {
    if (job.isMine !== null) await engine.ask("claim", { name: account.name, isMine: job.isMine });
    job.isMine = null;
    if (pgns.length)
      added += (await engine.addGames(source, new Blob([pgns.join("\n\n")]), { kind: "download" })).added;
    await engine.ask("account", { account });
    say("");
    news.dispatchEvent(new Event("games"));
    if (added >= enough || (games + added >= enough && oldest() !== before)) stopper.abort();
  };
  // How far back the download has got.
  const oldest = () => `${account.oldest} ${account.months.toSorted()[0]}`;
  let before = "";
  jobs.set(source, job);
  update({});
  const { signal } = stopper;
  // The marks are read only now, as another tab may have moved them or removed the games.
  const work = async () => {
    const { accounts, sources } = await engine.ask("library", {}, signal);
    Object.assign(
      account,
      accounts.find((known) => sourceOf(known) === source),
    );
    [games, before] = [sources[source]?.games ?? 0, oldest()];
    await site.fetchGames({
      account,
      signal,
      keep,
      say,
      games: () => games + added,
      advance: (share) => update({ share }),
    });
    account.isWhole = games + added > 0;
    await keep([]);
  };
  try {
    // Each site wants one request at a time, from all tabs together. A page that came by plain HTTP has no locks.
    await (navigator.locks?.request(`touchmove-${account.site}`, { signal }, work) ?? work());
    update({
      isWhole: true,
      text: games + added ? `Up to date: ${counted(added, "new game")}.` : "This account has no games of chess yet.",
    });
  } catch (error) {
    if (!signal.aborted && !(error instanceof Failure)) throw error;
    update(
      error instanceof Failure
        ? { text: sentence(error.message), isFault: true }
        : { text: `Stopped after ${counted(added, "new game")}.` },
    );
  } finally {
    stopper.abort();
    update({ stop: null });
    news.dispatchEvent(new Event("games"));
  }
}
