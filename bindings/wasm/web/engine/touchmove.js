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
  const call = async (method, input, options = {}) => {
    if (typeof options !== "object") throw new TypeError("the options are an object, such as { elo: 1500 }");
    const { signal, ...others } = options;
    return thread.call(method, [model, input, json(others)], signal);
  };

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
    rate: async (pgn, options) => JSON.parse(await call("rate", String(pgn), options)),
    async loadModel(bytes) {
      if (typeof bytes === "string") throw new TypeError("a model is a Blob or bytes: fetch it first");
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
const rowOf = (position) => json(typeof position === "string" ? { fen: position } : (position ?? null));

/** @param {unknown} value NaN would otherwise become null, which is no value at all. */
const json = (value) =>
  JSON.stringify(value, (_, part) => (typeof part === "number" && !isFinite(part) ? String(part) : part));
