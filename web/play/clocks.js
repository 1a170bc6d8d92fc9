// The two clocks. The engine keeps the time, and is told how long the side to move has thought.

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
  #thought = 0;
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
  set({ clocks, mover, position, game, terms, thought }) {
    this.#thought = thought;
    const hasBegun = game.moves.length - terms.start.moves.length >= 2;
    [this.#times, this.#running, this.#since] = [clocks, mover && hasBegun ? position.turn : null, performance.now()];
    this.#tick();
  }

  /** The milliseconds since the engine last answered. */
  get #elapsed() {
    return this.#running ? Math.round(performance.now() - this.#since) : 0;
  }

  get thought() {
    return this.#thought + this.#elapsed;
  }

  #tick() {
    for (const side of /** @type {Side[]} */ (["white", "black"])) {
      const [time, face, isRunning] = [this.#times[side], this.faces[side], side === this.#running];
      const left = time === null ? null : Math.max(0, time - (isRunning ? this.#elapsed : 0));
      const isShort = left !== null && left < SHORT_MILLIS;
      face.textContent =
        left === null ? "" : clockTime(left / 1000) + (isShort ? `.${Math.floor(left / 100) % 10}` : "");
      face.classList.toggle("running", isRunning);
      face.classList.toggle("short", isShort);
      if (isRunning && left === 0) this.#onFlag();
    }
  }
}
