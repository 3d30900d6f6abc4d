// Connect Four, tic-tac-toe and Pentago, whose diagrams are rows of `x`, `o` and `.` from the top.
import { svg } from "./dom.js";
import { badge, canvas, moveTo, noteOrigin, resultNote, ring, spotAround } from "./shapes.js";
import { provenInWords } from "./words.js";

/** @import { Board, Game, Marks, Point, Spot } from "./types.js" */

/** @typedef {(cell: Point) => Point} Layout from a cell's column and row to its centre */

const DIRECTIONS = [
  [0, -1],
  [1, 1],
  [1, 0],
  [1, -1],
];

/** @param {string} diagram */
export const rowsIn = (diagram) => diagram.toLowerCase().split("/");

/** @type {(rows: string[]) => Point[]} */
const cellsOf = (rows) =>
  rows.flatMap((line, row) => [...line].map((_, column) => /** @type {Point} */ ([column, row])));

/** @param {string} letter */
const contentsInWords = (letter) => (letter === "." ? "empty" : letter);

/**
 * The first player's stones have a cross and the second's a ring.
 * @type {(letter: string, centre: Point) => SVGElement}
 */
function stone(letter, centre) {
  if (letter === ".") return svg("circle", { r: 40, class: "hole", transform: moveTo(centre) });
  const sign = letter === "x" ? "M-11 -11l22 22m0 -22l-22 22" : "M-14 0a14 14 0 1 0 28 0a14 14 0 1 0 -28 0";
  return svg(
    "g",
    { class: `stone side-${letter === "x" ? 0 : 1}`, transform: moveTo(centre) },
    svg("circle", { r: 40 }),
    svg("path", { d: sign }),
  );
}

/**
 * All cells, and a stroke through each run of one side's stones that is so long.
 * @type {(rows: string[], length: number, centre: Layout) => SVGElement[]}
 */
function stonesAndLines(rows, length, centre) {
  const lines = cellsOf(rows).flatMap(([column, row]) =>
    DIRECTIONS.flatMap(([right, down]) => {
      const own = rows[row][column];
      /** @param {number} steps */
      const isOwn = (steps) => rows[row + steps * down]?.[column + steps * right] === own;
      let last = 0;
      while (isOwn(last + 1)) last++;
      if (own === "." || isOwn(-1) || last + 1 < length) return [];
      const [[x1, y1], [x2, y2]] = [centre([column, row]), centre([column + last * right, row + last * down])];
      return svg("line", { x1, y1, x2, y2, class: "winning-line" });
    }),
  );
  return [...cellsOf(rows).map(([column, row]) => stone(rows[row][column], centre([column, row]))), ...lines];
}

/** @type {(marks: Marks, played?: Point, better?: Point) => SVGElement[]} */
const ringsAt = ({ mark }, played, better) =>
  [better && ring(better, "better"), played && ring(played, "played"), played && mark && badge(played, mark)].flatMap(
    (shape) => shape ?? [],
  );

/** @type {(rows: string[]) => string} */
const rowsInWords = (rows) =>
  `Rows from the top. ${rows.map((row) => [...row].map(contentsInWords).join(" ")).join("; ")}`;

/** @type {(label: string, marks: Marks, move: string) => string} */
export const withResult = (label, { results }, move) =>
  results?.[move] ? `${label}: ${provenInWords(results[move])}` : label;

