// What the findings add up to, and words for it.
import { capitalised, leadOf, otherSide, outcomeOf, provenInWords, signed } from "../components/words.js";

/** @import { Outcome, Proven, Side } from "../components/types.js" */
/** @import { Findings, Line, Position } from "./types.js" */

/** A search scores a win in n plies as this less n. No estimate comes within `LONGEST_WIN` of it. */
const WIN = 32000;
const LONGEST_WIN = 1000;

/** @type {(position: Position, side: Side) => string} */
export const sideName = ({ game }, side) => capitalised(game.sides[side]);

/** Larger for a better move. One that is not proven comes after the wins. @param {Proven} proven */
function worthOf({ outcome, score, plies = 999 }) {
  if (outcome === "win") return 3000 + (score ?? 0) - plies;
  return outcome === undefined ? 1000 : outcome === "draw" ? 0 : -3000 + (score ?? 0) + plies;
}

/** The best first. @param {Record<string, Proven>} results */
export const ranked = (results) => Object.entries(results).sort(([, a], [, b]) => worthOf(b) - worthOf(a));

/**
 * What is proven of the position, and a move that gets it.
 * @type {(results?: Record<string, Proven>) => (Proven & { move: string }) | undefined}
 */
export function provenBest(results = {}) {
  const moves = ranked(results);
  if (!moves[0]?.[1].outcome) return undefined;
  const [move, best] = moves[0];
  /** @param {[string, Proven]} other */
  const isSettled = ([, { outcome = best.outcome, score }]) => outcome !== best.outcome || score !== undefined;
  if (moves.every(isSettled)) return { ...best, move };
  // A loss is known to come only once the longest defence is.
  const hasLength = best.outcome === "win" || moves.every(([, { plies }]) => plies);
  const longest = Math.max(...moves.map(([, { plies = 0 }]) => plies));
  return { move, outcome: best.outcome, plies: best.outcome === "win" ? best.plies : hasLength ? longest : undefined };
}

/**
 * A win or a loss that a search has seen is a proof, though a quicker one may exist.
 * @type {(line: Line) => Proven | undefined}
 */
export const provenOf = ({ score = 0 }) =>
  Math.abs(score) > WIN - LONGEST_WIN ? { outcome: outcomeOf(score), plies: WIN - Math.abs(score) } : undefined;

/**
 * Chess players expect scores for the side that moves first. In the other games all is for the mover.
 * @param {Position} position
 */
export const viewOf = ({ game, side }) => (game.isSolvable ? side : 0);

/** @type {(position: Position, line: Line) => string} */
export function estimateText(position, { score = 0, mate, win_rate }) {
  const sign = viewOf(position) === position.side ? 1 : -1;
  if (mate) return `#${sign * mate}`.replace("-", "−");
  if (win_rate !== undefined) return `${Math.round(50 + sign * (100 * win_rate - 50))}%`;
  if (Math.abs(score) > WIN - LONGEST_WIN) return sign * score > 0 ? "win" : "loss";
  return position.game.isSolvable ? signed(score, 0) : signed((sign * score) / 100, 2);
}

/** The first player's, from -1 to 1. @type {(position: Position, findings: Findings) => number | undefined} */
export function leadIn({ game, side, outcome }, { analysis }) {
  const { score, mate, win_rate } = analysis ?? {};
  const byScore = score === undefined ? undefined : leadOf(score * (game.name === "checkers" ? 2 : 1));
  const byEstimate = mate ? Math.sign(mate) : win_rate === undefined ? byScore : 2 * win_rate - 1;
  const own = outcome ? { win: 1, draw: 0, loss: -1 }[outcome] : byEstimate;
  return own && side === 1 ? -own : own;
}

/** @type {(position: Position, outcome: Outcome) => Side} */
export const winnerOf = ({ side }, outcome) => (outcome === "win" ? side : otherSide(side));

/** "White wins in 7 plies". @type {(position: Position, proven: Proven) => string} */
export const resultInWords = (position, proven) =>
  proven.outcome === "draw" || !proven.outcome
    ? "A draw with best play"
    : `${sideName(position, winnerOf(position, proven.outcome))} ${provenInWords({ ...proven, outcome: "win" })}`;

/** What follows "wins" or "Draw" at the end of a game. @param {Position} position */
export function endingInWords({ game, outcome, drawnBy }) {
  if (drawnBy) return ` by ${drawnBy}`;
  if (game.name === "chess") return outcome === "draw" ? "" : " by checkmate";
  const length = ["three", "four", "five", "six"][game.inARow - 3];
  return length && outcome !== "draw" ? ` with ${length} in a row` : "";
}
