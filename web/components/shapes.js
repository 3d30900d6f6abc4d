// What the boards have in common. A cell is 100 units wide.
import { svg } from "./dom.js";
import { extentText, signs } from "./words.js";
/** @import { Mark, Point, Proven, Spot } from "./types.js" */

/** @param {Point} point */
export const moveTo = ([x, y]) => `translate(${x} ${y})`;

/** @type {(kind: string, width: number, height: number) => SVGElement} */
export const canvas = (kind, width, height) =>
  svg("svg", { class: kind, viewBox: `0 0 ${width} ${height}`, role: "img" });

/** @type {(centre: Point) => { x: number, y: number, width: number, height: number }} */
export const cellAround = ([x, y]) => ({ x: x - 50, y: y - 50, width: 100, height: 100 });

/** @type {(id: string, centre: Point, label: string) => Spot} */
export const spotAround = (id, centre, label) => ({ id, label, ...cellAround(centre) });

/**
 * Tells a page that slides the last move where this piece has come from.
 * @type {(piece: Element | null, from: Point, to: Point) => void}
 */
export function noteOrigin(piece, [x1, y1], [x2, y2]) {
  piece?.setAttribute("data-from", `${x1 - x2}px ${y1 - y2}px`);
}

/** At the corner of the cell. @type {(centre: Point, mark: Mark) => SVGElement} */
export const badge = ([x, y], mark) =>
  svg(
    "g",
    { class: `badge ${mark}`, transform: moveTo([x + 29, y - 29]) },
    svg("circle", { r: 20 }),
    svg("text", {}, signs[mark]),
  );

/**
 * A dashed arrow is the better move, so that colour is not all that tells the two apart.
 * @type {(from: Point, to: Point, kind: string) => SVGElement}
 */
export function arrow([x1, y1], [x2, y2], kind) {
  const length = Math.hypot(x2 - x1, y2 - y1);
  const degrees = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  return svg(
    "g",
    { class: `arrow ${kind}`, transform: `${moveTo([x1, y1])} rotate(${degrees})` },
    svg("line", { x1: length - 52, x2: 12 }),
    svg("path", { d: `M${length - 14} 0l-38 24v-48z` }),
  );
}

/** @type {(centre: Point, kind: "played" | "better") => SVGElement} */
export const ring = ([cx, cy], kind) => svg("circle", { cx, cy, r: 44, class: `ring ${kind}` });

/** What is proven of the move that starts here. @type {(centre: Point, proven: Proven) => SVGElement} */
export function resultNote(centre, proven) {
  const rows = [proven.outcome ?? "?", extentText(proven)].filter(Boolean);
  return svg(
    "text",
    { class: `note ${proven.outcome ?? "open"}`, transform: moveTo(centre) },
    rows.map((words, row) => svg("tspan", { x: 0, y: `${1.1 * row - 0.55 * (rows.length - 1)}em` }, words)),
  );
}
