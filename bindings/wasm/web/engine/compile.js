// Fetches, unpacks and compiles the engine, away from the page's own thread.

/**
 * @param {(share: number) => unknown} [onProgress] It is told how much has come, from 0 to 1.
 * @returns {Promise<WebAssembly.Module>}
 */
export function compile(onProgress) {
  const worker = new Worker(new URL("compile-worker.js", import.meta.url));
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(new Error("the engine could not be fetched. Check that you are online"));
    worker.onmessage = ({ data: { share, module, error } }) =>
      module ? resolve(module) : error ? reject(new Error(error)) : onProgress?.(share);
  }).finally(() => worker.terminate());
}
