// The engine in a worker, which starts when it is needed and takes calls one at a time.

/**
 * @typedef {{method: string, args: unknown[], resolve: (value: any) => void, reject: (error: unknown) => void,
 *   signal?: AbortSignal}} Call
 *
 * @typedef {object} Options
 * @property {boolean} [isInterruptible] Whether it may be ended to stop a call, which loses all that it remembers.
 * @property {number} [idleMillis] After so long with no call, it gives up its memory.
 * @property {(isSaved: boolean) => unknown} [onSaved] It is told after each call whether the files are all stored.
 */

/** A call that is no longer wanted may take this much longer, as starting afresh takes time too. */
const GRACE_MILLIS = 200;
const CLOSED = "the engine is closed";

/** The engine's reason for not answering. */
export class Refusal extends Error {
  /** @param {{error: string, encoding?: string | null}} answer */
  constructor(answer) {
    super(answer.error);
    this.answer = answer;
  }
}

export class Thread {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Call[]} */
  #waiting = [];
  /** @type {Call | null} */
  #running = null;
  #idleTimer = 0;
  #isClosed = false;
  #isPaused = false;
  #module;
  #options;

  /**
   * @param {Promise<WebAssembly.Module>} module
   * @param {Options} options
   */
  constructor(module, options = {}) {
    this.#module = module;
    this.#options = options;
  }

  /** How many calls it has yet to answer. */
  get load() {
    return this.#waiting.length + Number(this.#running !== null);
  }

  /**
   * @param {string} method One of those in `worker.js`.
   * @param {unknown[]} args
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  call(method, args, signal) {
    const over = new AbortController();
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#isClosed) throw new Error(CLOSED);
      const call = { method, args, resolve, reject, signal };
      signal?.addEventListener("abort", () => this.#abandon(call), { signal: over.signal });
      this.#waiting.push(call);
      this.#module.then((module) => this.#next(module));
    }).finally(() => over.abort());
  }

  /** @param {boolean} isPaused Meanwhile it has no worker. The call that it was on is then made again. */
  pause(isPaused) {
    this.#isPaused = isPaused;
    if (this.#running) this.#waiting.unshift(this.#running);
    this.#end();
  }

  /** Every call fails, and the memory is given up. */
  close() {
    this.#isClosed = true;
    for (const call of [this.#running, ...this.#waiting.splice(0)]) call?.reject(new Error(CLOSED));
    this.#end();
  }

  /** @param {Call} call */
  #abandon(call) {
    call.reject(call.signal?.reason);
    this.#waiting = this.#waiting.filter((other) => other !== call);
    if (this.#options.isInterruptible) setTimeout(() => this.#running === call && this.#end(), GRACE_MILLIS);
  }

  #end() {
    this.#worker?.terminate();
    [this.#worker, this.#running] = [null, null];
    this.#module.then((module) => this.#next(module));
  }

  /** @param {WebAssembly.Module} module */
  #next(module) {
    if (this.#running || this.#isPaused) return;
    clearTimeout(this.#idleTimer);
    this.#running = this.#waiting.shift() ?? null;
    if (this.#running) {
      const { method, args } = this.#running;
      (this.#worker ??= this.#start(module)).postMessage({ method, args, module });
    } else if (this.#worker && this.#options.idleMillis) {
      this.#idleTimer = setTimeout(() => this.#end(), this.#options.idleMillis);
    }
  }

  /** @param {WebAssembly.Module} module */
  #start(module) {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    const crash = (/** @type {string} */ cause) => {
      this.#running?.reject(new Refusal({ error: `the engine has stopped, perhaps for lack of memory (${cause})` }));
      this.#end();
    };
    worker.onerror = ({ message }) => worker === this.#worker && crash(message ?? "it could not be fetched");
    worker.onmessage = ({ data }) => {
      if (worker !== this.#worker) return;
      if ("crash" in data) return crash(data.crash);
      this.#options.onSaved?.(data.isSaved);
      if ("refusal" in data) this.#running?.reject(new Refusal(JSON.parse(data.refusal)));
      else this.#running?.resolve(data.value);
      this.#running = null;
      this.#next(module);
    };
    return worker;
  }
}
