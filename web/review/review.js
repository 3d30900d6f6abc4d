// Shows one game at a time, and follows the reader through it.
import { followAddress, pushAddress, replaceAddress } from "../components/address.js";
import { byId, isPageKey, setText } from "../components/dom.js";
import { markInMoveList } from "../components/move_list.js";
import { drawChooser, markInChooser, setChooserOpen } from "./chooser.js";
import { eventText, gameAt, games, lines, run, titleWithResult } from "./data.js";
import { drawGraph } from "./graph.js";
import { drawTrail, hasOverview, leaveOverview, showOverview, sidesOfPlayer } from "./player.js";
import { board, drawPosition } from "./position.js";
import { drawNotices, drawSummary } from "./summary.js";

/** @import { LineName, OpenGame, View } from "./types.js" */

const MILLISECONDS_A_MOVE = 900;
const canFlip = Boolean(board?.canFlip);
/** As an address names the side that is at the bottom. */
const sideNames = run.game.sides.map((side) => side.toLowerCase());

/** @type {View} */
const view = { ply: 0, step: 0, line: "better", isFlipped: false };
/** @type {OpenGame | undefined} */
let game;
/** @type {(ply: number) => void} */
let moveCursor;
/** The timer of a line that is playing itself. @type {number | undefined} */
let playing;

/** @type {(ply: number, step?: number, line?: LineName) => void} */
function show(ply, step = 0, line = view.line) {
  clearTimeout(playing);
  if (!game) return;
  view.ply = Math.max(0, Math.min(ply, game.moves.length));
  view.line = line;
  view.step = Math.min(step, lines[line].stepsAfter(game.moves[view.ply - 1]).length);
  if (game.diagrams.length === 0) return;
  drawPosition(game, view, { showStep: (name, later) => show(view.ply, later, name), toggleLine });
  moveCursor(view.ply);
  markInMoveList(byId("moves"), view.ply);
}

const address = () => `#${game?.number}/${view.ply}${canFlip ? `/${sideNames[Number(view.isFlipped)]}` : ""}`;

/** Back returns from a jump, and passes over steps. @type {(ply: number, isJump?: boolean) => void} */
function goTo(ply, isJump = true) {
  show(ply);
  (isJump ? pushAddress : replaceAddress)(address());
}

/** @type {(title: string, subtitle: string) => void} */
function drawHeading(title, subtitle) {
  document.title = title;
  setText("title", title);
  setText("event", subtitle);
}

/** @type {(index: number, side?: string) => void} */
function openGame(index, side) {
  if (game?.index !== index) {
    game = gameAt(index);
    moveCursor = drawGraph(byId("graph"), game, goTo);
    drawHeading(titleWithResult(index), eventText(game));
    byId("review").hidden = game.diagrams.length === 0;
    markInChooser(index);
    leaveOverview();
    drawSummary(game, goTo);
    if (hasOverview) view.isFlipped = canFlip && sidesOfPlayer(game)[0] === 1;
  }
  if (side) view.isFlipped = canFlip && side === sideNames[1];
}

/** @param {number} index */
function visitGame(index) {
  if (!games[index]) return;
  openGame(index);
  drawTrail("");
  goTo(0);
}

/** @type {(title: string, subtitle: string, notice?: string) => void} */
function showNoGame(title, subtitle, notice) {
  game = undefined;
  drawHeading(title, subtitle);
  byId("review").hidden = byId("trail").hidden = true;
  if (notice) byId("overview").hidden = true;
  markInChooser(undefined);
  setChooserOpen(Boolean(notice));
  drawNotices([notice]);
}

/** `#3/25/black` is the game that the run numbered 3, after 25 plies, with Black at the bottom. */
function showAddress() {
  const [numberText, plyText, side] = location.hash.slice(1).split("/");
  const [number, ply] = [Number(numberText), Math.trunc(Number(plyText)) || 0];
  const index = number ? games.findIndex((entry) => entry.number === number) : 0;
  if (games.length === 0) {
    showNoGame("Game review", "", "There is no game with a move.");
  } else if (hasOverview && !number) {
    const { title, record } = showOverview(location.hash || "#overview");
    showNoGame(title, record);
  } else if (index < 0) {
    showNoGame("Game review", "", `Game ${number} has no moves, or is not on this page.`);
  } else {
    openGame(index, side);
    drawTrail(`#${number}/${ply}`);
    show(ply);
  }
}

// The reader's commands

/** @param {number} plies */
const stepBy = (plies) => (view.step ? show(view.ply, view.step + plies) : goTo(view.ply + plies, false));

/**
 * Shows this step, and the later ones by and by, until the reader does something else.
 * @type {(line: LineName, step: number) => void}
 */
function playLine(line, step) {
  show(view.ply, step, line);
  if (view.step === step) playing = setTimeout(playLine, MILLISECONDS_A_MOVE, line, step + 1);
}

/** @param {LineName} line */
function toggleLine(line) {
  if (view.step && view.line === line) show(view.ply);
  else playLine(line, 1);
}

/** @param {1 | -1} direction */
function goToMark(direction) {
  const marked = game?.moves.flatMap((move, index) => (move.mark ? index + 1 : [])) ?? [];
  const ply = direction > 0 ? marked.find((at) => at > view.ply) : marked.findLast((at) => at < view.ply);
  goTo(ply ?? marked.at(direction > 0 ? 0 : -1) ?? view.ply);
}

function flip() {
  view.isFlipped = canFlip && !view.isFlipped;
  show(view.ply, view.step);
  replaceAddress(address());
}

const commands = [
  { keys: ["ArrowLeft"], id: "back", act: () => stepBy(-1) },
  { keys: ["ArrowRight"], id: "forward", act: () => stepBy(1) },
  { keys: ["Home"], id: "first", act: () => goTo(0) },
  { keys: ["End"], id: "last", act: () => goTo(Infinity) },
  { keys: ["n", "N"], id: "next-mark", act: () => goToMark(1) },
  { keys: ["p", "P"], act: () => goToMark(-1) },
  { keys: ["f", "F"], id: "flip", act: flip },
  { keys: ["b", "B"], act: () => toggleLine("better") },
  { keys: ["r", "R"], act: () => toggleLine("refutation") },
  { keys: ["Escape"], act: () => show(view.ply) },
  { keys: ["["], act: () => visitGame(Number(game?.index) - 1) },
  { keys: ["]"], act: () => visitGame(Number(game?.index) + 1) },
];

/** The first click of a double one may close a list or scroll the page. The second must not hit what is there then. */
function ignoreStraySecondClicks() {
  /** @type {Element | null} */
  let clicked = null;
  /** @param {MouseEvent} event */
  const check = (event) => {
    const control = event.target instanceof Element ? event.target.closest("button, a, summary, #board") : null;
    if (event.detail < 2) clicked = control;
    if (control === clicked) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", check, { capture: true });
}

function listen() {
  for (const { id, act } of commands) if (id) byId(id).addEventListener("click", act);
  document.addEventListener("keydown", (event) => {
    const command = commands.find(({ keys }) => keys.includes(event.key));
    if (!command || !game || !isPageKey(event)) return;
    event.preventDefault();
    command.act();
  });
  byId("board").addEventListener("click", (event) => {
    const box = byId("board").getBoundingClientRect();
    stepBy(event.clientX < box.left + box.width / 2 ? -1 : 1);
  });
  ignoreStraySecondClicks();
}

setText("method", run.method);
byId("flip").hidden = byId("flip-key").hidden = !canFlip;
drawChooser(visitGame);
listen();
followAddress(showAddress);
