// Work that takes time, and that may cease to be wanted.

/**
 * @param {number} millis
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function pause(millis, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const stop = () => reject(signal.reason);
    signal.addEventListener("abort", stop, { once: true });
    setTimeout(() => {
      signal.removeEventListener("abort", stop);
      resolve();
    }, millis);
  });
}

/**
 * For work of which only the latest counts. Each call of the result gives a signal, and aborts the one before.
 * @param {AbortSignal} outer It aborts them all.
 */
export function latestOnly(outer) {
  let latest = new AbortController();
  outer.addEventListener("abort", () => latest.abort());
  return () => {
    latest.abort();
    latest = new AbortController();
    if (outer.aborted) latest.abort();
    return latest.signal;
  };
}
