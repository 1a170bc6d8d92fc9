// Chess.com has a player's games month by month, and allows one request at a time.

import { Failure } from "../shared/notices.js";
import { requestJson, unknownName } from "./requests.js";

/** @import { Site } from "./requests.js" */

const API = "https://api.chess.com/pub/player";
const RULES = ["chess", "chess960", "oddschess"];
/** The site's answers may be a day old, so a month is whole only this long after its end. */
const SETTLED_MILLIS = 2 * 24 * 3600 * 1000;

/** @type {Site} */
export const chesscom = {
  label: "Chess.com",
  firstWait: 10,

  async fetchGames(download) {
    const { account } = download;
    const player = `${API}/${account.name.toLowerCase()}`;
    /** @type {{archives?: string[]} | null} */
    const index = await requestJson(chesscom, download, `${player}/games/archives`);
    if (!index?.archives?.length) {
      /** @type {{status?: string} | null} */
      const profile = await requestJson(chesscom, download, player);
      if (!profile) throw unknownName(chesscom, account.name);
      if (profile.status?.startsWith("closed"))
        throw new Failure(
          "that Chess.com account is closed, and its games are gone. If you have them in a file, drop it here",
        );
    }
    const months = (index?.archives ?? [])
      .flatMap((address) => address.match(/\d{4}\/\d\d$/) ?? [])
      .filter((month) => !account.months.includes(month));
    for (const [done, month] of months.reverse().entries()) {
      download.advance(done / months.length);
      /** @type {{games?: {pgn?: string, rules: string}[]} | null} */
      const archive = await requestJson(chesscom, download, `${player}/games/${month}`);
      const [year, number] = month.split("/").map(Number);
      if (Date.now() > Date.UTC(year, number) + SETTLED_MILLIS) account.months.push(month);
      await download.keep(archive?.games?.flatMap(({ pgn, rules }) => (RULES.includes(rules) && pgn) || []) ?? []);
    }
  },
};
