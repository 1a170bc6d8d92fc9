// Reviews of the user's own games, as the engine works them out.

import { PRACTICE_NAME } from "../shared/words.js";

/**
 * @import { Engine } from "../shared/types.js"
 * @import { ReviewSource } from "./screen.js"
 */

/**
 * @param {Engine} engine
 * @returns {ReviewSource}
 */
export const liveReviews = (engine) => ({
  engine,
  games: [],
  async *follow(wanted, signal) {
    const id = wanted ?? (await engine.ask("games", {}, signal)).rows[0]?.id;
    for (let isDone = !id; !isDone;) {
      const reviewed = await engine.ask("review", { id }, signal);
      isDone = !reviewed.review.pending;
      const { names, side } = reviewed.review;
      if (side && names[side] === PRACTICE_NAME) names[side] = "You";
      yield reviewed;
    }
  },
});
