import { checkersBoard } from "./checkers_board.js";
import { chessBoard } from "./chess_board.js";
import { html } from "./dom.js";
import { kalahBoard } from "./kalah_board.js";
import { columnsBoard, pentagoBoard, ticTacToeBoard } from "./stone_boards.js";

/** @import { Board, Game, Side } from "./types.js" */

/** @type {Record<string, (game: Game) => Board>} */
const BOARDS = {
  connect4: columnsBoard,
  chess: () => chessBoard,
  checkers: () => checkersBoard,
  tictactoe: () => ticTacToeBoard,
  kalah: kalahBoard,
  pentago: () => pentagoBoard,
};

/** Also tells the page's style the game, and the shape of its board. @param {Game} game */
export function setUpBoard(game) {
  const board = BOARDS[game.name]?.(game);
  document.body.dataset.game = game.name;
  document.body.style.setProperty("--aspect", `${board ? board.width / board.height : 1}`);
  document.body.style.setProperty("--columns", `${game.columns.length}`);
  return /** @type {Board | undefined} */ (board);
}

/** A side's piece, to stand beside its name. @param {Side} side */
export const chip = (side) => html("span", { class: `chip side-${side}`, "aria-hidden": true });

/**
 * The bar beside a board.
 * @param {HTMLElement} gauge
 * @param {number | undefined} lead the first player's, from -1 to 1
 * @param {boolean} isFlipped
 */
export function drawGauge(gauge, lead, isFlipped) {
  gauge.classList.toggle("flipped", isFlipped);
  gauge.classList.toggle("unknown", lead === undefined);
  gauge.style.setProperty("--share", `${50 + 50 * (lead ?? 0)}%`);
}
