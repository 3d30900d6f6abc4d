// Puts the board's page together: its heading, the game's moves, and the keys.
import { followAddress } from "../components/address.js";
import { byId, fieldById, isPageKey, setText } from "../components/dom.js";
import { drawMoveList, markInMoveList } from "../components/move_list.js";
import { moveNumber } from "../components/words.js";
import { call, messageOf, useClient } from "./engine.js";
import { drawFindings } from "./findings.js";
import { drawMeter, offerThreads } from "./meter.js";
import { MODES, newOpponent, placeAt, sharedMoves, startOf } from "./place.js";
import { drawPlaying, listenToPlaying, showOpponent, takeBack } from "./playing.js";
import { followWithReview, listenToReviewing } from "./reviewing.js";
import { drawSetup, forgetTypedText, listenToSetup, newGame } from "./setup.js";
import { drawStage, setStage } from "./stage.js";
import { go, now, onArrival, onFindings, play, showMessage, step } from "./state.js";
import { giveHint, listenToSettings, thinkAbout } from "./thinking.js";
import { provenBest } from "./verdict.js";

/** @import { Client, Mode, Place, Position } from "./types.js" */

const gameButtons = [...byId("games").querySelectorAll("button")];
/** Where each game was left, for whoever comes back to it. @type {Map<string, Place>} */
const leftAt = new Map();

/** @param {string} game */
function chooseGame(game) {
  forgetTypedText();
  go((place) => {
    leftAt.set(place.rules.game, place);
    const earlier = leftAt.get(game);
    if (earlier?.mode === place.mode) return earlier;
    return place.mode === "review" ? startOf({ game }, "review") : newGame(place, { game });
  });
}

/** Whoever starts to play takes the side that is to move, from the position on the board. @param {Mode} mode */
function chooseMode(mode) {
  go((place) => {
    if (mode !== "play" || place.mode === "play" || (place.opponent && !place.kept)) return { ...place, mode };
    const opponent = newOpponent(now.position?.side ?? 0, place.opponent?.level);
    return { ...place, mode, opponent, isFlipped: opponent.side === 1 };
  });
}

/** @param {Position} position */
function drawHeading({ game }) {
  const { mode } = now.place;
  for (const button of gameButtons) {
    button.setAttribute("aria-pressed", `${button.value === game.name}`);
    if (button.value === game.name) document.title = `${button.textContent} · Plywood`;
  }
  fieldById("game").value = game.name;
  for (const name of MODES) byId(`mode-${name}`).setAttribute("aria-pressed", `${name === mode}`);
  document.body.dataset.mode = mode;
  byId("table").hidden = mode === "review";
  byId("reviewing").hidden = mode !== "review";
  byId("findings").hidden = mode !== "explore";
  byId("playing").hidden = mode !== "play";
}

/** @param {Position} position */
function drawMoves({ game, start, moves }) {
  const { ply, kept } = now.place;
  const listed = moves.map(({ side, shown }, index) => ({
    side,
    text: shown,
    number: moveNumber(game, start, index + 1),
  }));
  drawMoveList(byId("moves"), listed, [], (to) => step(() => to));
  markInMoveList(byId("moves"), ply);
  byId("own-line").hidden = !kept;
  if (kept)
    setText("own-line-start", moveNumber(game, start, sharedMoves(kept, now.place.moves) + 1).replace(/\D+$/, ""));
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", `${ply === 0}`);
  for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", `${ply === moves.length}`);
}

function backToGame() {
  go(({ kept, ...place }) => kept && { ...place, moves: kept, ply: sharedMoves(kept, place.moves) });
}

function playBest() {
  const { results, analysis, hint } = now.findings;
  const best = hint?.name ?? provenBest(results)?.move ?? analysis?.best;
  if (best) play(best);
}

const flip = () => go((place) => !byId("flip").hidden && { ...place, isFlipped: !place.isFlipped }, { isStep: true });

const commands = [
  { keys: ["ArrowLeft"], id: "back", act: () => step((ply) => ply - 1) },
  { keys: ["ArrowRight"], id: "forward", act: () => step((ply) => ply + 1) },
  { keys: ["Home"], id: "first", act: () => step(() => 0) },
  { keys: ["End"], id: "last", act: () => step(() => Infinity) },
  { keys: ["f", "F"], id: "flip", act: flip },
  { keys: ["Escape"], id: "to-game", act: backToGame },
  { keys: ["Backspace"], act: () => (now.place.mode === "play" ? takeBack() : step((ply) => ply - 1)) },
  { keys: ["b", "B"], act: playBest },
  { keys: ["h", "H"], act: giveHint },
  { keys: ["m", "M"], act: () => byId("move").focus() },
];

/** @param {KeyboardEvent} event */
function followKey(event) {
  if (!isPageKey(event) || now.place.mode === "review") return;
  // Where moves are numbers, a digit is one.
  const isMove = /^\d$/.test(event.key) && now.position?.legal.some(({ name }) => /^\d+$/.test(name));
  const act = isMove ? () => play(event.key) : commands.find(({ keys }) => keys.includes(event.key))?.act;
  if (!act) return;
  event.preventDefault();
  act();
}

function listen() {
  for (const button of gameButtons) button.addEventListener("click", () => chooseGame(button.value));
  byId("game").addEventListener("change", () => chooseGame(fieldById("game").value));
  for (const mode of MODES) byId(`mode-${mode}`).addEventListener("click", () => chooseMode(mode));
  for (const { id, act } of commands) if (id) byId(id).addEventListener("click", act);
  document.addEventListener("keydown", followKey);
  byId("move-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const field = fieldById("move");
    const typed = field.value;
    if (typed.trim() && (await play(...typed.trim().split(/[\s,]+/))) && field.value === typed) field.value = "";
  });
  listenToSettings();
  listenToSetup();
  listenToPlaying();
  listenToReviewing();
}

/** A bad address leaves the board where it was, or at first at the start of its game. */
async function showAddress() {
  const wanted = placeAt(location.hash);
  if ((await go(() => wanted, { isStep: true })) || now.position) return;
  const message = byId("position-message").textContent;
  const hasStart = await go(() => startOf({ game: wanted.rules.game }), { isStep: true });
  if (hasStart || (await go(() => startOf({ game: "connect4" }), { isStep: true }))) {
    showMessage("position", `The address cannot be opened. ${message}`);
  } else {
    setText("status-words", message ?? "");
  }
}

/** @param {Client} client */
export function openBoard(client) {
  useClient(client);
  onArrival.push(drawHeading, setStage, drawMoves, drawSetup, showOpponent, thinkAbout, followWithReview);
  onFindings.push(drawStage, drawFindings, drawPlaying, drawMeter);
  listen();
  followAddress(showAddress);
  call("about", {}).then(({ threads, version }) => {
    offerThreads(threads);
    setText("version", version);
  }, messageOf);
}
