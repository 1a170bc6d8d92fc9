// Fetching the engine, which the page shows.

import { compile } from "../engine/compile.js";
import { button, el, fill } from "../shared/dom.js";
import { sentence } from "../shared/words.js";

/**
 * If that fails, it says why and never settles.
 * @returns {Promise<WebAssembly.Module>}
 */
export function loadEngine() {
  const meter = el("progress", { "aria-label": "Loading" });
  const text = el(
    "p",
    "",
    "The engine is about 7 MB.",
    navigator.serviceWorker && " After this visit, it works offline.",
  );
  const screen = el("div", { class: "empty loading", role: "status" }, el("h2", "", "Loading Touchmove"), meter, text);
  document.body.append(screen);
  return new Promise((resolve) => {
    const finish = (/** @type {WebAssembly.Module} */ module) => {
      screen.remove();
      // Only now, or the engine would be fetched twice at once. A page that came by plain HTTP has no service worker.
      navigator.serviceWorker?.register("service-worker.js").catch(() => null);
      resolve(module);
    };
    compile((share) => (meter.value = share)).then(finish, ({ message }) =>
      fill(
        screen,
        el("h2", "", "Touchmove could not start"),
        el("p", "", sentence(message)),
        button("Try again", () => location.reload(), "primary"),
      ),
    );
  });
}
