// The static site's worker. web/board/worker_client.js is its other end.
import { download } from "./download.js";
import { Host } from "./host.js";

/** @import { FromWorker, ToWorker } from "./types.js" */

/** @param {FromWorker} message */
const tell = (message) => postMessage(message);

/** @param {string} ticket */
function isRevoked(ticket) {
  const request = new XMLHttpRequest();
  request.open("GET", ticket, false);
  try {
    request.send();
    return false;
  } catch {
    return true;
  }
}

/** @param {WebAssembly.Module} compiled */
async function startHost(compiled) {
  const { default: createEngine } = await import(new URL("engine.js", location.href).href);
  const engine = await createEngine({
    /** @type {(imports: WebAssembly.Imports, use: (instance: WebAssembly.Instance) => void) => void} */
    instantiateWasm: (imports, use) => use(new WebAssembly.Instance(compiled, imports)),
  });
  return new Host(engine, (file) => download(file, (progress) => tell({ download: progress })));
}

/** @type {Promise<Host> | undefined} */
let host;

/** @param {ToWorker} message */
async function answer({ id, name, body, ticket, engine }) {
  host ??= startHost(engine);
  const watcher = {
    onProgress: (/** @type {object} */ progress) => tell({ id, progress }),
    isStopped: () => ticket !== undefined && isRevoked(ticket),
  };
  tell({ id, answer: await (await host).call(name, body, watcher) });
}

// The page hears of a reported error, and not of a rejected promise.
addEventListener("message", ({ data }) => answer(data).catch(reportError));