/** @type {(game: Game) => Board} */
export function columnsBoard({ columns, rows: height, inARow }) {
  const size = { width: 100 * columns.length, height: 100 * height + 36 };
  /** @type {Layout} */
  const centre = ([column, row]) => [100 * column + 50, 100 * row + 50];
  /** From the bottom. @type {(rows: string[], column: number) => string[]} */
  const stackOf = (rows, column) => rows.flatMap((row) => (row[column] === "." ? [] : row[column])).reverse();
  return {
    ...size,
    canFlip: false,

    draw(diagram, marks) {
      const rows = rowsIn(diagram);
      const board = canvas("columns", size.width, size.height);
      const stacks = columns.map((name, column) => `${name}: ${stackOf(rows, column).join(" ")}`);
      /** @type {(move: string | undefined, above: number) => Point | undefined} */
      const top = (move, above) => {
        const column = columns.indexOf(move ?? "");
        return column < 0 ? undefined : centre([column, height - stackOf(rows, column).length - above]);
      };
      const landing = top(marks.played, 0);
      board.setAttribute("aria-label", `Columns from the bottom. ${stacks.join("; ")}`);
      board.append(
        svg("rect", { width: size.width, height: 100 * height, rx: 14, class: "frame" }),
        ...columns.map((name, column) =>
          svg("text", { x: 100 * column + 50, y: size.height - 14, class: "name" }, name),
        ),
        ...stonesAndLines(rows, inARow, centre),
        ...ringsAt(marks, landing, top(marks.better, 1)),
      );
      if (!landing) return board;
      const dropped = board.querySelector(`.stone[transform="${moveTo(landing)}"]`);
      dropped?.before(stone(".", landing));
      for (const part of [dropped, board.querySelector(".ring.played")]) noteOrigin(part, [landing[0], -50], landing);
      return board;
    },

    spots: (diagram, marks) =>
      columns.map((id, column) => {
        const stack = stackOf(rowsIn(diagram), column);
        const label = `Column ${id}, ${stack.length === height ? "full" : stack.join(" ") || "empty"}`;
        return { id, label: withResult(label, marks, id), x: 100 * column, y: 0, width: 100, height: size.height };
      }),

    pathsOf: ({ name }) => [[name]],
  };
}

/** @type {(move: string | number) => Point} */
const ticTacToeCentre = (move) => [100 * (Number(move) % 3) + 50, 100 * Math.floor(Number(move) / 3) + 50];

/** @type {Board} */
export const ticTacToeBoard = {
  width: 300,
  height: 300,
  canFlip: false,

  draw(diagram, marks) {
    const rows = rowsIn(diagram);
    const board = canvas("tictactoe", 300, 300);
    /** @param {string | undefined} move */
    const centre = (move) => (move === undefined ? undefined : ticTacToeCentre(move));
    board.setAttribute("aria-label", rowsInWords(rows));
    board.append(
      svg("rect", { width: 300, height: 300, rx: 8, class: "frame" }),
      ...stonesAndLines(rows, 3, ([column, row]) => ticTacToeCentre(3 * row + column)),
      ...cellsOf(rows).map(([column, row]) =>
        svg("text", { x: 100 * column + 5, y: 100 * row + 13, class: "coordinate" }, 3 * row + column),
      ),
      ...ringsAt(marks, centre(marks.played), centre(marks.better)),
      ...Object.entries(marks.results ?? {}).map(([move, proven]) => resultNote(ticTacToeCentre(move), proven)),
    );
    return board;
  },

  spots: (diagram, marks) =>
    [...rowsIn(diagram).join("")].map((letter, cell) =>
      spotAround(
        `${cell}`,
        ticTacToeCentre(cell),
        withResult(`Cell ${cell}, ${contentsInWords(letter)}`, marks, `${cell}`),
      ),
    ),

  pathsOf: ({ name }) => [[name]],
};

// Pentago's margin holds the arrows that turn its quadrants.
const MARGIN = 84;
const GAP = 10;
const PENTAGO_SIZE = 600 + GAP + 2 * MARGIN;
const QUADRANTS = ["top left", "top right", "bottom left", "bottom right"];

/** @type {Layout} */
const pentagoCentre = (cell) =>
  /** @type {Point} */ (cell.map((place) => MARGIN + 100 * place + 50 + (place > 2 ? GAP : 0)));

/** @type {(move: string) => Point} */
const pentagoCell = (move) => ["abcdef".indexOf(move[0]), 6 - Number(move[1])];

/** Where the stone of a move such as `c3-1R` has come to rest. @type {(move: string) => Point} */
function restingCell(move) {
  const [column, row] = pentagoCell(move);
  const [left, top] = [column - (column % 3), row - (row % 3)];
  if (Number(move[3]) !== 1 + left / 3 + (2 * top) / 3) return [column, row];
  return move[4] === "R" ? [left + 2 - (row % 3), top + (column % 3)] : [left + (row % 3), top + 2 - (column % 3)];
}

