// The way to the engine in this page's own workers. It takes the place of the way to a server.

import { Refusal, Thread } from "../engine/thread.js";
import { Failure, setBanner } from "../shared/notices.js";
import { loadEngine } from "./loading.js";

/** @import { Connection } from "../shared/types.js" */

/** Each has its own copy of the nets, and of the list of games. */
const MAX_STUDY_THREADS = 3;
const IDLE_MILLIS = 60_000;
const UNSAVED =
  "This browser is not keeping your changes: it is full, or forbids it. They last while this tab is open, and “Export all” in Games saves them.";

/** @type {(onReturn: () => unknown) => Connection} */
export const connect = () => {
  const module = loadEngine();
  // A thread does one thing at a time, so what must be quick never shares one with a search.
  const quick = new Thread(module);
  const [search, judge] = [0, 1].map(() => new Thread(module, { isInterruptible: true, idleMillis: IDLE_MILLIS }));
  let areFilesSaved = true;
  let canStudiesSave = true;
  const onSaved = (/** @type {boolean} */ isSaved) => {
    areFilesSaved = isSaved;
    setBanner(isSaved ? "" : UNSAVED);
  };
  const files = new Thread(module, { onSaved });
  const studies = Array.from(
    { length: Math.min(MAX_STUDY_THREADS, navigator.hardwareConcurrency || 1) },
    () => new Thread(module, { idleMillis: IDLE_MILLIS, onSaved: (isSaved) => (canStudiesSave &&= isSaved) }),
  );
  // A browser freezes a page that is left, for Back, and a transaction that is frozen holds up every other tab.
  const pause = (/** @type {boolean} */ isPaused) => [files, ...studies].forEach((thread) => thread.pause(isPaused));
  addEventListener("pagehide", () => pause(true));
  addEventListener("pageshow", ({ persisted }) => persisted && pause(false));
  /** @type {Record<string, Thread>} For the requests that touch no file. */
  const thinkers = {
    ...Object.fromEntries(
      ["about", "position", "forecast", "byRating", "openings", "odds", "tree"].map((type) => [type, quick]),
    ),
    lines: search,
    judge,
    lesson: judge,
    challenge: judge,
  };

  /** @type {Connection["ask"]} */
  const ask = async (request, signal) => {
    const [thinker, text] = [!request.id && thinkers[request.type], JSON.stringify(request)];
    if (thinker) return thinker.call("think", [text], signal);
    // What is not saved, only its own thread can see.
    const canShare = () => request.type === "studyGame" && areFilesSaved && canStudiesSave;
    const idlest = studies.reduce((one, other) => (other.load < one.load ? other : one));
    const answer = canShare() && (await idlest.call("answer", [text], signal));
    return answer && canShare() ? answer : files.call("answer", [text], signal);
  };
  return {
    ask: (request, signal) => ask(request, signal).catch(asFailure),
    upload(upload, bytes) {
      // A browser may otherwise clear the games to make room.
      navigator.storage?.persist?.();
      return files.call("receive", [JSON.stringify(upload), new Uint8Array(bytes)]).catch(asFailure);
    },
    backup: () => files.call("backup", []).catch(asFailure),
  };
};

/** @param {unknown} error */
const asFailure = (error) => Promise.reject(error instanceof Refusal ? Failure.from(error.answer) : error);
