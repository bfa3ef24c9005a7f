// Plain JavaScript, so that a thread starts without a compiler. session.ts is the other end.
import { parentPort } from "node:worker_threads";

let session;

async function answer({ graph, options, feeds }) {
  // Loaded here, so that a platform without its binary gives an error and not a crash.
  const { InferenceSession, Tensor } = await import("onnxruntime-node").catch((error) => {
    // It is an optional dependency, which npm drops when its install script cannot download GPU libraries.
    const advice = "If onnxruntime-node is missing, install Stormdesk again with ONNXRUNTIME_NODE_INSTALL=skip";
    throw new Error(`${error.message}. ${advice}`);
  });
  if (graph) {
    await session?.release();
    session = await InferenceSession.create(graph, options);
    return {};
  }
  const tensors = session.inputNames.map((name) => {
    if (!feeds[name]) throw new Error(`it takes an unknown input, ${name}`);
    return [name, new Tensor(feeds[name].data, feeds[name].dims)];
  });
  const { data, dims } = (await session.run(Object.fromEntries(tensors)))[session.outputNames[0]];
  if (!(data instanceof Float32Array)) throw new Error("its output is not 32-bit floats");
  return { data, dims };
}

parentPort.on("message", async (request) => {
  parentPort.postMessage(await answer(request).catch((error) => ({ error: error.message })));
});
