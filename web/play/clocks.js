// The two clocks. The engine keeps the time, and is told how much has passed since it last answered.

import { el } from "../shared/dom.js";
import { clockTime } from "../shared/words.js";

/** @import { Play, Side } from "../shared/types.js" */

const TICK_MILLIS = 100;
/** Below this, tenths of a second are shown. */
const SHORT_MILLIS = 10_000;

export class Clocks {
  faces = {
    white: el("span", { class: "clock", role: "timer" }),
    black: el("span", { class: "clock", role: "timer" }),
  };
  /** @type {Play["clocks"]} */
  #times = { white: null, black: null };
  /** @type {Side | null} */
  #running = null;
  #since = performance.now();
  #onFlag;

  /**
   * @param {AbortSignal} signal
   * @param {() => unknown} onFlag It is called for as long as a flag is down.
   */
  constructor(signal, onFlag) {
    this.#onFlag = onFlag;
    const timer = setInterval(() => this.#tick(), TICK_MILLIS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  /** @param {Play} play As on the sites, no clock runs until each side has moved. */
  set({ clocks, mover, position, game, terms }) {
    const hasBegun = game.moves.length - terms.start.moves.length >= 2;
    [this.#times, this.#running, this.#since] = [clocks, mover && hasBegun ? position.turn : null, performance.now()];
    this.#tick();
  }

  /** The milliseconds that the engine has not been told of. */
  get elapsed() {
    return this.#running ? Math.round(performance.now() - this.#since) : 0;
  }

  /** The same, which are then taken as told. */
  take() {
    const [elapsed, side] = [this.elapsed, this.#running];
    const time = side && this.#times[side];
    if (side && time !== null) this.#times = { ...this.#times, [side]: time - elapsed };
    this.#since = performance.now();
    return elapsed;
  }

  #tick() {
    for (const side of /** @type {Side[]} */ (["white", "black"])) {
      const [time, face, isRunning] = [this.#times[side], this.faces[side], side === this.#running];
      const left = time === null ? null : Math.max(0, time - (isRunning ? this.elapsed : 0));
      const isShort = left !== null && left < SHORT_MILLIS;
      face.textContent =
        left === null ? "" : clockTime(left / 1000) + (isShort ? `.${Math.floor(left / 100) % 10}` : "");
      face.classList.toggle("running", isRunning);
      face.classList.toggle("short", isShort);
      if (isRunning && left === 0) this.#onFlag();
    }
  }
}
