// Asking a site for something, within its limits.

import { Failure } from "../shared/notices.js";
import { pause } from "../shared/waiting.js";

/**
 * @import { Account } from "../shared/types.js"
 *
 * @typedef {object} Download What a site's module is given to work with.
 * @property {Account} account It says how far the download has got, and is kept with each batch.
 * @property {AbortSignal} signal
 * @property {(pgns: string[]) => Promise<void>} keep
 * @property {() => number} games How many of the account's have been kept.
 * @property {(share: number) => void} advance
 * @property {(text: string) => void} say Why nothing is coming, or with no text that it is again.
 *
 * @typedef {object} Site
 * @property {string} label
 * @property {number} firstWait The seconds to wait when it first says that there are too many requests.
 * @property {(download: Download) => Promise<void>} fetchGames
 */

const MAX_WAITS = 3;
const RESTART_SECONDS = 10;

/**
 * The answer, unless it is one that means the same on every site. A 404 or a 410 is for the caller to explain.
 * @param {Site} site
 * @param {Download} download
 * @param {string} address
 * @param {string} type What the answer must be, as a site may send a page with a challenge instead.
 */
export async function request({ label, firstWait }, { signal, say }, address, type) {
  for (let waits = 0; ; waits++) {
    const response = await fetch(address, { signal, headers: { Accept: type }, credentials: "omit" }).catch(() =>
      Promise.reject(signal.aborted ? signal.reason : unreachable(label)),
    );
    const { status, ok, headers } = response;
    if ((ok && headers.get("Content-Type")?.startsWith(type)) || status === 404 || status === 410) return response;
    if (ok || status === 403)
      throw new Failure(
        `${label} has turned this browser away. Try again later, or download your games on the site and drop the file here`,
      );
    if (status !== 429 && status !== 503)
      throw new Failure(`${label} has a fault of its own (${status}). Try again in a few minutes`);
    if (waits === MAX_WAITS)
      throw new Failure(`${label} is still too busy. Stop any other download from it, and try again in a few minutes`);
    for (let seconds = (status === 429 ? firstWait : RESTART_SECONDS) * 2 ** waits; seconds > 0; seconds--) {
      say(`${label} asks us to wait. Going on in ${seconds} s`);
      await pause(1000, signal);
    }
    say("");
  }
}

/** @param {string} label */
export const unreachable = (label) =>
  new Failure(`the connection to ${label} failed. Check that you are online, and try again`);

/**
 * @template T
 * @param {Site} site
 * @param {Download} download
 * @param {string} address
 * @returns {Promise<T | null>} Null if there is no such thing.
 */
export async function requestJson(site, download, address) {
  const response = await request(site, download, address, "application/json");
  return response.ok
    ? response.json().catch(() => Promise.reject(download.signal.reason ?? unreachable(site.label)))
    : null;
}

/**
 * @param {Site} site
 * @param {string} name
 */
export const unknownName = ({ label }, name) =>
  new Failure(`${label} has no player called “${name}”. Check the spelling, and the site`);
