// The board, with what stands over and beside it.
import { chip, drawGauge, setUpBoard } from "../components/boards.js";
import { columnResults } from "../components/column_results.js";
import { byId, refill, setText } from "../components/dom.js";
import { Picker } from "./picker.js";
import { isPersonsTurn, now, play } from "./state.js";
import { endingInWords, leadIn, provenBest, sideName, winnerOf } from "./verdict.js";

/** @import { Board, Marks } from "../components/types.js" */
/** @import { Position } from "./types.js" */

const SLIDE = { duration: 200, easing: "ease-out" };

/** @type {Board | undefined} */
let board;
/** When the move that is on show was made, if the board saw that happen. */
let movedAt = -Infinity;
/** The moves that were on the board before. */
let earlier = "";

let drawnFrom = "";

const picker = new Picker(play, () => {
  drawnFrom = "";
  if (now.position) drawStage(now.position);
});

/** In a game that can be solved, a ring is never a guess unless it was asked for. @param {Position} position */
function recommended({ game }) {
  const { hint, results, analysis } = now.findings;
  const proven = provenBest(results);
  const isAdvice = proven?.outcome === "win" || proven?.score !== undefined;
  return hint?.name ?? (isAdvice ? proven?.move : game.isSolvable ? undefined : analysis?.best);
}

/** @param {Position} position */
function statusOf(position) {
  const { outcome, side } = position;
  const person = now.place.mode === "play" ? now.place.opponent?.side : undefined;
  if (outcome === "draw") return { words: `Draw${endingInWords(position)}` };
  if (outcome) {
    const winner = winnerOf(position, outcome);
    const who =
      person === undefined ? `${sideName(position, winner)} wins` : person === winner ? "You win" : "Plywood wins";
    return { side: winner, words: who + endingInWords(position) };
  }
  if (person === undefined) return { side, words: `${sideName(position, side)} to move` };
  const isLive = now.place.ply === now.place.moves.length && !now.findings.error;
  return { side, words: person === side ? "Your move" : isLive ? "Plywood is thinking…" : "Plywood's move" };
}

/** @param {Position} position */
function drawStatus(position) {
  const { side, words } = statusOf(position);
  const last = position.moves[now.place.ply - 1];
  refill(byId("status-chip"), side !== undefined && chip(side));
  setText("status-move", last ? `${sideName(position, last.side)} played ${last.shown}. ` : "");
  setText("status-words", words);
}

/** @param {Position} position */
function drawResults({ game, diagram, outcome }) {
  const isShown = game.columns.length > 0 && now.place.mode === "explore";
  const { results = {} } = now.findings;
  byId("results").hidden = !isShown;
  byId("results").classList.toggle("void", outcome !== undefined);
  byId("results-caption").hidden = !isShown || outcome !== undefined;
  if (isShown) refill(byId("results"), columnResults(game, diagram, results, { best: provenBest(results)?.score }));
}

/** A redrawn piece goes on from where it was. @param {SVGElement} drawing */
function slideLastMove(drawing) {
  const elapsed = performance.now() - movedAt;
  if (elapsed > SLIDE.duration || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const piece of drawing.querySelectorAll("[data-from]")) {
    piece.animate({ translate: [`${piece.getAttribute("data-from")}`, "0 0"] }, SLIDE).currentTime = elapsed;
  }
}

/** @param {Position} position */
export function drawStage(position) {
  if (!board) return;
  const last = position.moves[now.place.ply - 1];
  /** @type {Marks} */
  const marks = {
    isFlipped: now.place.isFlipped,
    played: last?.name,
    playedBy: last?.side,
    better: recommended(position),
    betterBy: position.side,
    results: now.findings.results,
    chosen: picker.chosen,
  };
  drawStatus(position);
  drawGauge(byId("gauge"), leadIn(position, now.findings), now.place.isFlipped);
  // Most of a search's reports change nothing on the board.
  const from = JSON.stringify(marks);
  if (from === drawnFrom) return;
  drawnFrom = from;
  const drawing = board.draw(position.diagram, marks);
  byId("drawing").replaceChildren(drawing);
  slideLastMove(drawing);
  picker.draw(board, board.spots(position.diagram, marks));
  drawResults(position);
}

/** @param {Position} position */
export function setStage(position) {
  const { moves, ply } = now.place;
  const followsOn = ply > 0 && moves.slice(0, ply - 1).join() === earlier;
  movedAt = followsOn && !picker.wasDragged ? performance.now() : -Infinity;
  earlier = moves.slice(0, ply).join();
  picker.wasDragged = false;
  drawnFrom = "";
  board = setUpBoard(position.game);
  byId("flip").hidden = !board?.canFlip;
  if (board) picker.offer(board, isPersonsTurn() ? position.legal : []);
}
