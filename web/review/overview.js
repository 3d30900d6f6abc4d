// One player's games at a glance. Each figure is a link to the games or moves that it counts.
import { button, byId, html } from "../components/dom.js";
import { capitalised, counted, signs } from "../components/words.js";
import { isCheckers, isExact, sides } from "./data.js";

/** @import { Mark } from "../components/types.js" */
/** @import { ListedEntry, Listing, Play, PlayedMove } from "./types.js" */

/**
 * @template [Key=string]
 * @typedef {{ key: Key, moves: PlayedMove[], plays: Play[] }} Row
 */
/** @typedef {{ id: string, title: string, rows: Row[], hasScore?: boolean, isOfMarks?: boolean }} Split */
/** @typedef {{ heading: string, meaning?: string, list: string, figure: (row: Row) => string | number }} Column */

/** @type {Record<string, string>} */
const marks = { inaccuracy: "inaccuracies", mistake: "mistakes", blunder: "blunders" };
const phases = ["opening", "middlegame", "endgame"];
/** @type {<T>(items: T[], numberOf: (item: T) => number | undefined) => number} */
const sum = (items, numberOf) => items.reduce((total, item) => total + (numberOf(item) ?? 0), 0);
/** @param {PlayedMove} move */
const isJudged = (move) => "accuracy" in move;

/** @returns {Record<string, string>} */
function reasonNames() {
  if (isExact) return { mate: "allows a forced loss", draw: "allows a draw", position: "wins more slowly or by less" };
  return {
    mate: isCheckers ? "allows a forced loss" : "allows mate",
    missed_mate: isCheckers ? "misses a forced win" : "misses mate",
    material: "loses material",
    missed_material: "misses material",
    draw: "allows a draw",
    position: "worsens the position",
  };
}

/**
 * Gathers the moves by `keyOf`, which leaves one out by giving nothing.
 * @type {<Key>(moves: PlayedMove[], keyOf: (move: PlayedMove) => Key | undefined) => Row<Key>[]}
 */
function groupsBy(moves, keyOf) {
  /** @type {Map<NonNullable<ReturnType<typeof keyOf>>, PlayedMove[]>} */
  const groups = new Map();
  for (const move of moves) {
    const key = keyOf(move);
    if (key === undefined || key === null) continue;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(move);
  }
  return [...groups].map(([key, own]) => ({ key, moves: own, plays: [...new Set(own.map((move) => move.play))] }));
}

/** The tables, each with its rows in the order that they are shown in. @type {(moves: PlayedMove[]) => Split[]} */
function splitsOf(moves) {
  /** @type {(keys: string[]) => (a: Row, b: Row) => number} */
  const inOrder = (keys) => (a, b) => keys.indexOf(a.key) - keys.indexOf(b.key);
  /** @type {(a: Row, b: Row) => number} */
  const byGames = (a, b) => b.plays.length - a.plays.length || a.key.localeCompare(b.key);
  const reasons = reasonNames();
  const hasOpenings = moves.some((move) => move.play.opening);
  const splits = [
    { id: "all", title: "In all", rows: groupsBy(moves, () => "all games"), hasScore: true },
    {
      id: "colour",
      title: "By colour",
      rows: groupsBy(moves, (move) => move.play.colour).sort(inOrder(sides)),
      hasScore: true,
    },
    { id: "phase", title: "By phase", rows: groupsBy(moves, (move) => move.phase).sort(inOrder(phases)) },
    {
      id: "reason",
      title: "By reason",
      rows: groupsBy(moves, (move) => reasons[move.reason ?? ""]).sort((a, b) => b.moves.length - a.moves.length),
      isOfMarks: true,
    },
    {
      id: "opening",
      title: "By opening",
      rows: hasOpenings ? groupsBy(moves, (move) => move.play.opening || "not named").sort(byGames) : [],
      hasScore: true,
    },
  ];
  return splits.filter((split) => split.rows.length > 0);
}

/**
 * The moves that could be judged are no fair sample of the others, so they give no accuracy.
 * @param {PlayedMove[]} moves
 */
const meanAccuracy = (moves) =>
  moves.every(isJudged) ? `${(sum(moves, (move) => move.accuracy) / moves.length).toFixed(1)}%` : "–";

/** @param {Play[]} plays */
function shareOfPoints(plays) {
  const finished = plays.filter((play) => play.points !== undefined);
  return finished.length ? `${Math.round((100 * sum(finished, (play) => play.points)) / finished.length)}%` : "–";
}

/**
 * `list` says what a figure leads to: the row's games, its moves, or those with one mark.
 * @type {(split: Split) => Column[]}
 */
function columnsOf(split) {
  /** @type {Column[]} */
  const ofMarks = Object.entries(marks).map(([mark, plural]) => ({
    heading: signs[/** @type {Mark} */ (mark)],
    meaning: plural,
    list: mark,
    figure: (row) => row.moves.filter((move) => move.mark === mark).length,
  }));
  /** @type {Column[]} */
  const columns = [
    { heading: "Games", list: "games", figure: (row) => row.plays.length },
    { heading: "Score", list: "games", figure: (row) => (split.hasScore ? shareOfPoints(row.plays) : "") },
    { heading: "Moves", list: "moves", figure: (row) => row.moves.length },
    {
      heading: isExact ? "Kept" : "Accuracy",
      meaning: isExact ? "moves that kept the result" : "mean accuracy of the moves",
      list: "moves",
      figure: (row) => (split.isOfMarks ? "" : meanAccuracy(row.moves)),
    },
  ];
  return [...columns, ...ofMarks];
}

