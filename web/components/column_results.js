// A row with what each column of Connect Four gives the player to move.
import { classes, html } from "./dom.js";
import { rowsIn } from "./stone_boards.js";
import { extentText, provenInWords } from "./words.js";
/** @import { Game, Proven } from "./types.js" */

/**
 * A full column has a dot. An open one that is not proven has a question mark, in a box like the proven ones.
 * @param {Game} game
 * @param {string} diagram
 * @param {Record<string, Proven>} results
 * @param {{ best?: number, chosen?: string }} marks the best score if that is proven, and the column that was played.
 *   A row with the latter does not stand over the board, so it names its columns.
 */
export function columnResults(game, diagram, results, { best, chosen }) {
  const topRow = rowsIn(diagram)[0];
  const cells = game.columns.map((column, index) => {
    const proven = results[column] ?? {};
    const { outcome } = proven;
    const isFull = topRow[index] !== ".";
    const isBest = best !== undefined && proven.score === best;
    const title = `Column ${column}: ${isFull ? "full" : provenInWords(proven)}${isBest ? ", best" : ""}`;
    // Where a column is narrow, the style leaves only the first letter of the word, and the number.
    const word = outcome ? [outcome[0], html("span", {}, outcome.slice(1))] : isFull ? "·" : "?";
    const extent = extentText(proven);
    const detail = extent.startsWith("in ") ? [html("span", {}, "in "), extent.slice(3)] : extent.replace(" ", "");
    return html(
      "div",
      {
        class: classes(outcome ?? (isFull ? "full" : "open"), isBest && "best", column === chosen && "chosen"),
        role: "img",
        "aria-label": title,
        title,
      },
      html("b", {}, word),
      html("small", {}, chosen === undefined ? detail || "\u00a0" : column),
    );
  });
  return html("div", { class: "results" }, cells);
}
