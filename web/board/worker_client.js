// The page of the static site. One worker searches, and another answers about the rules meanwhile.
import { byId, setText } from "../components/dom.js";
import { download } from "../worker/download.js";
import { openBoard } from "./app.js";
import { EngineError } from "./engine.js";

/** @import { Download, FromWorker, ToWorker } from "../worker/types.js" */
/** @import { Client } from "./types.js" */

/** @param {Download} progress */
function showDownload({ title, received, bytes, isOver }) {
  /** @param {number} count */
  const megabytes = (count) => (count / 1e6).toFixed(1);
  const bar = /** @type {HTMLProgressElement} */ (byId("download-bar"));
  byId("download").hidden = isOver;
  setText("download-title", `Loading ${title}`);
  setText("download-size", `${megabytes(received)}${bytes ? ` of ${megabytes(bytes)}` : ""} MB`);
  if (bytes) bar.value = received / bytes;
  else bar.removeAttribute("value");
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compileEngine() {
  try {
    return await WebAssembly.compile(await download({ name: "engine.wasm", title: "the engine" }, showDownload));
  } catch (error) {
    compiled = undefined;
    const remedy = location.protocol === "file:" ? " These files must come from a web server." : "";
    throw new EngineError(`The engine cannot start: ${/** @type {Error} */ (error).message}.${remedy}`);
  }
}

class EngineWorker {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, { resolve: (answer: object) => void, onProgress?: (progress: object) => void }>} */
  #calls = new Map();
  #latestId = 0;

  #start() {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ { data }) => {
      if ("download" in data) return showDownload(data.download);
      const waiting = this.#calls.get(data.id);
      if ("progress" in data) return waiting?.onProgress?.(data.progress);
      this.#calls.delete(data.id);
      waiting?.resolve(data.answer);
    };
    worker.onerror = () => {
      worker.terminate();
      this.#worker = undefined;
      for (const { resolve } of this.#calls.values()) resolve({ error: "The engine has failed. Try again." });
      this.#calls.clear();
    };
    return worker;
  }

  /**
   * A busy worker hears no message, and a plain file host allows no shared memory. So a search gets a ticket, the
   * address of a blob, and goes on only while it can still fetch that. Unlike ending the worker, this keeps its tables.
   * @type {Client}
   */
  call = async (name, body, { signal, onProgress }) => {
    compiled ??= compileEngine();
    const engine = await compiled;
    signal?.throwIfAborted();
    this.#worker ??= this.#start();
    const id = ++this.#latestId;
    const ticket = signal && URL.createObjectURL(new Blob());
    this.#worker.postMessage(/** @satisfies {ToWorker} */ ({ id, name, body, ticket, engine }));
    try {
      return await new Promise((resolve, reject) => {
        this.#calls.set(id, { resolve, onProgress });
        signal?.addEventListener("abort", () => reject(signal.reason));
      });
    } finally {
      if (ticket) URL.revokeObjectURL(ticket);
    }
  };
}

const [forRules, forSearches] = [new EngineWorker(), new EngineWorker()];
byId("one-thread").hidden = false;
openBoard((name, body, options) => (options.signal ? forSearches : forRules).call(name, body, options));
