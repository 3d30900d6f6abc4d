// South is at the bottom. Each side sows from its left, towards the store at its right.
import { svg } from "./dom.js";
import { badge, canvas, moveTo, resultNote, ring, spotAround } from "./shapes.js";
import { withResult } from "./stone_boards.js";
import { counted } from "./words.js";

/** @import { Board, Game, Point, Side } from "./types.js" */

const HEIGHT = 400;
const GOLDEN_ANGLE = 2.39996;
/** @type {Side[]} */
const SIDES = [0, 1];

/** Each side's pits and then its store, and who is to move. @param {string} diagram */
function read(diagram) {
  const [rows, mover] = diagram.split(" ");
  const stones = rows.split("/").map((row) => row.split(",").map(Number));
  return { stones, mover: SIDES[mover === "s" ? 0 : 1] };
}

/** A heap in a spiral, under its count. @type {(count: number, centre: Point, stretch: number) => SVGElement} */
function heap(count, centre, stretch) {
  const shown = Math.min(count, 14 * stretch);
  const spacing = Math.min(12, 31 / Math.sqrt(Math.max(shown, 1)));
  const seeds = Array.from({ length: shown }, (_, index) => {
    const [distance, angle] = [spacing * Math.sqrt(index + 0.4), GOLDEN_ANGLE * index];
    return svg("circle", { cx: distance * Math.cos(angle), cy: stretch * distance * Math.sin(angle), r: 7.5 });
  });
  return svg("g", { class: "heap", transform: moveTo(centre) }, seeds, svg("text", {}, count));
}

/** @type {(game: Game) => Board} */
export function kalahBoard({ size, sides }) {
  const pits = Number.parseInt(size, 10);
  const width = 100 * pits + 220;
  /** The store comes after the pits. @type {(side: Side, place: number, isFlipped?: boolean) => Point} */
  const centreOf = (side, place, isFlipped) => {
    const [x, y] = [160 + 100 * place, place === pits ? HEIGHT / 2 : HEIGHT / 2 + 52];
    return (side === 1) === Boolean(isFlipped) ? [x, y] : [width - x, HEIGHT - y];
  };
  /** @type {(centre: Point, distance: number) => Point} */
  const outside = ([x, y], distance) => [x, y + (y > HEIGHT / 2 ? distance : -distance)];
  return {
    width,
    height: HEIGHT,
    canFlip: true,

    draw(diagram, { isFlipped, played, playedBy = 0, better, betterBy = 0, mark, results = {} }) {
      const { stones, mover } = read(diagram);
      const board = canvas("kalah", width, HEIGHT);
      /** @type {(side: Side, move: string) => Point} */
      const pitOf = (side, move) => centreOf(side, Number(move) - 1, isFlipped);
      board.append(svg("rect", { y: 66, width, height: HEIGHT - 132, rx: 56, class: "wood" }));
      for (const side of SIDES) {
        const [x, y] = centreOf(side, pits, isFlipped);
        board.append(
          svg("rect", { x: x - 42, y: y - 94, width: 84, height: 188, rx: 42, class: "pit" }),
          heap(stones[side][pits], [x, y], 2.4),
          svg("text", { x, y: x > width / 2 ? HEIGHT - 46 : 46, class: "name" }, sides[side]),
        );
        stones[side].slice(0, pits).forEach((count, place) => {
          const centre = centreOf(side, place, isFlipped);
          board.append(
            svg("circle", { r: 42, class: "pit", transform: moveTo(centre) }),
            heap(count, centre, 1),
            svg("text", { class: "coordinate", transform: moveTo(outside(centre, 63)) }, place + 1),
          );
        });
      }
      if (better) board.append(ring(pitOf(betterBy, better), "better"));
      if (played) board.append(ring(pitOf(playedBy, played), "played"));
      if (played && mark) board.append(badge(pitOf(playedBy, played), mark));
      for (const [move, proven] of Object.entries(results))
        board.append(resultNote(outside(pitOf(mover, move), 116), proven));
      const rows = SIDES.map(
        (side) => `${sides[side]}: ${stones[side].slice(0, pits).join(" ")}, store ${stones[side][pits]}`,
      );
      board.setAttribute("aria-label", rows.join("; "));
      return board;
    },

    spots(diagram, marks) {
      const { stones, mover } = read(diagram);
      return stones[mover].slice(0, pits).map((count, place) => {
        const id = `${place + 1}`;
        const label = withResult(`${sides[mover]}'s pit ${id}, ${counted(count, "stone")}`, marks, id);
        return spotAround(id, centreOf(mover, place, marks.isFlipped), label);
      });
    },

    pathsOf: ({ name }) => [[name]],
  };
}
