// The engine's card: who stands better, and the best moves with their lines.
import { button, byId, classes, fieldById, html, refill, setText } from "../components/dom.js";
import { counted, extentText, moveNumber, numberInLine, otherSide, provenInWords } from "../components/words.js";
import { now, play } from "./state.js";
import { estimateText, provenBest, provenOf, ranked, resultInWords, sideName, viewOf } from "./verdict.js";

/** @import { Proven } from "../components/types.js" */
/** @import { Analysis, Line, Position } from "./types.js" */

const MOST_MOVES_OF_A_LINE = 14;
const MOST_RESULTS = 12;

/** What the list was last drawn from. It is left alone while that holds, so that a click on it is not lost. */
let drawnFrom = "";

/** @type {(position: Position, wdl: number[]) => string} */
function chancesInWords(position, wdl) {
  const [first, draws, second] = (position.side === 0 ? wdl : [...wdl].reverse()).map((share) =>
    Math.round(share / 10),
  );
  return `${sideName(position, 0)} ${first}% · draw ${draws}% · ${sideName(position, 1)} ${second}%`;
}

/** @type {(position: Position, analysis: Analysis & Line) => [string, string]} */
function estimateInWords(position, analysis) {
  const { mate, wdl, win_rate } = analysis;
  if (mate) {
    const winner = mate > 0 ? position.side : otherSide(position.side);
    return [`${sideName(position, winner)} mates in ${Math.abs(mate)}`, "Proven"];
  }
  const whose = sideName(position, viewOf(position)).replace(/^(First|Second)/, (word) => `the ${word.toLowerCase()}`);
  const meaning = win_rate === undefined ? `Estimates for ${whose}` : `Estimated chances of ${whose}`;
  if (position.game.isSolvable) return ["Not proven", meaning];
  return [estimateText(position, analysis), wdl ? chancesInWords(position, wdl) : meaning];
}

/** A headline, and where it comes from. @type {(position: Position) => [string, string]} */
function verdictOn(position) {
  const { results, analysis, activity, effort, error } = now.findings;
  if (position.legal.length === 0) return ["The game is over", "Step back to explore it, or review it."];
  if (!fieldById("engine").checked) return ["The engine is off", "Turn it on to see who wins."];
  const proven = provenBest(results) ?? (analysis?.outcome && { outcome: analysis.outcome, plies: analysis.plies });
  if (proven)
    return [resultInWords(position, proven), effort.origin === "book" ? "Proven, from the opening book" : "Proven"];
  if (analysis?.lines) return estimateInWords(position, { ...analysis, ...analysis.lines[0] });
  const solved = Object.values(results ?? {}).filter((move) => move.outcome).length;
  if (activity === "Proving")
    return ["Not proven yet", `${solved} of ${counted(position.legal.length, "move")} proven`];
  return [error ? "No answer" : "Thinking…", "\u00a0"];
}

/** @param {Proven} proven */
const provenTag = (proven) =>
  html(
    "b",
    { class: classes("value", proven.outcome ?? "open") },
    `${proven.outcome ?? "?"} ${extentText(proven)}`.trim(),
  );

/**
 * A click on a move plays the line up to there.
 * @type {(position: Position, line: Line, rank: number) => HTMLElement}
 */
function lineRow(position, line, rank) {
  const { game, start } = position;
  const result = now.findings.results?.[line.best];
  const proven = result?.outcome ? result : game.isSolvable && provenOf(line);
  const moves = (line.pv_san ?? line.pv)
    .slice(0, MOST_MOVES_OF_A_LINE)
    .map((shown, step) =>
      button(
        { "data-key": `${rank}/${step}`, tabindex: step ? -1 : 0, click: () => play(...line.pv.slice(0, step + 1)) },
        numberInLine(moveNumber(game, start, now.place.ply + step + 1), game, step) + shown,
      ),
    );
  const value = proven ? provenTag(proven) : html("b", { class: "value" }, estimateText(position, line));
  return html("li", { class: "line" }, value, html("span", {}, moves));
}

/** @type {(position: Position, results: Record<string, Proven>) => HTMLElement[]} */
function resultRows({ game }, results) {
  const noun = { connect4: "Column ", kalah: "Pit ", tictactoe: "Cell " }[game.name] ?? "";
  const moves = ranked(results);
  const rows = moves.slice(0, MOST_RESULTS).map(([move, proven]) => {
    const words = html("span", { class: proven.outcome ?? "open" }, provenInWords(proven));
    return html(
      "li",
      {},
      button({ class: "result", "data-key": move, click: () => play(move) }, html("b", {}, noun + move), words),
    );
  });
  const others = moves.length - rows.length;
  return others > 0 ? [...rows, html("li", { class: "pale" }, `and ${counted(others, "other move")}`)] : rows;
}

/** @param {Position} position */
export function drawFindings(position) {
  const { results, analysis, activity, canGoOn, error } = now.findings;
  const [headline, source] = verdictOn(position);
  setText("headline", headline);
  setText("source", source);
  // A screen reader hears only the last word of a search.
  setText("verdict", activity || now.place.mode !== "explore" || !(results || analysis) ? "" : headline);
  setText("engine-message", error ?? "");
  byId("engine-failure").hidden = !error;
  byId("go-on").hidden = !canGoOn;
  setText(
    "go-on",
    position.game.isSolvable && fieldById("search").value !== "mcts" ? "Try longer to prove it" : "Search longer",
  );

  const from = JSON.stringify([position.text, now.place.ply, results, analysis?.lines]);
  if (from === drawnFrom) return;
  drawnFrom = from;
  const rows =
    analysis?.lines?.map((line, rank) => lineRow(position, line, rank)) ?? resultRows(position, results ?? {});
  refill(byId("lines"), rows);
}
