// The kinds of board. Each knows how to start, to play a move, and to draw itself.

/** Strings among `children` become text, never markup. */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter((child) => child || child === 0));
  return node;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export const signs = { inaccuracy: "?!", mistake: "?", blunder: "??" };

function badge(x, y, mark) {
  return svg(
    "g",
    { class: `badge ${mark}`, transform: `translate(${x} ${y})` },
    svg("circle", { r: 20 }),
    svg("text", {}, signs[mark]),
  );
}

/** Squares count from a8, as in a FEN. */
function squareOf(name) {
  return name.charCodeAt(0) - "a".charCodeAt(0) + 8 * (8 - Number(name[1]));
}

const isWhite = (man) => man < "a";

/** Castling is written as the king's two steps, or as king takes rook. */
function castle(men, from, to) {
  const rank = from - (from % 8);
  const isShort = to > from;
  const rookSquare = men[to] ? to : rank + (isShort ? 7 : 0);
  const [king, rook] = [men[from], men[rookSquare]];
  men[from] = men[rookSquare] = "";
  men[rank + (isShort ? 6 : 2)] = king;
  men[rank + (isShort ? 5 : 3)] = rook;
}

/** A dashed arrow is the better move, so that colour is not all that tells the two apart. */
function arrow([x1, y1], [x2, y2], kind) {
  const length = Math.hypot(x2 - x1, y2 - y1);
  const degrees = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  return svg(
    "g",
    { class: `arrow ${kind}`, transform: `translate(${x1} ${y1}) rotate(${degrees})` },
    svg("line", { x1: length - 52, x2: 12 }),
    svg("path", { d: `M${length - 14} 0l-38 24v-48z` }),
  );
}

const chessBoard = {
  canFlip: true,

  start(fen) {
    const squares = fen.split(" ")[0].replaceAll("/", "");
    return [...squares].flatMap((letter) => (letter < "A" ? Array(Number(letter)).fill("") : letter));
  },

  after(before, move) {
    const men = [...before];
    if (move === "0000") return men;
    const [from, to] = [squareOf(move), squareOf(move.slice(2))];
    const man = men[from];
    const takesOwn = men[to] && isWhite(men[to]) === isWhite(man);
    if (/k/i.test(man) && (takesOwn || Math.abs(to - from) === 2)) {
      castle(men, from, to);
      return men;
    }
    const isEnPassant = /p/i.test(man) && from % 8 !== to % 8 && !men[to];
    if (isEnPassant) men[from - (from % 8) + (to % 8)] = "";
    const promoted = isWhite(man) ? move[4]?.toUpperCase() : move[4];
    men[from] = "";
    men[to] = promoted ?? man;
    return men;
  },

  draw(men, { played, better, mark, isFlipped }) {
    const corner = (square) => {
      const shown = isFlipped ? 63 - square : square;
      return [100 * (shown % 8), 100 * Math.floor(shown / 8)];
    };
    const ends = (move) => (move && move !== "0000" ? [squareOf(move), squareOf(move.slice(2))] : []);
    const centres = (move) => ends(move).map((square) => corner(square).map((edge) => edge + 50));
    const board = svg("svg", { class: "chess", viewBox: "0 0 800 800", role: "img" });
    const names = [];
    men.forEach((man, square) => {
      const [x, y] = corner(square);
      const box = { x, y, width: 100, height: 100 };
      const shade = (x + y) % 200 ? "dark" : "light";
      const [file, rank] = ["abcdefgh"[square % 8], 8 - Math.floor(square / 8)];
      board.append(svg("rect", { ...box, class: shade }));
      if (ends(played).includes(square)) board.append(svg("rect", { ...box, class: "moved" }));
      if (y === 700) board.append(svg("text", { x: x + 86, y: y + 95, class: "coordinate" }, file));
      if (x === 0) board.append(svg("text", { x: x + 4, y: y + 19, class: "coordinate" }, rank));
      if (!man) return;
      const colour = isWhite(man) ? "white" : "black";
      board.append(svg("use", { ...box, href: `#piece-${man.toLowerCase()}`, class: colour }));
      names.push(`${colour} ${man.toUpperCase()} ${file}${rank}`);
    });
    board.setAttribute("aria-label", names.join(", "));
    if (better) board.append(arrow(...centres(better), "better"));
    if (mark) {
      const [x, y] = centres(played)[1];
      board.append(arrow(...centres(played), mark), badge(x + 29, y - 29, mark));
    }
    return board;
  },
};

/** The column and row of a square as PDN numbers them, with Black at the top. */
function placeOf(number) {
  const row = Math.floor((number - 1) / 4);
  return [2 * ((number - 1) % 4) + 1 - (row % 2), row];
}

const squaresOf = (move) => (move ? move.split(/[-x]/).map(Number) : []);

