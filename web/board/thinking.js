// What the engine does at each place: it proves and estimates, or it plays. One search runs at a time.
import { byId, fieldById } from "../components/dom.js";
import { call, messageOf, positionAt } from "./engine.js";
import { afterMoves, FULL_STRENGTH } from "./place.js";
import { addFindings, go, isPersonsTurn, now } from "./state.js";

/** @import { Analysis, Effort, Exploration, Place, Position } from "./types.js" */

const SECONDS = { glance: 1, hint: 1, move: 2, usual: 20, long: 120 };
/** Whoever is stepping through a game does not want each position searched. */
const MILLISECONDS_TO_SETTLE = 60;
/** An instant reply is easy to miss. */
const MILLISECONDS_TO_REPLY = 450;
/** The solver looks at all of a position's moves for each node, so a glance at more would tell nothing. */
const FEW_MOVES = 16;
const LINES = 3;

let running = new AbortController();
/** What the findings are about. */
let subject = "";

/** @type {(milliseconds: number, signal: AbortSignal) => Promise<void>} */
const wait = (milliseconds, signal) =>
  new Promise((resolve) => setTimeout(resolve, milliseconds)).then(() => signal.throwIfAborted());

/** Ends whatever search is running. @param {(signal: AbortSignal) => Promise<unknown>} work */
async function start(work) {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  addFindings({ error: undefined, activity: undefined, canGoOn: false });
  try {
    await work(signal);
  } catch (error) {
    const message = messageOf(error);
    if (!signal.aborted) addFindings({ error: message });
  }
  if (!signal.aborted) addFindings({ activity: undefined });
}

/** The keywords that the fields of "The search" stand for. @param {Position} position */
function settingsFor({ game }) {
  const search = fieldById("search").value || undefined;
  return {
    search,
    threads: Number(fieldById("threads").value) || undefined,
    no_book: game.columns.length > 0 && !fieldById("book").checked,
    full_width: game.name === "chess" && search !== "mcts" && fieldById("full-width").checked,
  };
}

/** A report has only what has changed. @param {Effort} report */
function withEffort({ depth, nodes, playouts, seconds, threads, origin }) {
  const given = Object.entries({ depth, nodes, playouts, seconds, threads, origin }).filter(
    ([, value]) => value !== undefined,
  );
  return { effort: { ...now.findings.effort, ...Object.fromEntries(given) } };
}

/** Whether every move was solved. @type {(request: object, signal: AbortSignal) => Promise<boolean>} */
async function prove(request, signal) {
  /** @param {Exploration} report */
  const onProgress = (report) => {
    const results = { ...now.findings.results };
    // A longer try begins anew, and must not take back what the last one proved.
    for (const [move, proven] of Object.entries(report.moves ?? {})) {
      if (results[move]?.score === undefined) results[move] = { ...results[move], ...proven };
    }
    addFindings({ ...withEffort(report), results });
  };
  addFindings({ activity: "Proving", effort: {} });
  const answer = await call("explore", request, { signal, onProgress });
  onProgress(answer);
  return answer.status === "ok";
}

/** @type {(name: "analyze" | "move", request: object, signal: AbortSignal, isShown: boolean) => Promise<Analysis>} */
async function search(name, request, signal, isShown) {
  /** @param {Analysis} report */
  const onProgress = (report) =>
    addFindings({ ...withEffort(report), ...(isShown && report.best && { analysis: report }) });
  addFindings({ activity: "Searching", effort: {} });
  const answer = await call(name, request, { signal, onProgress });
  onProgress(answer);
  return answer;
}

/**
 * A proof comes first where there is hope of one, and an estimate follows if it fails.
 * @type {(position: Position, isLong: boolean, signal: AbortSignal) => Promise<void>}
 */
async function explore(position, isLong, signal) {
  const { full_width, ...settings } = settingsFor(position);
  const request = { ...positionAt(now.place), ...settings };
  const time = isLong ? SECONDS.long : SECONDS.usual;
  const isMcts = settings.search === "mcts";
  const wantsProof = position.game.isSolvable && !isMcts && (isLong || position.isWorthSolving);
  await wait(MILLISECONDS_TO_SETTLE, signal);
  if (wantsProof || (position.game.isSolvable && position.legal.length <= FEW_MOVES)) {
    const proof = wantsProof ? { time } : { time: SECONDS.glance, search: undefined };
    if ((await prove({ ...request, ...proof }, signal)) && !isMcts) return;
  }
  const estimate = { full_width, multipv: LINES, search_only: true, time: wantsProof ? SECONDS.move : time };
  const answer = await search("analyze", { ...request, ...estimate }, signal, true);
  addFindings({ canGoOn: position.game.isSolvable ? !isMcts || !isLong : !isLong && !answer.mate && !answer.outcome });
}

/**
 * As well as the engine can, in the time that a player will wait.
 * @type {(position: Position, time: number, signal: AbortSignal) => Promise<Analysis>}
 */
const bestMove = (position, time, signal) =>
  search("analyze", { ...positionAt(now.place), ...settingsFor(position), time }, signal, false);

/** @type {(position: Position, opponent: NonNullable<Place["opponent"]>, signal: AbortSignal) => Promise<void>} */
async function reply(position, { level, seed }, signal) {
  const choice =
    level === FULL_STRENGTH
      ? bestMove(position, SECONDS.move, signal)
      : search("move", { ...positionAt(now.place), level, seed }, signal, false);
  const [{ best = "" }] = await Promise.all([choice, wait(MILLISECONDS_TO_REPLY, signal)]);
  // Back then takes back this move together with the one that it answers.
  await go((place) => !signal.aborted && afterMoves(place, [best]), { isStep: true, field: "move" });
}

/** @type {(position: Position, isLong?: boolean) => void} */
function think(position, isLong = false) {
  const { mode, opponent, ply, moves } = now.place;
  start(async (signal) => {
    if (mode === "explore" && position.legal.length > 0 && fieldById("engine").checked) {
      await explore(position, isLong, signal);
    } else if (mode === "play" && opponent && !position.outcome && !isPersonsTurn() && ply === moves.length) {
      await reply(position, opponent, signal);
    }
  });
}

/**
 * A search goes on if the new place has the same question, as when the board is only turned.
 * @param {Position} position
 */
export function thinkAbout(position) {
  const { mode, opponent, ply, moves } = now.place;
  const asked = JSON.stringify([positionAt(now.place), mode, mode === "play" && [opponent, ply === moves.length]]);
  if (asked === subject) return;
  subject = asked;
  // In a game, the figures of the engine's last move stay on show.
  now.findings = { effort: mode === "play" && ply > 0 ? now.findings.effort : {} };
  think(position);
}

export function giveHint() {
  const { position, place } = now;
  if (!position || place.mode !== "play" || !isPersonsTurn()) return;
  start(async (signal) => {
    const { best } = await bestMove(position, SECONDS.hint, signal);
    addFindings({ hint: position.legal.find((move) => move.name === best) });
  });
}

export function listenToSettings() {
  for (const id of ["engine", "search", "threads", "book", "full-width"]) {
    byId(id).addEventListener("change", () => {
      now.findings = { effort: {} };
      if (now.position) think(now.position);
    });
  }
  for (const id of ["go-on", "retry"]) {
    byId(id).addEventListener("click", () => now.position && think(now.position, id === "go-on"));
  }
}
