// Plays moves that are known to be legal. A diagram for each move of each line would make a page of many games several
// times as large, so for the three games that come in large files the page works them out.
import { checkersIn, placeOf, squaresOf } from "../components/checkers_board.js";
import { isWhite, menIn, squareOf } from "../components/chess_board.js";

/** @import { Game } from "../components/types.js" */

/**
 * Castling is written as the king's two steps, or as king takes rook.
 * @type {(men: string[], from: number, to: number) => void}
 */
function castle(men, from, to) {
  const rank = from - (from % 8);
  const isShort = to > from;
  const rookSquare = men[to] ? to : rank + (isShort ? 7 : 0);
  const [king, rook] = [men[from], men[rookSquare]];
  men[from] = men[rookSquare] = "";
  men[rank + (isShort ? 6 : 2)] = king;
  men[rank + (isShort ? 5 : 3)] = rook;
}

/** @type {(fen: string, move: string) => string} */
function afterChessMove(fen, move) {
  if (move === "0000") return fen;
  const men = menIn(fen);
  const [from, to] = [squareOf(move), squareOf(move.slice(2))];
  const man = men[from];
  const takesOwn = men[to] && isWhite(men[to]) === isWhite(man);
  if (/k/i.test(man) && (takesOwn || Math.abs(to - from) === 2)) {
    castle(men, from, to);
  } else {
    const isEnPassant = /p/i.test(man) && from % 8 !== to % 8 && !men[to];
    if (isEnPassant) men[from - (from % 8) + (to % 8)] = "";
    men[from] = "";
    men[to] = (isWhite(man) ? move[4]?.toUpperCase() : move[4]) ?? man;
  }
  return men.map((letter) => letter || "1").join("");
}

/** @type {(fen: string, move: string) => string} */
function afterCheckersMove(fen, move) {
  const pieces = checkersIn(fen);
  const squares = squaresOf(move);
  const { side = 0, isKing = false } = pieces.get(squares[0]) ?? {};
  pieces.delete(squares[0]);
  for (let jump = 1; move.includes("x") && jump < squares.length; jump++) {
    const [[x1, y1], [x2, y2]] = [placeOf(squares[jump - 1]), placeOf(squares[jump])];
    pieces.delete(2 * (y1 + y2) + Math.floor((x1 + x2) / 4) + 1);
  }
  const to = squares[squares.length - 1];
  pieces.set(to, { side, isKing: isKing || (side === 0 ? to > 28 : to < 5) });
  /** @param {number} owner */
  const listOf = (owner) =>
    [...pieces].flatMap(([number, piece]) => (piece.side === owner ? `${piece.isKing ? "K" : ""}${number}` : []));
  return `${"WB"[side]}:W${listOf(1)}:B${listOf(0)}`;
}

/** @type {(game: Game, diagram: string, move: string) => string} */
function afterDrop({ columns }, diagram, move) {
  const rows = diagram.split("/").map((row) => [...row]);
  const column = columns.indexOf(move);
  const stones = diagram.replaceAll(/[./]/g, "").length;
  const lowest = rows.findLast((row) => row[column] === ".");
  if (lowest) lowest[column] = "xo"[stones % 2];
  return rows.map((row) => row.join("")).join("/");
}

/** A game of Connect Four is its moves from the empty board. @type {(game: Game, start: string) => string} */
export const diagramAtStart = ({ columns, rows }, start) =>
  columns.length ? Array(rows).fill(".".repeat(columns.length)).join("/") : start;

/** @type {(game: Game, diagram: string, move: string) => string} */
export function diagramAfter(game, diagram, move) {
  if (game.columns.length) return afterDrop(game, diagram, move);
  return game.name === "chess" ? afterChessMove(diagram, move) : afterCheckersMove(diagram, move);
}