/**
 * A twist such as `1R` stands by its quadrant's outer corner, on the edge that would move away from that.
 * @type {(twist: string) => Point}
 */
function twistCentre(twist) {
  const [isRight, isLow] = ["24".includes(twist[0]), "34".includes(twist[0])];
  const isOnSide = (isRight === isLow) === (twist[1] === "L");
  /** @type {(isFar: boolean, isInMargin: boolean) => number} */
  const place = (isFar, isInMargin) => {
    const distance = isInMargin ? MARGIN / 2 : MARGIN + 100;
    return isFar ? PENTAGO_SIZE - distance : distance;
  };
  return [place(isRight, isOnSide), place(isLow, !isOnSide)];
}

/** @type {(twist: string, centre: Point, kind?: string) => SVGElement} */
const twistArrow = (twist, centre, kind = "") =>
  svg("path", {
    class: `twist ${kind}`,
    d: "M17 14a22 22 0 1 1 1 -27m2 -15v17h-17",
    transform: `${moveTo(centre)} scale(${twist[1] === "R" ? 1 : -1} 1)`,
  });

/** @type {(twist: string) => Spot} */
function twistSpot(twist) {
  const [x, y] = twistCentre(twist);
  const label = `Turn the ${QUADRANTS[Number(twist[0]) - 1]} quadrant ${twist[1] === "R" ? "clockwise" : "anticlockwise"}`;
  const face = svg("svg", { viewBox: "0 0 84 84" }, twistArrow(twist, [42, 42]));
  return { id: twist, label, face, x: x - MARGIN / 2, y: y - MARGIN / 2, width: MARGIN, height: MARGIN };
}

/** @type {Board} */
export const pentagoBoard = {
  width: PENTAGO_SIZE,
  height: PENTAGO_SIZE,
  canFlip: false,

  draw(diagram, marks) {
    const { played, better, chosen = [] } = marks;
    const rows = rowsIn(diagram);
    const board = canvas("pentago", PENTAGO_SIZE, PENTAGO_SIZE);
    const corners = [MARGIN, MARGIN + 300 + GAP];
    const mover = diagram.replaceAll(/[./]/g, "").length % 2 ? "o" : "x";
    /** @type {(move: string | undefined, kind: string) => SVGElement[]} */
    const twists = (move, kind) => (move?.[3] ? [twistArrow(move.slice(3), twistCentre(move.slice(3)), kind)] : []);
    board.setAttribute("aria-label", rowsInWords(rows));
    board.append(
      svg("rect", { width: PENTAGO_SIZE, height: PENTAGO_SIZE, rx: 24, class: "tray" }),
      ...corners.flatMap((x) =>
        corners.map((y) => svg("rect", { x, y, width: 300, height: 300, rx: 22, class: "frame" })),
      ),
      ...[..."abcdef"].flatMap((file, place) => {
        const [along] = pentagoCentre([place, 0]);
        return [
          svg("text", { x: along, y: PENTAGO_SIZE - MARGIN + 18, class: "name" }, file),
          svg("text", { x: MARGIN - 16, y: along, class: "name" }, 6 - place),
        ];
      }),
      ...stonesAndLines(rows, 5, pentagoCentre),
      ...chosen.map((cell) => stone(mover, pentagoCentre(pentagoCell(cell)))),
      ...ringsAt(
        marks,
        played ? pentagoCentre(restingCell(played)) : undefined,
        better ? pentagoCentre(pentagoCell(better)) : undefined,
      ),
      ...twists(played, "played"),
      ...twists(better, "better"),
    );
    return board;
  },

  spots(diagram, { chosen = [] }) {
    const rows = rowsIn(diagram);
    const cells = cellsOf(rows).map(([column, row]) => {
      const name = `${"abcdef"[column]}${6 - row}`;
      return spotAround(name, pentagoCentre([column, row]), `${name}, ${contentsInWords(rows[row][column])}`);
    });
    return chosen.length ? [...cells, ...["1L", "1R", "2L", "2R", "3L", "3R", "4L", "4R"].map(twistSpot)] : cells;
  },

  pathsOf: ({ name }) => [name.split("-")],
};
