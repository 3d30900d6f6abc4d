// The card of a game against the engine.
import { byId, fieldById, html, refill, setText } from "../components/dom.js";
import { FULL_STRENGTH, newOpponent } from "./place.js";
import { newGame } from "./setup.js";
import { go, isPersonsTurn, now } from "./state.js";
import { giveHint } from "./thinking.js";
import { sideName } from "./verdict.js";
/** @import { Position } from "./types.js" */

/** @param {number} level */
export const levelName = (level) => (level === FULL_STRENGTH ? "full strength" : `level ${level}`);

/** The number of moves before the person's last one on the board, or -1. */
const beforeOwnMove = () =>
  now.position?.moves.slice(0, now.place.ply).findLastIndex((move) => move.side === now.place.opponent?.side) ?? -1;

export function takeBack() {
  go((place) => {
    const ply = beforeOwnMove();
    return place.mode === "play" && ply >= 0 && { ...place, moves: place.moves.slice(0, ply), ply };
  });
}

/** @param {Position} position */
export function drawPlaying(position) {
  const { opponent, mode } = now.place;
  if (mode !== "play" || !opponent) return;
  const { hint, activity } = now.findings;
  const isOver = position.outcome !== undefined;
  setText("side-0", sideName(position, 0));
  setText("side-1", sideName(position, 1));
  setText(
    "hint-words",
    hint ? `Plywood would play ${hint.shown}.` : activity && isPersonsTurn() ? "Looking for a hint…" : "",
  );
  byId("hint").setAttribute("aria-disabled", `${!isPersonsTurn()}`);
  byId("take-back").setAttribute("aria-disabled", `${beforeOwnMove() < 0}`);
  byId("review-game").hidden = !isOver;
}

/** Only on arrival, or a search's report would undo a choice that is being made. */
export function showOpponent() {
  fieldById("side").value = `${now.place.opponent?.side}`;
  fieldById("level").value = `${now.place.opponent?.level}`;
}

export function listenToPlaying() {
  /** @type {Record<number, string>} */
  const notes = { 1: "1, a beginner", 9: "9, strong", [FULL_STRENGTH]: "Full strength" };
  const levels = Array.from({ length: FULL_STRENGTH }, (_, index) => index + 1);
  refill(
    byId("level"),
    levels.map((level) => html("option", { value: level }, notes[level] ?? level)),
  );
  const choose = () => {
    const opponent = newOpponent(fieldById("side").value === "1" ? 1 : 0, Number(fieldById("level").value));
    go(
      (place) => ({
        ...place,
        opponent,
        isFlipped: opponent.side === place.opponent?.side ? place.isFlipped : opponent.side === 1,
      }),
      {
        isStep: true,
      },
    );
  };
  byId("side").addEventListener("change", choose);
  byId("level").addEventListener("change", choose);
  byId("hint").addEventListener("click", giveHint);
  byId("take-back").addEventListener("click", takeBack);
  byId("new-game").addEventListener("click", () => go(newGame));
  byId("review-game").addEventListener("click", () => go((place) => ({ ...place, mode: "review" })));
}
