// The run and its games, from the page's own data, and words for them.
import { capitalised, leadOf, moveNumber, outcomeOf, signed, signs } from "../components/words.js";
import { diagramAfter, diagramAtStart } from "./replay.js";

/** @import { Proven, Side } from "../components/types.js" */
/** @import { Card, Entry, LineName, Move, OpenGame, Run, Scene, Step, Value } from "./types.js" */

/** @param {string} kind */
const textsOf = (kind) => [...document.querySelectorAll(`script.${kind}`)].map((element) => element.textContent ?? "");
const sceneTexts = textsOf("moves");

/** @type {Run} */
export const run = JSON.parse(textsOf("run")[0]);
/** @type {Entry[]} */
export const games = textsOf("game").map((text) => JSON.parse(text));
export const isExact = run.game.isSolvable;
export const isCheckers = run.game.name === "checkers";
export const sides = run.game.sides.map(capitalised);
/** @type {Side[]} */
export const bothSides = [0, 1];

/** @type {(index: number) => Scene[]} */
export const scenesOf = (index) => JSON.parse(sceneTexts[index]);

// Values

/**
 * Estimates are for the side that moves first, as chess players expect. Exact values are for the mover.
 * @type {(value: Value, side?: Side) => string}
 */
export function valueText({ score, mate, plies, outcome }, side = 0) {
  const sign = side === 0 ? 1 : -1;
  if (mate === 1) return "#";
  if (mate) return `#${sign * (mate > 0 ? mate - 1 : mate)}`.replace("-", "−");
  if (score === undefined) return outcome === undefined ? "" : outcomeOf(outcome);
  if (isExact && score === 0) return "draw";
  if (isExact) return `${outcomeOf(score)} ${plies ? `in ${plies}` : `by ${Math.abs(score)}`}`;
  if (plies) return `${sides[sign * score > 0 ? 0 : 1][0]} wins`;
  if (Math.abs(score) > 19000) return sign * score > 0 ? "1–0" : "0–1";
  return signed((sign * score) / 100, 2);
}

/** @type {(values: Record<string, Value>) => Record<string, Proven>} */
export const provenAmong = (values) =>
  Object.fromEntries(
    Object.entries(values).flatMap(([move, { score, plies, outcome = score }]) =>
      outcome === undefined ? [] : [[move, { score, plies, outcome: outcomeOf(outcome) }]],
    ),
  );

/** From -1 to 1, for the mover. An exact win is drawn higher the sooner it comes. @param {Value} value */
function advantage({ mate, outcome, score = outcome }) {
  if (mate) return Math.sign(mate);
  if (score === undefined) return undefined;
  if (isExact) return Math.sign(score) * (0.55 + 0.45 * Math.min(1, Math.abs(score) / 18));
  return leadOf(score * (isCheckers ? 2 : 1));
}

/** @param {Move[]} moves */
function courseOf(moves) {
  /** @type {(move: Move | undefined, value: Value | undefined) => number | undefined} */
  const forFirst = (move, value) => {
    const own = advantage(value ?? {});
    return move?.side === 1 && own ? -own : own;
  };
  return [forFirst(moves[0], moves[0]?.best), ...moves.map((move) => forFirst(move, move.value))];
}

// Lines

/** Larger for a better value, and not a number for one that is unknown. @param {Value} value */
const worthOf = ({ score, mate }) => (mate ? Math.sign(mate) * 1e6 - mate : Number(score));

/** @type {(names?: string, shownNames?: string, diagrams?: string[]) => Step[]} */
function stepsOf(names, shownNames = "", diagrams = []) {
  const shown = shownNames.split(" ");
  return names ? names.split(" ").map((name, step) => ({ name, shown: shown[step], diagram: diagrams[step] })) : [];
}

/** Nothing unless the played move is known to be worse. A slower mate is as good. @param {Move | undefined} move */
function betterLine(move) {
  if (!move?.line || Number(move.value.mate) > 0 || (isCheckers && Number(move.value.outcome) > 0)) return [];
  const isWorse = move.mark || worthOf(move.value) < worthOf(move.best);
  const line = stepsOf(move.line, move.shownLine, move.lineBoards);
  return isWorse && line[0].name !== move.move ? line : [];
}

