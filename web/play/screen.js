// Play: the game in progress, or else the terms of a new one.

import { GameScreen } from "./game.js";
import { setUp } from "./setup.js";

/** @import { Engine, Visit } from "../shared/types.js" */

/**
 * @param {Engine} engine
 * @param {Visit} visit
 */
export async function openPlay(engine, visit) {
  const current = await engine.ask("currentGame", {}, visit.signal);
  return current && !visit.place.has("new")
    ? new GameScreen(engine, visit.signal, current).stage.element
    : setUp(engine, visit, current);
}
