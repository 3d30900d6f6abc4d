// Values and moves' numbers, as people read them.
/** @import { Game, Outcome, Proven, Side } from "./types.js" */

export const signs = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/** @type {(count: number, one: string, many?: string) => string} */
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** @type {(side: Side) => Side} */
export const otherSide = (side) => (side === 0 ? 1 : 0);

/** @type {(score: number) => Outcome} */
export const outcomeOf = (score) => (score > 0 ? "win" : score < 0 ? "loss" : "draw");

/** "in 7", "by 4", or for a win whose length is still open "≤ 9". @param {Proven} proven */
export function extentText({ outcome, score, plies }) {
  if (!outcome || outcome === "draw") return "";
  if (score === undefined) return plies ? `≤ ${plies}` : "";
  return plies ? `in ${plies}` : `by ${Math.abs(score)}`;
}

/** "wins in 7 plies", "loses by 4", "draws". @param {Proven} proven */
export function provenInWords({ outcome, score, plies }) {
  if (!outcome) return "not proven";
  const verb = { win: "wins", draw: "draws", loss: "loses" }[outcome];
  if (outcome === "draw") return verb;
  if (plies) return `${verb} in ${score === undefined && plies > 1 ? "at most " : ""}${counted(plies, "ply", "plies")}`;
  return score === undefined ? verb : `${verb} by ${Math.abs(score)}`;
}

/** @type {(number: number, decimals: number) => string} */
export const signed = (number, decimals) => ["−", "", "+"][Math.sign(number) + 1] + Math.abs(number).toFixed(decimals);

/** From -1 to 1, by Lichess's formula for the winning chances. @param {number} centipawns */
export const leadOf = (centipawns) => 2 / (1 + Math.exp(-0.00368208 * centipawns)) - 1;

/**
 * Of the move that leads to `ply`, in a game from the position `start`. Chess and checkers count a move of each side
 * as one, and the other games count plies.
 * @type {(game: Game, start: string, ply: number) => string}
 */
export function moveNumber(game, start, ply) {
  if (game.isSolvable) return `${ply}.`;
  const [, side, , , , number = 1] = start.split(" ");
  const plies = ply - 1 + (side === "b" || start.startsWith("W:") ? 1 : 0);
  return `${Number(number) + Math.floor(plies / 2)}${plies % 2 ? "…" : "."}`;
}

/**
 * What goes before a move in a line, which is its `step`th.
 * @type {(number: string, game: Game, step: number) => string}
 */
export const numberInLine = (number, game, step) =>
  game.isSolvable || (step > 0 && number.endsWith("…")) ? "" : `${number}\u00a0`;
