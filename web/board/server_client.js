// The page of `plywood serve`. To abort a call closes its connection, which stops its search.
import { openBoard } from "./app.js";
import { EngineError } from "./engine.js";

/** @import { Client } from "./types.js" */

/** @param {ReadableStream<BufferSource>} body */
async function* linesOf(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = part.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/** @type {Client} */
async function callServer(name, body, { signal, onProgress }) {
  const headers = { "Content-Type": "application/json", Accept: "application/x-ndjson" };
  let answer;
  try {
    const response = await fetch(name, { method: "POST", headers, body, signal });
    for await (const line of linesOf(response.body ?? new ReadableStream())) {
      const message = JSON.parse(line);
      if (message.progress) queueMicrotask(() => onProgress?.(message.progress));
      else answer = message;
    }
  } catch {
    signal?.throwIfAborted();
  }
  if (!answer) throw new EngineError("The engine does not answer. Is plywood serve still running?");
  return answer;
}

openBoard(callServer);
