// A game's moves, with a column for each side.
import { button, classes, html, refill } from "./dom.js";
/** @import { Mark, Side } from "./types.js" */

/** @typedef {{ side: Side, number: string, text: string, note?: string, mark?: Mark }} ListedMove */

/**
 * @param {HTMLElement} list
 * @param {ListedMove[]} moves
 * @param {string[]} endings sentences to follow them
 * @param {(ply: number) => void} goTo
 */
export function drawMoveList(list, moves, endings, goTo) {
  const cells = moves.flatMap(({ side, number, text, note, mark }, index) => [
    (side === 0 || moves[index - 1]?.side !== 0) && html("span", { class: "number" }, number.replace(/\D+$/, "")),
    button(
      { class: classes("move", `by-${side}`, mark), tabindex: -1, "data-key": index + 1, click: () => goTo(index + 1) },
      html("b", {}, text),
      note !== undefined && html("small", {}, note),
    ),
  ]);
  refill(
    list,
    cells,
    endings.map((words) => html("p", { class: "ending" }, words)),
  );
}

/**
 * The list scrolls only if it must, so that it stays still under the pointer.
 * @param {HTMLElement} list
 * @param {number} ply
 */
export function markInMoveList(list, ply) {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const moves = list.querySelectorAll(".move");
  const cell = moves[ply - 1];
  if (!(cell instanceof HTMLElement)) {
    list.scrollTop = 0;
    return;
  }
  cell.setAttribute("aria-current", "true");
  const middle = cell.offsetTop + cell.offsetHeight / 2 - list.scrollTop;
  if (middle < 0 || middle > list.clientHeight) list.scrollTop += middle - list.clientHeight / 2;
  if (ply === moves.length && !cell.matches(":hover")) list.scrollTop = list.scrollHeight;
}
