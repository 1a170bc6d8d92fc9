// Beginning a game.

/** @import { Engine, Terms } from "../shared/types.js" */

/**
 * @param {Engine} engine
 * @param {Omit<Terms, "date" | "time">} terms
 */
export function beginGame(engine, terms) {
  const now = new Date();
  const [date, time] = new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().split("T");
  return engine.ask("newGame", { terms: { ...terms, date: date.replaceAll("-", "."), time: time.slice(0, 8) } });
}
