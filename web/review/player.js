// A page that is about one player opens with their overview, and leads back to it.
import { byId, html, refill } from "../components/dom.js";
import {
  bothSides,
  eventText,
  games,
  isName,
  known,
  markedMove,
  numberIn,
  playerName,
  pointsOf,
  run,
  scenesOf,
  sides,
  titleWithResult,
} from "./data.js";
import { overviewOf } from "./overview.js";

/** @import { Side } from "../components/types.js" */
/** @import { Entry, Listing, Play } from "./types.js" */

/** The name that every game has, if only one is. */
function regularPlayer() {
  /** @param {string} name */
  const isRegular = (name) => games.every(({ cards }) => cards.some((card) => card.player === name));
  const names = (games[0]?.cards ?? []).map((card) => card.player).filter((name) => isName(name) && isRegular(name));
  return games.length > 1 && names.length === 1 ? names[0] : undefined;
}

const regular = regularPlayer();
export const hasOverview = games.length > 0 && (run.isOfOnePlayer || regular !== undefined);

/** @type {ReturnType<typeof makeOverview> | undefined} */
let overview;
/** The list that the reader last chose there. @type {Listing | undefined} */
let listed;

/** @param {Entry} entry */
export function sidesOfPlayer(entry) {
  if (run.isOfOnePlayer) return entry.chosen === undefined ? bothSides : [entry.chosen];
  return bothSides.filter((side) => entry.cards[side].player === regular);
}

/** @type {(index: number, side: Side) => Play} */
function playOf(index, side) {
  const entry = games[index];
  const points = pointsOf(entry);
  /** @type {Play} */
  const play = {
    points: points === undefined || side === 0 ? points : 1 - points,
    number: entry.number,
    player: playerName(entry, side),
    opponent: playerName(entry, 1 - side),
    title: titleWithResult(index),
    event: eventText(entry),
    colour: sides[side],
    opening: [known(entry.tags.ECO), known(entry.tags.Opening)].filter(Boolean).join(" "),
    moves: [],
  };
  play.moves = scenesOf(index).flatMap((scene, before) =>
    scene.shown && scene.side === side && scene.move !== "0000"
      ? { ...scene, play, ply: before + 1, name: `${numberIn(entry, before + 1)} ${markedMove(scene)}` }
      : [],
  );
  return play;
}

function makeOverview() {
  const plays = games
    .flatMap((entry, index) => sidesOfPlayer(entry).map((side) => playOf(index, side)))
    .filter((play) => play.moves.length > 0);
  const title = [...new Set(plays.map((play) => play.player))].join(" / ") || "Game review";
  return { title, ...overviewOf(plays) };
}

/** Returns its title, and the player's record in words. @param {string} address */
export function showOverview(address) {
  const wasShown = !byId("overview").hidden;
  overview ??= makeOverview();
  byId("overview").hidden = false;
  listed = overview.show(address);
  byId("entries").scrollTop = listed.scrollTop ?? 0;
  if (wasShown) byId("listing").scrollIntoView({ block: "nearest" });
  return overview;
}

export function leaveOverview() {
  if (byId("overview").hidden || !listed) return;
  listed.scrollTop = byId("entries").scrollTop;
  byId("overview").hidden = true;
  window.scrollTo(0, 0);
}

/** The way back to the overview, and on through the list that led to `address`. @param {string} address */
export function drawTrail(address) {
  const entries = listed?.entries ?? [];
  const place = entries.findIndex((entry) => entry.address === address);
  /** @type {(entry: { address: string } | undefined, words: string) => HTMLElement | undefined} */
  const link = (entry, words) => entry && html("a", { href: entry.address, "data-key": words }, words);
  refill(
    byId("trail"),
    link(listed ?? { address: "#overview" }, "← Overview"),
    place >= 0 && [
      html("span", { class: "pale" }, `${listed?.title}, ${place + 1} of ${entries.length}`),
      link(entries[place - 1], "Previous"),
      link(entries[place + 1], "Next"),
    ],
  );
  byId("trail").hidden = !hasOverview;
}
