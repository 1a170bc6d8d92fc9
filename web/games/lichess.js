// Lichess sends a player's games as one stream, at about twenty a second.

import { Failure } from "../shared/notices.js";
import { request, requestJson, unknownName, unreachable } from "./requests.js";

/**
 * @import { Download, Site } from "./requests.js"
 * @typedef {{createdAt: number, status: string, variant: string, pgn: string}} LichessGame
 */

const API = "https://lichess.org/api";
const VARIANTS = ["standard", "chess960", "fromPosition"];
const ONGOING = ["created", "started"];
/** Games are kept once there are this many, or this soon after the first of them came. */
const BATCH_GAMES = 250;
const BATCH_MILLIS = 3000;

/** @type {Site} */
export const lichess = {
  label: "Lichess",
  firstWait: 60,

  async fetchGames(download) {
    const { account } = download;
    /** @type {{disabled?: boolean, count?: {all: number}} | null} */
    const user = await requestJson(lichess, download, `${API}/user/${account.name}`);
    if (!user) throw unknownName(lichess, account.name);
    if (user.disabled)
      throw new Failure(
        "that Lichess account is closed, so its games cannot be fetched. If you have them in a file, drop it here",
      );
    const total = user.count?.all ?? null;

    // The site filters by when a game began, so the next download must start at the oldest game that is still going on.
    let isHeldBack = false;
    if (account.newest !== null) {
      await stream(download, { since: String(account.newest), sort: "dateAsc" }, total, ({ createdAt, status }) => {
        if (!isHeldBack) account.newest = createdAt;
        isHeldBack ||= ONGOING.includes(status);
      });
    }
    if (account.isWhole) return;
    await stream(download, account.oldest ? { until: String(account.oldest) } : {}, total, ({ createdAt, status }) => {
      if (account.newest === null || ONGOING.includes(status))
        account.newest = Math.min(account.newest ?? createdAt, createdAt);
      account.oldest = createdAt;
    });
  },
};

/**
 * Whatever has come is kept, however the stream ends.
 * @param {Download} download
 * @param {Record<string, string>} range
 * @param {number | null} total
 * @param {(game: LichessGame) => void} pass It moves the account's marks past a game.
 */
async function stream(download, range, total, pass) {
  const query = new URLSearchParams({ ...range, pgnInJson: "true", clocks: "true", ongoing: "true" });
  const response = await request(
    lichess,
    download,
    `${API}/games/user/${download.account.name}?${query}`,
    "application/x-ndjson",
  );
  if (!response.ok || !response.body)
    throw new Failure("Lichess would not give this browser the games. Export them on the site, and drop the file here");
  /** @type {string[]} */
  const batch = [];
  let kept = performance.now();
  try {
    for await (const game of gamesIn(response.body, download.signal)) {
      pass(game);
      if (VARIANTS.includes(game.variant) && !ONGOING.includes(game.status)) batch.push(game.pgn);
      if (total) download.advance((download.games() + batch.length) / total);
      if (batch.length < BATCH_GAMES && performance.now() - kept < BATCH_MILLIS) continue;
      await download.keep(batch);
      [batch.length, kept] = [0, performance.now()];
    }
  } finally {
    await download.keep(batch);
  }
}

/**
 * @param {ReadableStream<Uint8Array<ArrayBuffer>>} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<LichessGame>}
 */
async function* gamesIn(body, signal) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  try {
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (rest + chunk.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) if (line.trim()) yield JSON.parse(line);
    }
    if (rest.trim()) yield JSON.parse(rest);
  } catch {
    throw signal.reason ?? unreachable(lichess.label);
  }
}
