// Makes calls to the engine in WebAssembly, and gives it the books and networks that it asks for.
/** @import { DataFile, EngineModule, Watcher } from "./types.js" */

export class Host {
  #engine;
  #fetchFile;
  /** @type {Map<string, Promise<void>>} */
  #files = new Map();

  /**
   * @param {EngineModule} engine
   * @param {(file: DataFile) => Promise<ArrayBuffer>} fetchFile
   */
  constructor(engine, fetchFile) {
    this.#engine = engine;
    this.#fetchFile = fetchFile;
  }

  /** @type {(texts: string[], use: (addresses: number[]) => number) => number} */
  #withTexts(texts, use) {
    const addresses = texts.map((text) => this.#engine.stringToNewUTF8(text));
    const result = use(addresses);
    for (const address of addresses) this.#engine._free(address);
    return result;
  }

  /** @param {DataFile} file */
  async #install(file) {
    const bytes = new Uint8Array(await this.#fetchFile(file));
    const room = this.#withTexts([file.name], ([name]) => this.#engine._room_for(name, bytes.length));
    this.#engine.HEAPU8.set(bytes, room);
  }

  /**
   * A call that needs a file which is not here yet is made again once it is.
   * @type {(name: string, body: string, watcher: Watcher) => Promise<object>}
   */
  async call(name, body, watcher) {
    while (!watcher.isStopped()) {
      this.#engine.onProgress = (json) => watcher.onProgress(JSON.parse(json));
      this.#engine.isStopped = watcher.isStopped;
      const text = this.#withTexts([name, body], (addresses) => this.#engine._answer(addresses[0], addresses[1]));
      const answer = JSON.parse(this.#engine.UTF8ToString(text));
      /** @type {DataFile | undefined} */
      const file = answer.needs;
      if (!file) return answer;
      if (!this.#files.has(file.name)) this.#files.set(file.name, this.#install(file));
      try {
        await this.#files.get(file.name);
      } catch (error) {
        this.#files.delete(file.name);
        return { error: `Cannot load ${file.title}: ${/** @type {Error} */ (error).message}` };
      }
    }
    return { error: "the call was stopped" };
  }
}
