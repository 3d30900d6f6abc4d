// Where the board is. It goes to a new place only once the engine has accepted that, so bad input loses nothing.
import { pushAddress, replaceAddress } from "../components/address.js";
import { byId, setText } from "../components/dom.js";
import { capitalised } from "../components/words.js";
import { call, messageOf } from "./engine.js";
import { addressOf, afterMoves, startOf } from "./place.js";
/** @import { Findings, Place, Position } from "./types.js" */

/** @type {{ place: Place, position?: Position, findings: Findings }} */
export const now = { place: startOf({ game: "connect4" }), findings: { effort: {} } };

/** @type {((position: Position) => void)[]} */
export const onArrival = [];
/** They also hear of each arrival. @type {((position: Position) => void)[]} */
export const onFindings = [];

/** @param {Partial<Findings>} found */
export function addFindings(found) {
  Object.assign(now.findings, found);
  for (const listener of onFindings) if (now.position) listener(now.position);
}

/**
 * The fields that can be at fault, each with a place for a message beside it.
 * @typedef {"position" | "move" | "size"} Field
 */

/** @type {(field: Field | undefined, message?: string) => void} */
export function showMessage(field, message = "") {
  for (const name of ["position", "move", "size"]) {
    setText(`${name}-message`, name === field && message ? capitalised(message) : "");
    byId(name).setAttribute("aria-invalid", `${name === field}`);
  }
  if (field) byId(`${field}-message`).scrollIntoView({ block: "nearest" });
}

/** @type {(wanted: Place, isStep: boolean) => Promise<void>} */
async function arriveAt(wanted, isStep) {
  const { rules, moves, ply } = wanted;
  const position = await call("position", { ...rules, position: wanted.position, moves, ply });
  now.place = { ...wanted, moves: position.moves.map((move) => move.name) };
  now.position = position;
  showMessage(undefined);
  (isStep ? replaceAddress : pushAddress)(addressOf(now.place));
  for (const listener of onArrival) listener(position);
  addFindings({});
}

let queue = Promise.resolve(true);

/**
 * Changes wait their turn, so that keys which are pressed faster than the engine answers all count. The result says
 * whether the board went there.
 * @param {(place: Place) => Place | false | undefined | Promise<Place>} change
 * @param {{ isStep?: boolean, field?: Field }} how Back passes over a step, and the field gets any message
 */
export function go(change, { isStep = false, field = "position" } = {}) {
  const attempt = async () => {
    try {
      const wanted = await change(now.place);
      if (wanted) await arriveAt(wanted, isStep);
      return Boolean(wanted);
    } catch (error) {
      showMessage(field, messageOf(error));
      return false;
    }
  };
  queue = queue.then(attempt, attempt);
  return queue;
}

export function isPersonsTurn() {
  const { place, position } = now;
  return place.mode !== "play" || (position?.side === place.opponent?.side && !position?.outcome);
}

/** @param {string[]} moves */
export const play = (...moves) => go((place) => isPersonsTurn() && afterMoves(place, moves), { field: "move" });

/** @param {(ply: number) => number} change */
export const step = (change) =>
  go(
    (place) => {
      const ply = Math.max(0, Math.min(change(place.ply), place.moves.length));
      return ply !== place.ply && { ...place, ply };
    },
    { isStep: true },
  );
