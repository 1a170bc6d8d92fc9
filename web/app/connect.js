// The way to the local server of `touchmove app`. The static site has its own file in the place of this one.

import { Failure, setBanner } from "../shared/notices.js";
import { recall, remember } from "../shared/remembered.js";

/** @import { Connection } from "../shared/types.js" */

const CHECK_MILLIS = 3000;
const GONE = "Touchmove has stopped. Run “touchmove app” again: your games and progress are saved.";
const STALE =
  "This page needs the address that Touchmove printed when it started. Open that once, and this page will go on.";

/**
 * @param {() => unknown} onReturn It is called when the server answers again, after it was gone.
 * @returns {Connection}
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
    const [status, answer] = await fetch(path, { method: "POST", headers, body, signal, keepalive })
      .then(async (response) => /** @type {const} */ ([response.status, await response.blob()]))
      .catch(() => Promise.reject(signal?.aborted ? signal.reason : lose(GONE)));
    if (status === 401) throw lose(STALE);
    if (isLost) {
      isLost = false;
      setBanner("");
      onReturn();
    }
    if (status === 413) throw new Failure("that is more than Touchmove takes at once");
    if (status !== 200) throw Failure.from(JSON.parse(await answer.text()));
    return answer;
  };

  /** @type {Connection} */
  const connection = {
    ask: async (request, signal) => (await post("api", JSON.stringify(request), signal, request.type === "act")).text(),
    upload: async (upload, bytes) => (await post(`api/upload?${new URLSearchParams(upload)}`, bytes)).text(),
    backup: () => post("api/backup", ""),
  };
  setInterval(() => document.hidden || connection.ask({ type: "about" }), CHECK_MILLIS);
  return connection;
}
