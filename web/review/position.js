// What the page shows of one position: the board with its players, and the verdict on the move that led there.
import { chip, drawGauge, setUpBoard } from "../components/boards.js";
import { columnResults } from "../components/column_results.js";
import { button, byId, html, refill } from "../components/dom.js";
import { numberInLine, otherSide } from "../components/words.js";
import {
  isExact,
  lines,
  markedMove,
  numberIn,
  playerName,
  provenAmong,
  resultInWords,
  run,
  valueText,
} from "./data.js";
import { diagramAfter } from "./replay.js";
/** @import { Marks, Side } from "../components/types.js" */
/** @import { LineName, Move, OpenGame, Value, View } from "./types.js" */

/** @typedef {{ showStep: (line: LineName, step: number) => void, toggleLine: (line: LineName) => void }} LineCommands */

export const board = setUpBoard(run.game);

/** Of the game's position that the board shows, or that its line starts from. @param {View} view */
const shownPly = (view) => view.ply - (view.step ? lines[view.line].pliesBack : 0);

/** With tenths, if the file has them. @param {number} seconds */
function clockText(seconds) {
  const tenths = Math.floor(seconds * 10 + 1e-6);
  const parts = [tenths / 36000, (tenths / 600) % 60, (tenths / 10) % 60].map((part) =>
    `${Math.floor(part)}`.padStart(2, "0"),
  );
  return parts.join(":").replace(/^00:0?|^0/, "") + (tenths % 10 ? `.${tenths % 10}` : "");
}

/** @type {(holder: HTMLElement, game: OpenGame, ply: number, side: Side) => void} */
function drawPlayer(holder, game, ply, side) {
  const clock = game.moves.slice(0, ply).findLast((move) => move.side === side && "clock" in move)?.clock;
  const rating = game.tags[`${run.game.sides[side]}Elo`] ?? "";
  refill(
    holder,
    chip(side),
    html("b", {}, playerName(game, side)),
    html("span", { class: "pale" }, /\d/.test(rating) && rating),
    clock !== undefined && html("span", { class: "clock" }, clockText(clock)),
  );
}

/** The played move may be proven though the others are not. @param {Move} move */
const resultsBefore = (move) => provenAmong({ [move.move]: move.value, ...move.results });

/**
 * Known only once every open column is.
 * @type {(diagram: string, values: Record<string, Value>) => number | undefined}
 */
function bestAmong(diagram, values) {
  const scores = Object.values(values).map(({ score }) => Number(score));
  const open = diagram.split("/")[0].replaceAll(/[^.]/g, "").length;
  return scores.length === open ? Math.max(...scores) : undefined;
}

/** Over the board, for the player who is to move there. @type {(game: OpenGame, view: View) => void} */
function drawResults(game, view) {
  const diagram = game.diagrams[view.ply];
  const [last, next] = [game.moves[view.ply - 1], game.moves[view.ply]];
  const isOver = !next && (!diagram.includes(".") || byId("board").querySelector(".winning-line") !== null);
  const replies = last?.replies ?? {};
  const row = next
    ? columnResults(run.game, diagram, resultsBefore(next), { best: next.best.score })
    : columnResults(run.game, diagram, provenAmong(replies), { best: bestAmong(diagram, replies) });
  const mover = view.ply % 2 ? 1 : 0;
  const caption = view.step
    ? "This line was not played."
    : isOver
      ? resultInWords(game)
      : [chip(mover), ` ${playerName(game, mover)} to move · lengths in plies`];
  // Its place is kept, so that the board stays still.
  row.classList.toggle("void", view.step > 0 || isOver);
  refill(byId("results"), html("p", { class: isOver ? "outcome" : "pale" }, caption), row);
}

/** @type {(game: OpenGame, view: View, move: Move | undefined) => void} */
function drawBoard(game, view, move) {
  const steps = lines[view.line].stepsAfter(move).slice(0, view.step);
  const diagrams = [game.diagrams[shownPly(view)]];
  for (const [step, { name, diagram }] of steps.entries()) {
    diagrams.push(diagram ?? diagramAfter(run.game, diagrams[step], name));
  }
  const diagram = diagrams[steps.length];
  /** @type {Marks} */
  const marks = view.step
    ? // Only Kalah's board asks whose move it was, and its diagrams end in who is to move.
      { played: steps[view.step - 1].name, playedBy: diagrams[view.step - 1].endsWith("n") ? 1 : 0 }
    : { played: move?.move, playedBy: move?.side, mark: move?.mark, better: lines.better.stepsAfter(move)[0]?.name };
  // A run that was begun by release 2 and resumed has that release's drawings in place of diagrams.
  const drawing =
    board && !diagram.includes("\n")
      ? board.draw(diagram, { ...marks, betterBy: move?.side, isFlipped: view.isFlipped })
      : html("pre", { class: "card" }, diagram);
  byId("board").replaceChildren(drawing);
  byId("review").classList.toggle("in-line", view.step > 0);
  byId("review").classList.toggle("in-refutation", view.step > 0 && view.line === "refutation");
}

