// A place on the board, and its address: `#game=chess&moves=e2e4,e7e5&ply=1`.
/** @import { Mode, Place, Rules } from "./types.js" */

/** The level above the engine's own, at which it plays as well as it can. */
export const FULL_STRENGTH = 10;
const USUAL_LEVEL = 3;
/** @type {Mode[]} */
export const MODES = ["explore", "play", "review"];

/** @type {(rules: Rules, mode?: Mode) => Place} */
export const startOf = (rules, mode = "explore") => ({
  rules,
  mode,
  position: "start",
  moves: [],
  ply: 0,
  isFlipped: false,
});

/** @type {(side: 0 | 1, level?: number) => NonNullable<Place["opponent"]>} */
export const newOpponent = (side, level = USUAL_LEVEL) => ({
  side,
  level,
  seed: 1 + Math.floor(Math.random() * 999_999),
});

/** How many moves the two have in common at their start. @type {(one: string[], other: string[]) => number} */
export function sharedMoves(one, other) {
  const parting = one.findIndex((move, index) => move !== other[index]);
  return parting < 0 ? one.length : parting;
}

/**
 * After these moves from the position on the board. The moves that followed there stay if they begin so. Otherwise the
 * game is kept, for the way back from a line of one's own.
 * @type {(place: Place, played: string[]) => Place}
 */
export function afterMoves(place, played) {
  const moves = [...place.moves.slice(0, place.ply), ...played];
  const ply = moves.length;
  if (place.mode === "play") return { ...place, moves, ply, kept: undefined };
  if (place.kept && sharedMoves(moves, place.kept) === ply)
    return { ...place, moves: place.kept, ply, kept: undefined };
  if (sharedMoves(moves, place.moves) === ply) return { ...place, ply };
  const kept = place.kept ?? (place.ply < place.moves.length ? place.moves : undefined);
  // A game that goes on here is no longer the one that was played against the engine.
  return { ...place, moves, ply, kept, opponent: kept && place.opponent };
}

/** @param {Place} place */
export function addressOf({ rules, position, moves, ply, kept, mode, opponent, isFlipped }) {
  const fields = {
    ...rules,
    position: position !== "start" && position,
    moves: moves.join(),
    ply: ply < moves.length && ply,
    kept: kept?.join(),
    mode: mode !== "explore" && mode,
    ...opponent,
    flipped: isFlipped,
  };
  const given = Object.entries(fields).filter(([, value]) => value || value === 0);
  const query = new URLSearchParams(given.map(([name, value]) => [name, value === true ? "1" : `${value}`]));
  // These three need no escape after `#`, and a position is far easier to read with them.
  return `#${query}`.replaceAll(/%(2C|2F|3A)/g, decodeURIComponent);
}

/** Whether the game, the position and the moves make sense is for the engine to say. @type {(hash: string) => Place} */
export function placeAt(hash) {
  const query = new URLSearchParams(hash.slice(1));
  /** @param {string} name */
  const text = (name) => query.get(name) || undefined;
  /** @type {(name: string, least: number, most: number) => number | undefined} */
  const count = (name, least, most) =>
    /^\d+$/.test(text(name) ?? "") ? Math.max(least, Math.min(Number(text(name)), most)) : undefined;
  const moves = text("moves")?.split(",") ?? [];
  const mode = MODES.find((name) => name === text("mode")) ?? "explore";
  const opponent = newOpponent(text("side") === "1" ? 1 : 0, count("level", 1, FULL_STRENGTH));
  return {
    rules: {
      game: text("game") ?? "connect4",
      size: text("size"),
      inarow: count("inarow", 0, 99),
      rules: text("rules"),
      chess960: query.has("chess960"),
      zero_based: query.has("zero_based"),
    },
    position: text("position") ?? "start",
    moves,
    ply: count("ply", 0, moves.length) ?? moves.length,
    kept: text("kept")?.split(","),
    mode,
    opponent:
      mode === "play" || query.has("level")
        ? { ...opponent, seed: count("seed", 0, 1e15) ?? opponent.seed }
        : undefined,
    isFlipped: query.has("flipped"),
  };
}
