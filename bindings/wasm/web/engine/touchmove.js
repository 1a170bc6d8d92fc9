// Touchmove for any page. `touchmove.d.ts` describes it.

import { compile } from "./compile.js";
import { Thread } from "./thread.js";

/** @import { Options, Position, Touchmove } from "./touchmove.js" */

/** @type {typeof import("./touchmove.js").load} */
export async function load({ onProgress } = {}) {
  const thread = new Thread(Promise.resolve(await compile(onProgress)), { isInterruptible: true });
  /** @type {{number: number, file: Blob} | null} It goes with each call, as the worker may have been started afresh. */
  let model = null;
  let models = 0;

  /**
   * @param {string} method
   * @param {unknown} input
   * @param {Options} options
   */
  const call = (method, input, { signal, ...options } = {}) =>
    thread.call(method, [model, input, JSON.stringify(options)], signal);

  /** @type {Touchmove} */
  const engine = {
    /** @type {(positions: Position | Position[], options?: Options) => Promise<any>} */
    async predict(positions, options) {
      /** @type {string[]} */
      const answers = await call("predict", [positions].flat().map(rowOf), options);
      const forecasts = answers.map((answer) => JSON.parse(answer));
      if (Array.isArray(positions)) return forecasts;
      if (forecasts[0].error) throw new Error(forecasts[0].error);
      return forecasts[0];
    },
    hint: async (position, options) => JSON.parse(await call("hint", rowOf(position), options)),
    review: async (pgn, options) => JSON.parse(await call("review", String(pgn), options)),
    async loadModel(bytes) {
      const next = bytes === null ? null : { number: ++models, file: new Blob([bytes]) };
      await thread.call("load", [next]);
      model = next;
    },
    async bench() {
      const run = async () => JSON.parse(await thread.call("bench", []));
      return { firstMillis: (await run()).millis, ...(await run()) };
    },
    close: () => thread.close(),
  };
  await engine.loadModel(null);
  return engine;
}

/** @param {Position} position */
const rowOf = (position) => JSON.stringify(typeof position === "string" ? { fen: position } : (position ?? null));
