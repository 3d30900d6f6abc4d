// The position's card: pasted text, the size and the rules, and the address to share.
import { currentAddress } from "../components/address.js";
import { byId, fieldById, html, refill, setText } from "../components/dom.js";
import { capitalised } from "../components/words.js";
import { call } from "./engine.js";
import { newOpponent, startOf } from "./place.js";
import { go, now } from "./state.js";

/** @import { Place, Position, Rules } from "./types.js" */

/** @type {Record<string, string>} */
const EXAMPLES = {
  connect4: "Moves such as 4453, or a board",
  chess: "A FEN, or a game in PGN",
  checkers: "A FEN, or a game in PDN",
  tictactoe: "A board such as X../.O./..., or moves",
  kalah: "4,4,4,4,4,4,0/4,4,4,4,4,4,0 s, or moves",
  pentago: "Six rows joined by /, or moves",
};

/**
 * The name, the least and the most of each of a size's two numbers.
 * @type {Record<string, [string, number, number][] | undefined>}
 */
const SIZES = {
  connect4: [
    ["Columns", 4, 12],
    ["Rows", 4, 13],
  ],
  kalah: [
    ["Pits", 1, 6],
    ["Stones", 1, 6],
  ],
};

const field = fieldById("position");
/** Text that the person has typed stays until it has been read, whatever else they change. */
let isEdited = false;

/**
 * A new game by these rules, in the same mode and against the same level.
 * @type {(place: Place, rules?: Rules) => Promise<Place>}
 */
export async function newGame(place, rules = place.rules) {
  const start = startOf(rules, place.mode === "play" ? "play" : "explore");
  if (rules.chess960) start.position = (await call("chess960", { number: Math.floor(Math.random() * 960) })).position;
  if (place.mode !== "play") return start;
  const { side = 0, level } = place.opponent ?? {};
  return { ...start, opponent: newOpponent(side, level), isFlipped: side === 1 };
}

async function load() {
  /** @type {string[]} */
  let warnings = [];
  await go(async (place) => {
    const read = await call("read", { ...place.rules, text: field.value });
    const opponent = place.mode === "play" ? place.opponent : undefined;
    ({ warnings } = read);
    isEdited = false;
    return { ...place, position: read.position, moves: read.moves, ply: read.moves.length, kept: undefined, opponent };
  });
  setText("position-note", warnings.map(capitalised).join(". "));
}

/** The fields show the rules that hold, also after a change was refused. @param {Partial<Rules>} change */
async function changeRules(change) {
  await go((place) => newGame(place, { ...place.rules, ...change }), { field: "size" });
  if (now.position) drawSetup(now.position);
}

async function copyLink() {
  // A page that came over plain HTTP from another machine has no clipboard.
  const isCopied = await navigator.clipboard?.writeText(currentAddress()).then(
    () => true,
    () => false,
  );
  setText("position-note", isCopied ? "The link is copied." : `Copy this link: ${currentAddress()}`);
}

/** @param {Position} position */
export function drawSetup({ game, text }) {
  const { rules } = now.place;
  if (!isEdited) field.value = text === "start" ? "" : text;
  field.placeholder = EXAMPLES[game.name];
  setText("position-note", "");
  byId("size").hidden = !SIZES[game.name];
  SIZES[game.name]?.forEach(([name, least, most], part) => {
    const choices = Array.from({ length: most - least + 1 }, (_, index) => html("option", {}, least + index));
    setText(`size-name-${part}`, name);
    refill(byId(`size-${part}`), choices);
    fieldById(`size-${part}`).value = game.size.split("x")[part];
  });
  for (const element of document.querySelectorAll("[data-for]")) {
    element.toggleAttribute("hidden", element.getAttribute("data-for") !== game.name);
  }
  fieldById("inarow").value = `${game.inARow}`;
  fieldById("kalah-rules").value = game.rules;
  fieldById("chess960").checked = Boolean(rules.chess960);
  fieldById("zero-based").checked = Boolean(rules.zero_based);
}

/** Text for one game is of no use in another. */
export function forgetTypedText() {
  isEdited = false;
}

export function listenToSetup() {
  const size = () => ({ size: `${fieldById("size-0").value}x${fieldById("size-1").value}` });
  /** @type {Record<string, () => Partial<Rules>>} */
  const changes = {
    "size-0": size,
    "size-1": size,
    inarow: () => ({ inarow: Number(fieldById("inarow").value) }),
    "kalah-rules": () => ({ rules: fieldById("kalah-rules").value }),
    chess960: () => ({ chess960: fieldById("chess960").checked }),
    "zero-based": () => ({ zero_based: fieldById("zero-based").checked }),
  };
  for (const [id, change] of Object.entries(changes)) byId(id).addEventListener("change", () => changeRules(change()));
  field.addEventListener("input", () => {
    isEdited = true;
  });
  // So that what is pasted replaces the position that the field only shows.
  field.addEventListener("focus", () => isEdited || field.select());
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    load();
  });
  // A paste anywhere else on the page is meant for this field too.
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text");
    if (!text || now.place.mode === "review" || (target instanceof Element && target.closest("input, textarea")))
      return;
    field.value = text;
    isEdited = true;
    load();
  });
  byId("load").addEventListener("click", load);
  byId("reset").addEventListener("click", () => {
    forgetTypedText();
    go(newGame);
  });
  byId("copy-link").addEventListener("click", copyLink);
}