/** @type {(split: Split, row: Row, list: string) => string} */
const addressOf = (split, row, list) => `#overview/${split.id}/${encodeURIComponent(row.key)}/${list}`;

/** @param {Split} split */
function tableOf(split) {
  const columns = columnsOf(split);
  /** @param {Column} column */
  const isBlank = (column) => column.figure(split.rows[0]) === "";
  /** @type {(row: Row, column: Column) => HTMLElement} */
  const cell = (row, column) => {
    const figure = column.figure(row);
    const link = { href: addressOf(split, row, column.list), class: column.list in marks ? column.list : "" };
    return html("td", {}, figure && figure !== "–" ? html("a", link, figure) : html("span", { class: "pale" }, figure));
  };
  /** @param {Column} column */
  const heading = (column) =>
    html("th", { scope: "col", title: column.meaning ?? column.heading }, !isBlank(column) && column.heading);
  return html(
    "tbody",
    { id: `by-${split.id}` },
    html("tr", { class: "headings" }, html("th", { scope: "col" }, split.title), columns.map(heading)),
    split.rows.map((row) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, capitalised(row.key)),
        columns.map((column) => cell(row, column)),
      ),
    ),
  );
}

/** @type {(row: Row) => ListedEntry[]} */
function gameEntries({ moves }) {
  return groupsBy(moves, (move) => move.play).map(({ key: play, moves: own }) => ({
    address: `#${play.number}/${own[0].ply - 1}`,
    name: meanAccuracy(own),
    words: play.title,
    place: [`Game ${play.number}`, play.event],
  }));
}

/** The costliest come first. @type {(moves: PlayedMove[]) => ListedEntry[]} */
function moveEntries(moves) {
  /** @type {(a: PlayedMove, b: PlayedMove) => number} */
  const worse = (a, b) => (a.accuracy ?? 100) - (b.accuracy ?? 100) || (b.loss ?? 0) - (a.loss ?? 0);
  return [...moves].sort(worse).map((move) => ({
    address: `#${move.play.number}/${move.ply}`,
    name: move.name,
    mark: move.mark,
    words: move.verdict?.replace(/^(Inaccuracy|Mistake|Blunder): /, "").replace(/^playing/, "Playing"),
    place: [`Game ${move.play.number}`, move.phase, `against ${move.play.opponent}`],
  }));
}

/**
 * What an address such as `#overview/phase/endgame/blunder` lists. Any other lists the marked moves.
 * @type {(address: string, splits: Split[]) => Omit<Listing, "address">}
 */
function listAt(address, splits) {
  for (const split of splits) {
    for (const row of split.rows) {
      const list = ["games", "moves", ...Object.keys(marks)].find((name) => addressOf(split, row, name) === address);
      if (!list) continue;
      const title = `${capitalised(marks[list] ?? list)}: ${row.key}`;
      if (list === "games") return { title, entries: gameEntries(row) };
      return { title, entries: moveEntries(row.moves.filter((move) => list === "moves" || move.mark === list)) };
    }
  }
  return { title: "Marked moves", entries: moveEntries(splits[0]?.rows[0].moves.filter((move) => move.mark) ?? []) };
}

/**
 * A long list is drawn a part at a time.
 * @type {(holder: HTMLElement, entries: ListedEntry[], from?: number) => void}
 */
function drawEntries(holder, entries, from = 0) {
  const part = 200;
  /** @param {ListedEntry} entry */
  const link = ({ address, name, mark, words, place }) =>
    html(
      "a",
      { href: address },
      html("b", { class: mark ?? "" }, name),
      html("span", {}, words, html("small", { class: "pale" }, place.filter(Boolean).join(" · "))),
    );
  holder.append(...entries.slice(from, from + part).map(link));
  if (entries.length <= from + part) return;
  const click = () => {
    more.remove();
    drawEntries(holder, entries, from + part);
  };
  const more = button({ click }, `Show more of the ${entries.length}`);
  holder.append(more);
}

/** @param {Play[]} plays */
function recordInWords(plays) {
  const results = [
    [1, "won"],
    [0.5, "drawn"],
    [0, "lost"],
    [undefined, "without a result"],
  ].flatMap(([points, word]) => {
    const count = plays.filter((play) => play.points === points).length;
    return count ? `${count} ${word}` : [];
  });
  return `${counted(plays.length, "game")}: ${results.join(", ")}`;
}

/** Draws the tables once. `show` then draws the list at an address, and returns it. @param {Play[]} plays */
export function overviewOf(plays) {
  const [tables, heading, list] = ["figures", "entries-title", "entries"].map(byId);
  const splits = splitsOf(plays.flatMap((play) => play.moves));
  tables.replaceChildren(...splits.map(tableOf));
  /** @type {Listing | undefined} */
  let shown;
  /** @param {string} address */
  const show = (address) => {
    if (shown?.address === address) return shown;
    shown = { address, ...listAt(address, splits) };
    for (const link of tables.querySelectorAll("a")) {
      link.setAttribute("aria-current", `${link.getAttribute("href") === address}`);
    }
    heading.textContent = `${shown.title} (${shown.entries.length})`;
    list.replaceChildren();
    drawEntries(list, shown.entries);
    return shown;
  };
  return { record: recordInWords(plays), show };
}
