// The list of the page's games, and the search in it.
import { button, byId, fieldById, html, setText } from "../components/dom.js";
import { counted } from "../components/words.js";
import { accuracyText, eventText, games, known, resultText, titleOf } from "./data.js";

/** Letters that Unicode does not take apart into a plain one and an accent. @type {Record<string, string>} */
const PLAIN = { ł: "l", ø: "o", đ: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", "–": "-", "½": "1/2" };

/** @param {string} text */
const folded = (text) =>
  [...text.toLowerCase().normalize("NFD").replaceAll(/\p{M}/gu, "")].map((letter) => PLAIN[letter] ?? letter).join("");

const chooser = /** @type {HTMLDetailsElement} */ (byId("chooser"));
const filter = fieldById("filter");
/** @type {HTMLElement[]} */
let rows = [];

function close() {
  chooser.open = false;
  byId("chooser-summary").focus({ preventScroll: true });
}

/** Each word must be somewhere in a game, in any order, case or accents. A result must be the game's own. */
function search() {
  const words = folded(filter.value).split(/[\s,;]+/);
  rows.forEach((row, index) => {
    const { number, result, tags } = games[index];
    const text = folded(
      `${number} ${titleOf(index)} ${eventText(games[index])} ${known(tags.ECO)} ${known(tags.Site)}`,
    );
    row.hidden = !words.every((word) =>
      /^(1-0|0-1|1\/2(-1\/2)?)$/.test(word) ? result.startsWith(word) : text.includes(word),
    );
  });
  const found = rows.filter((row) => !row.hidden).length;
  const count = found === rows.length ? counted(found, "game") : `${found} of ${rows.length} games`;
  setText("found", found ? count : "No game matches that.");
}

/** @param {KeyboardEvent} event */
function followKey(event) {
  const stops = [filter, ...rows.filter((row) => !row.hidden)];
  const place = stops.indexOf(/** @type {HTMLElement} */ (event.target));
  /** @type {Record<string, (() => void) | false>} */
  const actions = {
    Escape: close,
    ArrowDown: () => stops[place + 1]?.focus(),
    ArrowUp: () => stops[place - 1]?.focus(),
    Enter: place === 0 && (() => stops[1]?.click()),
  };
  const act = chooser.open && actions[event.key];
  if (!act) return;
  event.preventDefault();
  act();
}

/** @param {(index: number) => void} choose */
export function drawChooser(choose) {
  rows = games.map((entry, index) => {
    const click = () => {
      close();
      choose(index);
    };
    return button(
      { click, tabindex: -1 },
      html("span", { class: "pale" }, entry.number),
      html("span", {}, html("b", {}, titleOf(index)), html("small", { class: "pale" }, eventText(entry))),
      html("span", {}, resultText(entry.result)),
      html("span", { class: "pale" }, entry.cards.map(accuracyText).join(" ")),
    );
  });
  byId("game-list").replaceChildren(...rows);
  setText("found", counted(rows.length, "game"));
  filter.addEventListener("input", search);
  chooser.addEventListener("keydown", followKey);
  chooser.addEventListener("toggle", () => {
    if (!chooser.open) return;
    chooser.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    // On a phone the keyboard would cover the list.
    if (matchMedia("(pointer: fine)").matches) filter.focus({ preventScroll: true });
  });
}

/** @param {number | undefined} index of the open game */
export function markInChooser(index) {
  rows.forEach((row, place) => {
    row.setAttribute("aria-current", `${place === index}`);
  });
  setText("chooser-summary", index === undefined ? "Games" : `Game ${games[index].number} · choose another`);
  chooser.hidden = games.length < (index === undefined ? 1 : 2);
}

/** @param {boolean} isOpen */
export function setChooserOpen(isOpen) {
  chooser.open = isOpen;
}
