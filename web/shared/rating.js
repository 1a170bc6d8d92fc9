// Choosing a rating in a pool.

import { el, select } from "./dom.js";

/** @import { Engine, Pool, Rating } from "./types.js" */

const STEP = 50;
/** A club player's. */
export const USUAL = { rating: 1500, pool: "lichess-blitz" };

/**
 * The user's own, if their games give it.
 * @param {Engine} engine
 * @param {AbortSignal} signal
 * @returns {Promise<Rating>}
 */
export const ownRating = async (engine, signal) => (await engine.ask("library", {}, signal)).rating ?? USUAL;

export class RatingPicker {
  figure = el("output", "rating");
  slider = el("input", { type: "range", step: STEP, "aria-label": "Rating" });

  /**
   * @param {Pool[]} pools
   * @param {Rating} start
   * @param {() => unknown} onChange
   */
  constructor(pools, start, onChange) {
    const fit = (/** @type {number} */ rating) => {
      const { least, most } = pools[this.pools.selectedIndex];
      Object.assign(this.slider, {
        min: Math.ceil(least / STEP) * STEP,
        max: Math.floor(most / STEP) * STEP,
        value: rating,
      });
      this.figure.value = this.slider.value;
    };
    const changed = () => {
      fit(this.slider.valueAsNumber);
      onChange();
    };
    this.pools = select(
      "Kind of rating",
      pools.map(({ name, label }) => [name, label]),
      start.pool ?? USUAL.pool,
      changed,
    );
    this.slider.addEventListener("input", changed);
    fit(start.rating || USUAL.rating);
  }

  get controls() {
    return [this.figure, this.slider, this.pools];
  }

  /** @returns {Rating} */
  get value() {
    return { rating: this.slider.valueAsNumber, pool: this.pools.value };
  }
}
