// What the page says of a whole game.
import { chip } from "../components/boards.js";
import { button, byId, html, refill } from "../components/dom.js";
import { drawMoveList } from "../components/move_list.js";
import {
  accuracyText,
  bothSides,
  hasAccuracy,
  isCheckers,
  isExact,
  markedMove,
  numberIn,
  playerName,
  resultInWords,
  resultText,
  run,
  valueText,
} from "./data.js";

/** @import { Card, OpenGame } from "./types.js" */

/** @type {(game: OpenGame, count: "moves" | "unjudged_moves") => number} */
const total = ({ cards }, count) => cards[0][count] + cards[1][count];

/** @param {(string | false | undefined)[]} own notices, beside those of the run */
export function drawNotices(own) {
  const notices = [
    !run.complete && "The run was stopped, so later games are missing.",
    run.leftOut > 0 && `The page is full: ${run.leftOut} more of the run's games are left out.`,
    ...own,
  ];
  refill(
    byId("notices"),
    notices.map((notice) => notice && html("p", {}, notice)),
  );
}

/** What the review leaves out. @param {OpenGame} game */
function gapsIn(game) {
  const [judged, unjudged] = [total(game, "moves"), total(game, "unjudged_moves")];
  const cause = isExact ? "The solver's budget was too small" : "The engine failed";
  return [
    game.error &&
      `${game.moves.length > 0 ? "The review ends early" : "No move can be read, so none is judged"}: ${game.error}`,
    unjudged > 0 && `${judged} of ${judged + unjudged} moves could be judged. ${cause} for the rest.`,
  ];
}

/** @param {Card} card */
function figuresOf(card) {
  /** @type {(count: number, name: string, kind?: string) => HTMLElement} */
  const row = (count, name, kind = "") => html("p", { class: count ? kind : "" }, html("b", {}, count), ` ${name}`);
  const headline = hasAccuracy(card)
    ? [html("b", {}, accuracyText(card)), isExact ? " kept the result" : " accuracy"]
    : [html("b", {}, `${card.moves} of ${card.moves + card.unjudged_moves}`), " moves judged"];
  const counts = () => [
    row(card.inaccuracies, card.inaccuracies === 1 ? "inaccuracy ?!" : "inaccuracies ?!", "inaccuracy"),
    row(card.mistakes, card.mistakes === 1 ? "mistake ?" : "mistakes ?", "mistake"),
    row(card.blunders, card.blunders === 1 ? "blunder ??" : "blunders ??", "blunder"),
    !isExact &&
      row(Math.round(card.average_centipawn_loss), `${isCheckers ? "hundredths of a man" : "centipawns"} lost a move`),
  ];
  return [html("p", { class: "accuracy" }, headline), ...(card.moves > 0 ? counts() : [])];
}

/** @param {OpenGame} game */
function wordsForNoMistake(game) {
  if (total(game, "moves") === 0) return "No move could be judged.";
  if (total(game, "unjudged_moves") > 0) return "There is none among the moves that could be judged.";
  return game.error ? "There is none among the moves that could be read." : "No mistake was found.";
}

/** @type {(game: OpenGame, goTo: (ply: number) => void) => HTMLElement[]} */
function turningPoints(game, goTo) {
  const turns = game.moves.flatMap((move, index) => {
    if (move.mark !== "mistake" && move.mark !== "blunder") return [];
    const click = () => {
      goTo(index + 1);
      window.scrollTo(0, 0);
    };
    const name = html("b", { class: move.mark }, `${numberIn(game, index + 1)} ${markedMove(move)}`);
    return button({ click }, name, html("span", {}, `${playerName(game, move.side)}. ${move.verdict}`));
  });
  return turns.length ? turns : [html("p", { class: "pale" }, wordsForNoMistake(game))];
}

/** @type {(game: OpenGame, goTo: (ply: number) => void) => void} */
export function drawSummary(game, goTo) {
  const listed = game.moves.map((move, index) => ({
    side: move.side,
    mark: move.mark,
    number: numberIn(game, index + 1),
    text: markedMove(move),
    note: valueText(move.value, move.side),
  }));
  const endings = [
    game.error ? "The rest cannot be read." : "",
    `${resultText(game.result)} ${resultInWords(game)}`.trim(),
  ];
  const cards = bothSides.map((side) =>
    html("div", {}, html("h3", {}, chip(side), playerName(game, side)), figuresOf(game.cards[side])),
  );
  drawNotices(gapsIn(game));
  drawMoveList(byId("moves"), listed, endings.filter(Boolean), goTo);
  refill(byId("cards"), cards);
  refill(byId("turns"), turningPoints(game, goTo));
}
