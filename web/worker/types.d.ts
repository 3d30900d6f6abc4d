// What passes between the static site's page, its worker and the engine in that.

export interface DataFile {
  name: string;
  title: string;
  bytes?: number;
}

export interface Download {
  title: string;
  received: number;
  bytes?: number;
  isOver: boolean;
}

export interface ToWorker {
  id: number;
  name: string;
  body: string;
  /** A search stops once this address can no longer be fetched. */
  ticket?: string;
  engine: WebAssembly.Module;
}

export type FromWorker = { download: Download } | { id: number; progress: object } | { id: number; answer: object };

export interface Watcher {
  onProgress(progress: object): void;
  isStopped(): boolean;
}

/** wasm/worker.cpp, as Emscripten wraps it. */
export interface EngineModule {
  HEAPU8: Uint8Array;
  UTF8ToString(text: number): string;
  stringToNewUTF8(text: string): number;
  _free(memory: number): void;
  _answer(call: number, body: number): number;
  _room_for(name: number, bytes: number): number;
  onProgress(json: string): void;
  isStopped(): boolean;
}