/** A position maps the numbers of squares to pieces. Black, who moves first, is drawn at the bottom. */
const checkersBoard = {
  canFlip: true,

  start(fen) {
    const lists = fen.split(":").slice(1, 3);
    const piecesIn = (list) =>
      (list.match(/K?\d+/g) ?? []).map((item) => [
        Number(item.replace("K", "")),
        { side: list[0] === "B" ? 0 : 1, isKing: item[0] === "K" },
      ]);
    return new Map(lists.flatMap(piecesIn));
  },

  after(before, move) {
    const pieces = new Map(before);
    const squares = squaresOf(move);
    const { side, isKing } = pieces.get(squares[0]);
    pieces.delete(squares[0]);
    for (let jump = 1; move.includes("x") && jump < squares.length; jump++) {
      const [[x1, y1], [x2, y2]] = [placeOf(squares[jump - 1]), placeOf(squares[jump])];
      pieces.delete(2 * (y1 + y2) + Math.floor((x1 + x2) / 4) + 1);
    }
    const to = squares.at(-1);
    return pieces.set(to, { side, isKing: isKing || (side === 0 ? to > 28 : to < 5) });
  },

  draw(pieces, { played, better, mark, isFlipped }) {
    const centre = (number) => placeOf(isFlipped ? number : 33 - number).map((place) => 100 * place + 50);
    const arrows = (move, kind) =>
      squaresOf(move).flatMap((to, step, squares) => (step ? arrow(centre(squares[step - 1]), centre(to), kind) : []));
    const board = svg(
      "svg",
      { class: "checkers", viewBox: "0 0 800 800", role: "img" },
      svg("rect", { width: 800, height: 800, class: "light" }),
    );
    const names = [];
    for (let number = 1; number <= 32; number++) {
      const [x, y] = centre(number);
      const box = { x: x - 50, y: y - 50, width: 100, height: 100 };
      board.append(svg("rect", { ...box, class: "dark" }));
      if (squaresOf(played).includes(number)) board.append(svg("rect", { ...box, class: "moved" }));
      board.append(svg("text", { x: x - 47, y: y - 33, class: "coordinate" }, number));
      if (!pieces.has(number)) continue;
      const { side, isKing } = pieces.get(number);
      const face = isKing
        ? svg("path", { d: "M-18 12l-4 -24l13 10l9 -16l9 16l13 -10l-4 24z" })
        : svg("circle", { r: 22 });
      board.append(
        svg(
          "g",
          { class: `checker side-${side}`, transform: `translate(${x + 2} ${y + 3})` },
          svg("circle", { r: 36 }),
          face,
        ),
      );
      names.push(`${["black", "white"][side]} ${isKing ? "king" : "man"} ${number}`);
    }
    board.setAttribute("aria-label", names.join(", "));
    board.append(...arrows(better, "better"));
    if (mark) {
      const [x, y] = centre(squaresOf(played).at(-1));
      board.append(...arrows(played, mark), badge(x + 29, y - 29, mark));
    }
    return board;
  },
};

/** The first player's stones have a cross and the second's a ring. */
function stone(x, y, side) {
  const sign = side === 0 ? "M-11 -11l22 22m0 -22l-22 22" : "M-14 0a14 14 0 1 0 28 0a14 14 0 1 0 -28 0";
  return svg(
    "g",
    { class: `stone side-${side}`, transform: `translate(${x} ${y})` },
    svg("circle", { r: 40 }),
    svg("path", { d: sign }),
  );
}

const DIRECTIONS = [
  [0, 1],
  [1, -1],
  [1, 0],
  [1, 1],
];

/** The first and last cell of each run of one side's stones that is at least so long. */
function linesIn(stacks, length) {
  const lines = [];
  stacks.forEach((stack, column) => {
    stack.forEach((side, row) => {
      for (const [right, up] of DIRECTIONS) {
        const isOwn = (steps) => stacks[column + steps * right]?.[row + steps * up] === side;
        let last = 0;
        while (isOwn(last + 1)) last++;
        if (isOwn(-1) || last + 1 < length) continue;
        lines.push({ from: [column, row], to: [column + last * right, row + last * up] });
      }
    });
  });
  return lines;
}

function columnsBoard({ columns, rows, inARow }) {
  const centre = (column, row) => [100 * column + 50, 100 * (rows - row) - 50];
  const ring = ([cx, cy], kind) => svg("circle", { cx, cy, r: 44, class: `ring ${kind}` });
  return {
    start: () => columns.map(() => []),

    after(stacks, move) {
      const side = stacks.flat().length % 2;
      return stacks.map((stack, column) => (columns[column] === move ? [...stack, side] : stack));
    },

    draw(stacks, { played, better, mark }) {
      const [width, height] = [100 * columns.length, 100 * rows];
      const inWords = (stack, column) => `${columns[column]}: ${stack.map((side) => "xo"[side]).join(" ")}`;
      const board = svg(
        "svg",
        { class: "columns", viewBox: `0 0 ${width} ${height + 36}`, role: "img" },
        svg("rect", { width, height, rx: 14, class: "frame" }),
      );
      board.setAttribute("aria-label", `Columns from the bottom. ${stacks.map(inWords).join("; ")}`);
      stacks.forEach((stack, column) => {
        board.append(svg("text", { x: 100 * column + 50, y: height + 22, class: "name" }, columns[column]));
        for (let row = 0; row < rows; row++) {
          const [cx, cy] = centre(column, row);
          board.append(
            row < stack.length ? stone(cx, cy, stack[row]) : svg("circle", { cx, cy, r: 40, class: "hole" }),
          );
        }
      });
      for (const { from, to } of linesIn(stacks, inARow)) {
        const [[x1, y1], [x2, y2]] = [centre(...from), centre(...to)];
        board.append(svg("line", { x1, y1, x2, y2, class: "winning-line" }));
      }
      const top = (move, above) => centre(columns.indexOf(move), stacks[columns.indexOf(move)].length - 1 + above);
      if (better) board.append(ring(top(better, 1), "better"));
      if (played) board.append(ring(top(played, 0), "played"));
      if (mark) board.append(badge(top(played, 0)[0] + 29, top(played, 0)[1] - 29, mark));
      return board;
    },
  };
}

/** Plywood has drawn these already. */
const textBoard = {
  start: (drawing) => drawing,
  after: (_before, _move, drawing) => drawing,
  draw: (drawing) => html("pre", { class: "card" }, drawing),
};

export function boardFor(run) {
  return { chess: chessBoard, checkers: checkersBoard, columns: columnsBoard(run), text: textBoard }[run.board];
}
