// Calls to the engine, wherever that runs.
/** @import { Answers, CallOptions, Client, Place } from "./types.js" */

/** Its message is for the person at the board. */
export class EngineError extends Error {}

/** @type {Client} */
let client;

/** @param {Client} chosen */
export function useClient(chosen) {
  client = chosen;
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {object} request
 * @param {CallOptions<Answers[Name]>} options
 */
export async function call(name, request, { signal, onProgress } = {}) {
  /** @param {object} progress */
  const report = (progress) => signal?.aborted || onProgress?.(/** @type {Answers[Name]} */ (progress));
  const answer = await client(name, JSON.stringify(request), { signal, onProgress: report });
  signal?.throwIfAborted();
  if ("error" in answer) throw new EngineError(`${answer.error}`);
  return /** @type {Answers[Name]} */ (answer);
}

/** The keywords for the position on the board. @param {Place} place */
export const positionAt = ({ rules, position, moves, ply }) => ({ ...rules, position, moves: moves.slice(0, ply) });

/**
 * Nothing for a search that was called off. Any other error is a fault of the page, and is thrown on.
 * @param {unknown} error
 */
export function messageOf(error) {
  if (error instanceof EngineError) return error.message;
  if (error instanceof DOMException && error.name === "AbortError") return undefined;
  throw error;
}
