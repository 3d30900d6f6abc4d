// Black, who moves first, is drawn at the bottom.
import { svg } from "./dom.js";
import { arrow, badge, canvas, cellAround, moveTo, noteOrigin, spotAround } from "./shapes.js";

/** @import { Board, Point, Side } from "./types.js" */

/** @typedef {{ side: Side, isKing: boolean }} Checker */

const SQUARES = Array.from({ length: 32 }, (_, index) => index + 1);

/** The column and row of a square as PDN numbers them, with Black at the top. @type {(number: number) => Point} */
export function placeOf(number) {
  const row = Math.floor((number - 1) / 4);
  return [2 * ((number - 1) % 4) + 1 - (row % 2), row];
}

/** @param {string | undefined} move */
export const squaresOf = (move) => (move ? move.split(/[-x]/).map(Number) : []);

/** By the numbers of their squares. @param {string} fen */
export function checkersIn(fen) {
  /** @type {Map<number, Checker>} */
  const pieces = new Map();
  for (const list of fen.split(":").slice(1, 3)) {
    for (const item of list.match(/K?\d+/g) ?? []) {
      pieces.set(Number(item.replace("K", "")), { side: list[0] === "B" ? 0 : 1, isKing: item[0] === "K" });
    }
  }
  return pieces;
}

/** @type {(number: number, isFlipped?: boolean) => Point} */
function centreOf(number, isFlipped) {
  const [column, row] = placeOf(isFlipped ? number : 33 - number);
  return [100 * column + 50, 100 * row + 50];
}

/** @param {Checker} checker */
const inWords = ({ side, isKing }) => `${["black", "white"][side]} ${isKing ? "king" : "man"}`;

/** @type {(checker: Checker, centre: Point, number: number) => SVGElement} */
function piece({ side, isKing }, [x, y], number) {
  const face = isKing ? svg("path", { d: "M-18 12l-4 -24l13 10l9 -16l9 16l13 -10l-4 24z" }) : svg("circle", { r: 22 });
  const disc = svg("g", { transform: moveTo([x + 2, y + 3]) }, svg("circle", { r: 36 }), face);
  return svg("g", { class: `checker side-${side}`, "data-at": number }, disc);
}

/** @type {Board} */
export const checkersBoard = {
  width: 800,
  height: 800,
  canFlip: true,

  draw(fen, { played, better, mark, isFlipped }) {
    const board = canvas("checkers", 800, 800);
    /** @param {number} number */
    const centre = (number) => centreOf(number, isFlipped);
    /** @type {(move: string | undefined, kind: string) => SVGElement[]} */
    const arrows = (move, kind) =>
      squaresOf(move).flatMap((to, step, squares) => (step ? arrow(centre(squares[step - 1]), centre(to), kind) : []));
    board.append(svg("rect", { width: 800, height: 800, class: "light" }));
    for (const number of SQUARES) {
      const box = cellAround(centre(number));
      board.append(svg("rect", { ...box, class: "dark" }));
      if (squaresOf(played).includes(number)) board.append(svg("rect", { ...box, class: "moved" }));
      board.append(svg("text", { x: box.x + 3, y: box.y + 17, class: "coordinate" }, number));
    }
    const pieces = [...checkersIn(fen)].sort(([a], [b]) => a - b);
    board.append(...pieces.map(([number, checker]) => piece(checker, centre(number), number)));
    board.setAttribute("aria-label", pieces.map(([number, checker]) => `${inWords(checker)} ${number}`).join(", "));
    board.append(...arrows(better, "better"));
    const [from, to] = [squaresOf(played).at(0), squaresOf(played).at(-1)];
    if (from && to) noteOrigin(board.querySelector(`[data-at="${to}"]`), centre(from), centre(to));
    if (mark && to) board.append(...arrows(played, mark), badge(centre(to), mark));
    return board;
  },

  spots(fen, { isFlipped }) {
    const pieces = checkersIn(fen);
    return SQUARES.map((number) => {
      const checker = pieces.get(number);
      return spotAround(`${number}`, centreOf(number, isFlipped), `${number}, ${checker ? inWords(checker) : "empty"}`);
    });
  },

  /** A capture of several pieces is made a jump at a time, or straight to its end if no other move passes there. */
  pathsOf({ name }, legal) {
    const squares = name.split(/[-x]/);
    const ends = [squares[0], squares[squares.length - 1]];
    const rivals = legal
      .map((move) => move.name.split(/[-x]/))
      .filter((other) => other[0] === ends[0] && other.includes(ends[1], 1));
    return squares.length > 2 && rivals.length === 1 && squares.indexOf(ends[1]) === squares.length - 1
      ? [squares, ends]
      : [squares];
  },
};
