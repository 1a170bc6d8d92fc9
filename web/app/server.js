// The engine, as the local server of `touchmove app`.

import { Failure, setBanner } from "../shared/notices.js";
import { recall, remember } from "../shared/remembered.js";

/** @import { Engine } from "../shared/types.js" */

const MAX_FILE_MEGABYTES = 256;
const CHECK_MILLIS = 3000;
const GONE = "Touchmove has stopped. Run “touchmove app” again: your games and progress are saved.";
const STALE =
  "This page needs the address that Touchmove printed when it started. Open that once, and this page will go on.";

/**
 * @param {() => unknown} onReturn It is called when the server answers again, after it was gone.
 * @returns {Engine}
 */
export function connect(onReturn) {
  // The token leaves the address, which may be shared. Other tabs find it where it is kept.
  const token = new URLSearchParams(location.search).get("token");
  if (token) remember("token", token);
  history.replaceState(null, "", location.pathname + location.hash);
  let isLost = false;

  /** @param {string} message */
  const lose = (message) => {
    isLost = true;
    setBanner(message);
    return new Failure(message);
  };

  /**
   * @param {string} path
   * @param {BodyInit} body
   * @param {AbortSignal} [signal]
   * @param {boolean} [keepalive] Whether it must arrive though the page is closing.
   */
  const post = async (path, body, signal, keepalive) => {
    const headers = { Authorization: `Bearer ${recall("token")}` };
    const [status, text] = await fetch(path, { method: "POST", headers, body, signal, keepalive })
      .then(async (response) => /** @type {const} */ ([response.status, await response.text()]))
      .catch(() => Promise.reject(signal?.aborted ? signal.reason : lose(GONE)));
    if (status === 401) throw lose(STALE);
    if (isLost) {
      isLost = false;
      setBanner("");
      onReturn();
    }
    signal?.throwIfAborted();
    if (status === 413) throw new Failure("that is more than Touchmove takes at once");
    const answer = JSON.parse(text);
    if (status === 200) return answer;
    throw Object.assign(new Failure(answer.error), { encoding: answer.encoding });
  };

  /**
   * The bytes are read first, so that a file that cannot be is not taken for a server that has gone.
   * @param {string} path
   * @param {Blob} file
   * @param {{name: string} & Record<string, string>} query
   */
  const upload = async (path, file, query) => {
    if (file.size > MAX_FILE_MEGABYTES << 20)
      throw new Failure(
        `it is over ${MAX_FILE_MEGABYTES} MB: compress it, or give it to “touchmove app” as an argument`,
      );
    const bytes = await file
      .arrayBuffer()
      .catch(() => Promise.reject(new Failure("it cannot be read. If it is a folder, drop the files in it")));
    return post(`${path}?${new URLSearchParams(query)}`, bytes);
  };

  /** @type {Engine} */
  const engine = {
    ask: (type, fields, signal) => post("api", JSON.stringify({ type, ...fields }), signal, type === "act"),
    addGames: (name, bytes, how = {}) => upload("api/games", bytes, { name, ...how }),
    addDouble: (name, bytes) => upload("api/doubles", bytes, { name }),
  };
  setInterval(() => document.hidden || engine.ask("about", {}), CHECK_MILLIS);
  return engine;
}
