import { svg } from "./dom.js";
import { arrow, badge, canvas, cellAround, noteOrigin, spotAround } from "./shapes.js";

/** @import { Board, NamedMove, Point, Spot } from "./types.js" */

/** @type {Record<string, string>} */
const PIECES = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

/** Squares count from a8, as in a FEN. @param {string} name */
export const squareOf = (name) => name.charCodeAt(0) - "a".charCodeAt(0) + 8 * (8 - Number(name[1]));

/** @param {number} square */
const nameOf = (square) => `${"abcdefgh"[square % 8]}${8 - Math.floor(square / 8)}`;

/** @param {string} man */
export const isWhite = (man) => man < "a";

/** A letter or nothing for each square. @param {string} fen */
export const menIn = (fen) =>
  [...fen.split(" ")[0].replaceAll("/", "")].flatMap((letter) =>
    letter < "A" ? Array.from({ length: Number(letter) }, () => "") : letter,
  );

/** @param {string} man */
const colourOf = (man) => (isWhite(man) ? "white" : "black");

/** @type {(square: number, isFlipped?: boolean) => Point} */
function centreOf(square, isFlipped) {
  const shown = isFlipped ? 63 - square : square;
  return [100 * (shown % 8) + 50, 100 * Math.floor(shown / 8) + 50];
}

/** @param {string | undefined} move */
const endsOf = (move) => (move && move !== "0000" ? [squareOf(move), squareOf(move.slice(2))] : []);

/** @type {(man: string, centre: Point, name?: string) => SVGElement} */
const piece = (man, centre, name) =>
  svg("use", { ...cellAround(centre), href: `#piece-${man.toLowerCase()}`, class: colourOf(man), "data-at": name });

/** The pieces to choose from, down the file of the square. @type {(name: string, isFlipped?: boolean) => Spot[]} */
function promotions(name, isFlipped) {
  const [x, y] = centreOf(squareOf(name), isFlipped);
  return [..."qnrb"].map((letter, place) => ({
    ...spotAround(`=${letter}`, [x, y + (y < 400 ? 100 : -100) * place], `Promote to a ${PIECES[letter]}`),
    face: svg("svg", { viewBox: "0 0 100 100" }, piece(name[1] === "8" ? letter.toUpperCase() : letter, [50, 50])),
  }));
}

/**
 * Castling is named by the king's step, or in Chess960 as king takes rook. A player may point at either place.
 * @type {(move: NamedMove, legal: NamedMove[]) => string[][]}
 */
function castlingPaths({ name, shown }, legal) {
  const [from, to] = [name.slice(0, 2), name.slice(2, 4)];
  const [kingsFile, cornerFile] = shown.startsWith("O-O-O") ? "ca" : "gh";
  const isKingsStep = to[0] === kingsFile && from[0] === "e";
  const other = (isKingsStep ? cornerFile : kingsFile) + from[1];
  const isFree = other !== from && other !== to && !legal.some((move) => move.name === from + other);
  return [to, ...(isFree ? [other] : [])].map((target) => [from, target]);
}

/** @type {Board} */
export const chessBoard = {
  width: 800,
  height: 800,
  canFlip: true,

  draw(fen, { played, better, mark, isFlipped }) {
    const board = canvas("chess", 800, 800);
    /** @param {string | undefined} move */
    const centres = (move) => endsOf(move).map((square) => centreOf(square, isFlipped));
    const men = menIn(fen);
    men.forEach((_, square) => {
      const box = cellAround(centreOf(square, isFlipped));
      const [file, rank] = nameOf(square);
      board.append(svg("rect", { ...box, class: (box.x + box.y) % 200 ? "dark" : "light" }));
      if (endsOf(played).includes(square)) board.append(svg("rect", { ...box, class: "moved" }));
      if (box.y === 700) board.append(svg("text", { x: box.x + 86, y: 795, class: "coordinate" }, file));
      if (box.x === 0) board.append(svg("text", { x: 4, y: box.y + 19, class: "coordinate" }, rank));
    });
    const names = men.flatMap((man, square) => {
      if (man) board.append(piece(man, centreOf(square, isFlipped), nameOf(square)));
      return man ? `${colourOf(man)} ${man.toUpperCase()} ${nameOf(square)}` : [];
    });
    board.setAttribute("aria-label", names.join(", "));
    const [from, to] = centres(played);
    const [betterFrom, betterTo] = centres(better);
    if (to) noteOrigin(board.querySelector(`[data-at="${played?.slice(2, 4)}"]`), from, to);
    if (betterTo) board.append(arrow(betterFrom, betterTo, "better"));
    if (mark && to) board.append(arrow(from, to, mark), badge(to, mark));
    return board;
  },

  spots(fen, { isFlipped, chosen = [] }) {
    if (chosen.length === 2) return promotions(chosen[1], isFlipped);
    return menIn(fen).map((man, square) => {
      const what = man ? `${colourOf(man)} ${PIECES[man.toLowerCase()]}` : "empty";
      return spotAround(nameOf(square), centreOf(square, isFlipped), `${nameOf(square)}, ${what}`);
    });
  },

  pathsOf(move, legal) {
    if (move.shown.startsWith("O-O")) return castlingPaths(move, legal);
    const { name } = move;
    return [[name.slice(0, 2), name.slice(2, 4), ...(name[4] ? [`=${name[4]}`] : [])]];
  },
};
