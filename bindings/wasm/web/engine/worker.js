// The other side of `thread.js`.

import start, { Engine, Workspace } from "./bindings.js";
import { isSaved, withFiles } from "./files.js";

/** @type {Workspace | undefined} */
let ownWorkspace;
/** @type {{engine: Engine, model: number} | undefined} */
let loaded;

const workspace = () => (ownWorkspace ??= new Workspace());

/** @param {{number: number, file: Blob} | null} model */
function engine(model) {
  if (!loaded || loaded.model !== (model?.number ?? 0)) {
    const fresh = new Engine(model && new Uint8Array(new FileReaderSync().readAsArrayBuffer(model.file)));
    loaded?.engine.free();
    loaded = { engine: fresh, model: model?.number ?? 0 };
  }
  return loaded.engine;
}

/** @type {Record<string, (...args: any[]) => unknown>} */
const METHODS = {
  think: (request) => workspace().answer(request),
  answer: (request) => withFiles(() => workspace().answer(request)),
  receive: (upload, bytes) => withFiles(() => workspace().receive(upload, bytes)),
  backup: () => withFiles(() => new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (workspace().backup())])),

  load: (model) => void engine(model),
  predict: (model, /** @type {string[]} */ rows, options) => rows.map((row) => engine(model).predict(row, options)),
  hint: (model, row, options) => engine(model).hint(row, options),
  review: (model, pgn, options) => engine(model).review(pgn, options),
  rate: (model, pgn, options) => engine(model).rate(pgn, options),
  bench: () => Engine.bench(),
};

onmessage = async ({ data: { method, args, module } }) => {
  try {
    await start({ module_or_path: module });
    postMessage({ value: await METHODS[method](...args), isSaved: isSaved() });
  } catch (error) {
    postMessage(typeof error === "string" ? { refusal: error, isSaved: isSaved() } : { crash: String(error) });
  }
};