/**
 * The better line takes the move's place, and the refutation follows it.
 * @type {Record<LineName, { stepsAfter: (move: Move | undefined) => Step[], pliesBack: number }>}
 */
export const lines = {
  better: { stepsAfter: betterLine, pliesBack: 1 },
  refutation: {
    stepsAfter: (move) => stepsOf(move?.refutation, move?.shownRefutation, move?.refutationBoards),
    pliesBack: 0,
  },
};

// Games

/** @type {(index: number) => OpenGame} */
export function gameAt(index) {
  const [entry, scenes] = [games[index], scenesOf(index)];
  const moves = scenes
    .filter((scene) => scene.shown)
    .map((scene) => ({ ...scene, best: scene.best ?? {}, value: scene.value ?? {} }));
  const diagrams = entry.start === undefined ? [] : [diagramAtStart(run.game, entry.start)];
  moves.forEach(({ move, board }, ply) => {
    diagrams.push(board ?? diagramAfter(run.game, diagrams[ply], move));
  });
  const error = scenes.find((scene) => !scene.shown)?.error;
  return { ...entry, index, moves, diagrams, error, course: courseOf(moves) };
}

/** @type {(entry: Entry, ply: number) => string} */
export const numberIn = (entry, ply) => moveNumber(run.game, entry.start ?? "", ply);

/** @param {Scene} move */
export const markedMove = ({ shown, mark }) => shown + (mark ? signs[mark] : "");

/** @param {string} name */
export const isName = (name) => name !== "" && name !== "?" && !run.game.sides.includes(name);

/** @type {(entry: Entry, side: number) => string} */
export const playerName = ({ cards }, side) => (isName(cards[side].player) ? cards[side].player : sides[side]);

/** @param {string} result */
export const resultText = (result) => (result === "*" ? "" : result.replaceAll("1/2", "½").replace("-", "–"));

/** The first player's, if the game has a result. @param {Entry} entry */
export const pointsOf = ({ result }) => ({ "1-0": 1, "0-1": 0, "1/2-1/2": 0.5 })[result];

/** @param {Entry} entry */
export function resultInWords(entry) {
  const points = pointsOf(entry);
  if (points === undefined) return "";
  return points === 0.5 ? "The game was drawn." : `${playerName(entry, 1 - points)} won.`;
}

/** Games whose players have no names are told apart by their first moves. @param {number} index */
export function titleOf(index) {
  const entry = games[index];
  if (entry.cards.some((card) => isName(card.player))) return `${playerName(entry, 0)} – ${playerName(entry, 1)}`;
  const most = 8;
  // Each scene has a line, so the first few can be parsed alone.
  const texts = sceneTexts[index].slice(1, -1).split(",\n", most + 1);
  const opening = texts.slice(0, most).flatMap((text) => JSON.parse(text).shown ?? []);
  const words = [...opening, ...(texts.length > most ? ["…"] : [])].join(" ");
  return `Game ${entry.number}${words && ": "}${words}`;
}

/** @param {number} index */
export const titleWithResult = (index) => [titleOf(index), resultText(games[index].result)].filter(Boolean).join(" · ");

/** @param {string | undefined} tag */
export const known = (tag) => (tag && /[^?.-]/.test(tag) ? tag : "");

/** @param {Entry} entry */
export function eventText({ tags }) {
  const round = known(tags.Round) && `round ${tags.Round}`;
  return [known(tags.Event), round, known(tags.Date).replaceAll(".??", ""), known(tags.Opening)]
    .filter(Boolean)
    .join(" · ");
}

/** The moves that could be judged are no fair sample of the others, so they give no accuracy. @param {Card} card */
export const hasAccuracy = (card) => card.moves > 0 && !card.unjudged_moves;

/** @param {Card} card */
export const accuracyText = (card) => (hasAccuracy(card) ? `${Math.round(card.accuracy)}%` : "–");