/** @param {Move} move */
const bestText = ({ best, side }) => (Number(best.mate) > 0 ? `mate in ${best.mate}` : valueText(best, side));

/** @type {(game: OpenGame, view: View, line: LineName, step: number) => string} */
const numberOfStep = (game, view, line, step) => numberIn(game, view.ply + step - lines[line].pliesBack);

/** @type {(game: OpenGame, view: View, move: Move, commands: LineCommands) => (HTMLElement | false)[]} */
function linesOf(game, view, move, { showStep, toggleLine }) {
  /** @type {(line: LineName, words: string) => HTMLElement | false} */
  const toggle = (line, words) =>
    lines[line].stepsAfter(move).length > 0 &&
    button(
      { id: line, "data-key": line, class: "action", click: () => toggleLine(line) },
      view.step && view.line === line ? "Back to the game" : words,
    );
  /** @type {(line: LineName, label: string) => HTMLElement | false} */
  const stepButtons = (line, label) => {
    const steps = lines[line].stepsAfter(move).map(({ shown }, step) =>
      button(
        {
          "aria-current": view.line === line && view.step === step + 1,
          tabindex: -1,
          click: () => showStep(line, step + 1),
        },
        numberInLine(numberOfStep(game, view, line, step + 1), run.game, step) + shown,
      ),
    );
    return steps.length > 0 && html("p", { class: "line" }, html("span", { class: "pale" }, `${label}: `), steps);
  };
  return [
    html(
      "p",
      { class: "actions" },
      toggle("refutation", "Play the refutation"),
      toggle("better", "Play the better line"),
    ),
    stepButtons("refutation", "Refutation"),
    stepButtons("better", `${"score" in move.best || !isExact ? "Best" : "Better"} (${bestText(move)})`),
  ];
}

/** While a line is shown, it is about that. @type {(game: OpenGame, view: View, move: Move) => HTMLElement} */
function headlineOf(game, view, move) {
  const isBetter = view.line === "better";
  const step = lines[view.line].stepsAfter(move)[view.step - 1];
  const name = step
    ? `${isBetter ? "Better line" : "Refutation"}: ${numberOfStep(game, view, view.line, view.step)} ${step.shown}`
    : `${numberIn(game, view.ply)} ${markedMove(move)}`;
  const value = step && isBetter ? bestText(move) : valueText(move.value, move.side);
  return html("p", { class: "headline" }, html("b", { class: step ? "" : move.mark }, name), html("span", {}, value));
}

/**
 * Words that came with the game may be another program's verdict, which is not to be taken for Plywood's.
 * @param {string | undefined} text
 */
const commentOf = (text) =>
  text &&
  html("figure", {}, html("figcaption", { class: "pale" }, "Comment in the game's file"), html("blockquote", {}, text));

/** @type {(game: OpenGame, view: View, move: Move | undefined, commands: LineCommands) => void} */
function drawVerdict(game, view, move, commands) {
  if (!move) {
    refill(
      byId("verdict"),
      html("p", { class: "headline" }, html("b", {}, "Start")),
      html("p", { class: "pale" }, "Step with the buttons or the arrow keys, or tap either side of the board."),
      commentOf(game.introduction),
    );
    return;
  }
  const hadChoice = move.results && [
    html("p", { class: "pale caption" }, `Before this move, ${playerName(game, move.side)} could choose from:`),
    columnResults(run.game, game.diagrams[view.ply - 1], resultsBefore(move), {
      best: move.best.score,
      chosen: move.move,
    }),
  ];
  refill(
    byId("verdict"),
    headlineOf(game, view, move),
    html("p", {}, move.verdict ?? move.error),
    view.ply === game.moves.length && html("p", { class: "outcome" }, resultInWords(game)),
    linesOf(game, view, move, commands),
    hadChoice,
    commentOf(move.comment),
  );
}

/** @type {(game: OpenGame, view: View, commands: LineCommands) => void} */
export function drawPosition(game, view, commands) {
  const move = game.moves[view.ply - 1];
  const near = view.isFlipped ? 1 : 0;
  drawBoard(game, view, move);
  if (run.game.columns.length) drawResults(game, view);
  drawVerdict(game, view, move, commands);
  drawPlayer(byId("near-player"), game, view.ply, near);
  drawPlayer(byId("far-player"), game, view.ply, otherSide(near));
  drawGauge(byId("gauge"), game.course[shownPly(view)], view.isFlipped);
}
