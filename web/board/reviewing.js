// The review of the board's game, or of a file. It is the page that `annotate --report` writes, in a frame.
import { byId, fieldById, setText } from "../components/dom.js";
import { capitalised } from "../components/words.js";
import { call, EngineError, messageOf } from "./engine.js";
import { startOf } from "./place.js";
import { levelName } from "./playing.js";
import { go, now } from "./state.js";

/** @import { Game } from "../components/types.js" */
/** @import { Place, Position } from "./types.js" */

/** In base64, such a file still fits a request. */
const MOST_BYTES = 3e6;

/** It is shown until the person leaves the review. @type {File | undefined} */
let file;
let running = new AbortController();
/** What the review that is running or on show is of. */
let subject = "";
let pageAddress = "";

/** A small game is solved to the end. @param {Game} game */
function budgetFor({ isSolvable, isSmall }) {
  const isThorough = fieldById("thorough").checked;
  if (isSolvable) return isSmall ? {} : { time: isThorough ? 2 : 0.2 };
  return { nodes: isThorough ? 1_000_000 : 100_000 };
}

/** Its bytes, since the engine knows more encodings than a browser does. @type {(chosen: File) => Promise<string>} */
const base64Of = (chosen) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new EngineError("it cannot be read"));
    if (chosen.size <= MOST_BYTES) reader.readAsDataURL(chosen);
    else reject(new EngineError(`it is larger than ${MOST_BYTES / 1e6} MB; plywood annotate takes files of any size`));
  });

/** @param {Place} place */
function ownGame({ position, moves, opponent, kept }) {
  const names = opponent && !kept ? ["Player", `Plywood, ${levelName(opponent.level)}`] : [];
  return { position, moves, players: (opponent?.side === 1 ? names.reverse() : names).join("\n") };
}

/** @param {"empty" | "working" | "done"} state */
function showState(state) {
  byId("review-empty").hidden = state !== "empty";
  byId("review-working").hidden = state !== "working";
  byId("review-page").hidden = byId("save").hidden = state !== "done";
}

/** A new frame each time, since a frame that moves on adds to the page's history. @param {string} page */
function showPage(page) {
  URL.revokeObjectURL(pageAddress);
  pageAddress = URL.createObjectURL(new Blob([page], { type: "text/html" }));
  const frame = Object.assign(document.createElement("iframe"), { title: "The review", src: pageAddress });
  frame.onload = () => {
    if (frame.contentWindow) takeDrops(frame.contentWindow);
    frame.contentWindow?.focus();
  };
  byId("review-page").replaceChildren(frame);
  byId("save").setAttribute("href", pageAddress);
  showState("done");
}

/** @type {(game: Game, signal: AbortSignal) => Promise<void>} */
async function review(game, signal) {
  const bar = /** @type {HTMLProgressElement} */ (byId("review-bar"));
  /** @param {{ done?: number, of?: number }} progress */
  const onProgress = ({ done = 0, of }) => {
    bar.value = done / (of ?? 1);
    setText("review-count", of ? `${done} of ${of} moves` : "\u00a0");
  };
  onProgress({});
  showState("working");
  const games = file ? { file: await base64Of(file) } : ownGame(now.place);
  const { page = "", warnings = [] } = await call(
    "review",
    { ...now.place.rules, ...games, ...budgetFor(game) },
    { signal, onProgress },
  );
  setText("review-message", warnings.map(capitalised).join(". "));
  showPage(page);
}

/** @param {Position} position */
export async function followWithReview({ game }) {
  const { mode, rules, moves } = now.place;
  if (mode !== "review") file = undefined;
  const asked =
    mode === "review" ? JSON.stringify([rules, ownGame(now.place), budgetFor(game), file !== undefined]) : "";
  if (asked === subject) return;
  subject = asked;
  running.abort();
  running = new AbortController();
  const { signal } = running;
  byId("thorough-choice").hidden = game.isSmall;
  setText("review-title", file?.name ?? (moves.length ? "The game on the board" : ""));
  setText("review-message", "");
  showState("empty");
  if (mode !== "review" || (!file && moves.length === 0)) return;
  try {
    await review(game, signal);
  } catch (error) {
    const message = messageOf(error) ?? "";
    if (signal.aborted) return;
    subject = "";
    setText("review-message", file ? `${file.name}: ${message}` : capitalised(message));
    showState("empty");
  }
}

/** Its ending may tell its game. @param {File | undefined} chosen */
function openFile(chosen) {
  if (!chosen) return;
  const game = /\.pgn\b/i.test(chosen.name) ? "chess" : /\.pdn\b/i.test(chosen.name) ? "checkers" : undefined;
  go((place) => {
    file = chosen;
    subject = "";
    return game && game !== place.rules.game ? startOf({ game }, "review") : { ...place, mode: "review" };
  });
}

/** @param {Window} area */
function takeDrops(area) {
  area.addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  area.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });
}

export function listenToReviewing() {
  const input = fieldById("file");
  takeDrops(window);
  input.addEventListener("change", () => {
    openFile(input.files?.[0]);
    input.value = "";
  });
  for (const id of ["open-file", "choose-file"]) byId(id).addEventListener("click", () => input.click());
  byId("thorough").addEventListener("change", () => now.position && followWithReview(now.position));
  byId("cancel-review").addEventListener("click", () => go((place) => ({ ...place, mode: "explore" })));
}
