// The course of a game's evaluation.
import { html, svg } from "../components/dom.js";
import { signs } from "../components/words.js";
import { markedMove, numberIn, sides } from "./data.js";

/** @import { OpenGame } from "./types.js" */

/** In pixels: how far from a dot a tap still means it. */
const REACH = 22;

/** Each stretch of known values, as the plies in it. @param {OpenGame["course"]} course */
function knownStretches(course) {
  /** @type {number[][]} */
  const stretches = [[]];
  course.forEach((value, ply) => {
    if (value === undefined) stretches.push([]);
    else stretches[stretches.length - 1].push(ply);
  });
  return stretches.filter((plies) => plies.length > 0);
}

/**
 * A mouse drags the cursor along. A finger only taps, since a swipe scrolls the page.
 * @param {HTMLElement} slider
 * @param {(event: MouseEvent, prefersDots: boolean) => void} seek
 */
function followPointer(slider, seek) {
  let pressed = { isTouch: false, x: 0 };
  slider.onpointerdown = (event) => {
    pressed = { isTouch: event.pointerType === "touch", x: event.clientX };
    if (!pressed.isTouch && event.buttons === 1) seek(event, true);
  };
  slider.onpointermove = (event) => {
    if (event.pointerType === "touch" || event.buttons !== 1 || Math.abs(event.clientX - pressed.x) < 5) return;
    pressed.x = -Infinity;
    seek(event, false);
  };
  slider.onclick = (event) => pressed.isTouch && seek(event, true);
}

/**
 * Returns a function that moves the graph's cursor to a ply.
 * @param {HTMLElement} holder
 * @param {OpenGame} game
 * @param {(ply: number, isJump: boolean) => void} goTo
 */
export function drawGraph(holder, game, goTo) {
  const { course, moves } = game;
  const last = Math.max(1, moves.length);
  /** @param {number} ply */
  const x = (ply) => (100 * ply) / last;
  /** @param {number} ply */
  const y = (ply) => 50 - 40 * (course[ply] ?? 0);
  const plot = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true });
  for (const plies of knownStretches(course)) {
    const line = plies.map((ply) => `${x(ply)},${y(ply)}`).join(" ");
    /** @param {number} edge */
    const area = (edge) => `${x(plies[0])},${edge} ${line} ${x(plies[plies.length - 1])},${edge}`;
    plot.append(
      svg("polygon", { class: "side-1", points: area(0) }),
      svg("polygon", { class: "side-0", points: area(100) }),
      svg("polyline", { points: line }),
    );
  }
  plot.append(svg("line", { x2: 100, y1: 50, y2: 50 }));

  const marked = moves.flatMap(({ mark }, index) =>
    mark && course[index + 1] !== undefined ? { mark, ply: index + 1 } : [],
  );
  const dots = marked.map(({ mark, ply }) =>
    html("span", { class: `dot ${mark}`, style: `left:${x(ply)}%;top:${y(ply)}%` }, signs[mark]),
  );
  const cursor = html("div", { class: "cursor" });
  const slider = html(
    "div",
    { role: "slider", tabindex: 0, "aria-label": "Move", "aria-valuemin": 0, "aria-valuemax": moves.length },
    plot,
    cursor,
    dots,
  );
  followPointer(slider, ({ clientX, clientY }, prefersDots) => {
    const box = plot.getBoundingClientRect();
    /** @param {number} ply */
    const distanceTo = (ply) =>
      Math.hypot(box.x + (box.width * x(ply)) / 100 - clientX, box.y + (box.height * y(ply)) / 100 - clientY);
    const [nearest] = marked.map(({ ply }) => ply).sort((a, b) => distanceTo(a) - distanceTo(b));
    const isOnDot = prefersDots && nearest !== undefined && distanceTo(nearest) < REACH;
    goTo(isOnDot ? nearest : Math.round((last * (clientX - box.x)) / box.width), prefersDots);
  });
  holder.replaceChildren(
    slider,
    html("p", { class: "pale" }, html("span", {}, `↑ ${sides[0]} leads`), html("span", {}, `↓ ${sides[1]} leads`)),
  );
  return (/** @type {number} */ ply) => {
    cursor.style.left = `${x(ply)}%`;
    slider.setAttribute("aria-valuenow", `${ply}`);
    slider.setAttribute("aria-valuetext", ply ? `${numberIn(game, ply)} ${markedMove(moves[ply - 1])}` : "Start");
  };
}
