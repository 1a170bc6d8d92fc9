// The other side of `compile.js`.

async function compileEngine() {
  const response = await fetch("touchmove.bin");
  if (!response.ok || !response.body) throw new Error(`the server answers ${response.status}`);
  const total = Number(response.headers.get("Content-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      if (total) postMessage({ share: Math.min(1, received / total) });
      stream.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(joinHalves(await new Response(unpacked).arrayBuffer()));
}

/** @param {ArrayBuffer} buffer As `pack` in `examples/site.rs` lays it out. */
function joinHalves(buffer) {
  const [pairs, bytes] = [new DataView(buffer).getUint32(0, true), new Uint8Array(buffer, 4)];
  const start = bytes.length - 2 * pairs;
  const halves = bytes.slice(start);
  for (let pair = 0; pair < pairs; pair++) {
    bytes[start + 2 * pair] = halves[pair];
    bytes[start + 2 * pair + 1] = halves[pairs + pair];
  }
  return bytes;
}

compileEngine().then(
  (module) => postMessage({ module }),
  (error) =>
    postMessage({
      error:
        error instanceof ReferenceError || error instanceof WebAssembly.CompileError
          ? "this browser is too old for the engine, which needs WebAssembly with SIMD"
          : `the engine could not be fetched (${error.message}). Check that you are online`,
    }),
);
