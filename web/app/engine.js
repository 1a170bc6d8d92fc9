// All of Touchmove, over any connection.

import { Failure } from "../shared/notices.js";

/** @import { Connection, Engine } from "../shared/types.js" */

const MAX_FILE_MEGABYTES = 256;

/**
 * @param {Connection} connection
 * @returns {Engine}
 */
export function engineOn(connection) {
  /**
   * The bytes are read first, so that a file that cannot be is not taken for a connection that has gone.
   * @param {Record<string, string>} what
   * @param {Blob} file
   */
  const upload = async (what, file) => {
    if (file.size > MAX_FILE_MEGABYTES << 20)
      throw new Failure(
        `it is over ${MAX_FILE_MEGABYTES} MB${what.kind === "games" ? ": compress it, or split it" : ""}`,
      );
    const bytes = await file
      .arrayBuffer()
      .catch(() => Promise.reject(new Failure("it cannot be read. If it is a folder, drop the files in it")));
    return JSON.parse(await connection.upload(what, bytes));
  };
  return {
    async ask(type, fields, signal) {
      const answer = await connection.ask({ type, ...fields }, signal);
      signal?.throwIfAborted();
      return JSON.parse(answer);
    },
    addGames: (name, bytes, how = {}) => upload({ kind: "games", name, ...how }, bytes),
    addDouble: (name, bytes) => upload({ kind: "double", name }, bytes),
    readRepertoire: (name, bytes, how = {}) => upload({ kind: "repertoire", name, ...how }, bytes),
    restore: (bytes) => upload({ kind: "backup", name: "" }, bytes),
    backup: connection.backup,
  };
}
