// One player's games at a glance. Each figure is a link to the games or moves that it counts.
//
// A play is one side of one game: { number, title, opponent, event, colour, opening, points, moves }. Each of its moves has
// the fields of its scene, and `play`, `ply` and `name`.

const marks = { inaccuracy: "inaccuracies", mistake: "mistakes", blunder: "blunders" };
const phases = ["opening", "middlegame", "endgame"];
const sum = (items, numberOf) => items.reduce((total, item) => total + numberOf(item), 0);
const isJudged = (move) => "accuracy" in move;
const upperFirst = (text) => text[0].toUpperCase() + text.slice(1);
const gameCount = (count) => `${count} ${count === 1 ? "game" : "games"}`;

function reasonNames(isExact, isCheckers) {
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

/** Gathers the moves by `keyOf`, which leaves one out by giving nothing. */
function groupsBy(moves, keyOf) {
  const groups = new Map();
  for (const move of moves) {
    const key = keyOf(move);
    if (key === undefined) continue;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(move);
  }
  return [...groups].map(([key, own]) => ({ key, moves: own, plays: [...new Set(own.map((move) => move.play))] }));
}

/** The tables, each with its rows in the order that they are shown in. */
function splitsOf(moves, { sides, isExact, isCheckers }) {
  const inOrder = (keys) => (a, b) => keys.indexOf(a.key) - keys.indexOf(b.key);
  const byGames = (a, b) => b.plays.length - a.plays.length || a.key.localeCompare(b.key);
  const reasons = reasonNames(isExact, isCheckers);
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
      rows: groupsBy(moves, (move) => reasons[move.reason]).sort((a, b) => b.moves.length - a.moves.length),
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

/** The moves that could be judged are no fair sample of the others, so they give no accuracy. */
const meanAccuracy = (moves) =>
  moves.every(isJudged) ? `${(sum(moves, (move) => move.accuracy) / moves.length).toFixed(1)}%` : "–";

function shareOfPoints(plays) {
  const finished = plays.filter((play) => play.points !== undefined);
  return finished.length ? `${Math.round((100 * sum(finished, (play) => play.points)) / finished.length)}%` : "–";
}

/** `list` says what a figure leads to: the row's games, its moves, or those with one mark. */
function columnsOf(split, isExact) {
  const ofMarks = Object.entries(marks).map(([mark, plural]) => ({
    heading: signs[mark],
    meaning: plural,
    list: mark,
    figure: (row) => row.moves.filter((move) => move.mark === mark).length,
  }));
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

const addressOf = (split, row, list) => `#overview/${split.id}/${encodeURIComponent(row.key)}/${list}`;

function tableOf(split, isExact) {
  const columns = columnsOf(split, isExact);
  const isBlank = (column) => column.figure(split.rows[0]) === "";
  const cell = (row, column) => {
    const figure = column.figure(row);
    const link = { href: addressOf(split, row, column.list), class: column.list in marks ? column.list : "" };
    return html("td", {}, figure && figure !== "–" ? html("a", link, figure) : html("span", { class: "pale" }, figure));
  };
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
        html("th", { scope: "row" }, upperFirst(row.key)),
        columns.map((column) => cell(row, column)),
      ),
    ),
  );
}

function gameEntries({ plays, moves }) {
  const own = new Map(groupsBy(moves, (move) => move.play).map((group) => [group.key, group.moves]));
  return plays.map((play) => ({
    address: `#${play.number}/${own.get(play)[0].ply - 1}`,
    name: meanAccuracy(own.get(play)),
    words: play.title,
    place: [`Game ${play.number}`, play.event],
  }));
}

/** The costliest come first. */
function moveEntries(moves) {
  const worse = (a, b) => (a.accuracy ?? 100) - (b.accuracy ?? 100) || (b.loss ?? 0) - (a.loss ?? 0);
  return [...moves].sort(worse).map((move) => ({
    address: `#${move.play.number}/${move.ply}`,
    name: move.name,
    mark: move.mark,
    words: move.verdict?.replace(/^(Inaccuracy|Mistake|Blunder): /, "").replace(/^playing/, "Playing"),
    place: [`Game ${move.play.number}`, move.phase, `against ${move.play.opponent}`],
  }));
}

/** What an address such as `#overview/phase/endgame/blunder` lists. Any other lists the marked moves. */
function listAt(address, splits) {
  for (const split of splits) {
    for (const row of split.rows) {
      const list = ["games", "moves", ...Object.keys(marks)].find((name) => addressOf(split, row, name) === address);
      if (!list) continue;
      const title = `${upperFirst(marks[list] ?? list)}: ${row.key}`;
      if (list === "games") return { title, entries: gameEntries(row) };
      return { title, entries: moveEntries(row.moves.filter((move) => list === "moves" || move.mark === list)) };
    }
  }
  return { title: "Marked moves", entries: moveEntries(splits[0]?.rows[0].moves.filter((move) => move.mark) ?? []) };
}

/** A long list is drawn a part at a time. */
function drawEntries(holder, entries, from = 0) {
  const part = 200;
  const link = ({ address, name, mark, words, place }) =>
    html(
      "a",
      { href: address },
      html("b", { class: mark ?? "" }, name),
      html("span", {}, words, html("small", { class: "pale" }, place.filter(Boolean).join(" · "))),
    );
  holder.append(...entries.slice(from, from + part).map(link));
  if (entries.length <= from + part) return;
  const showMore = ({ target }) => {
    target.remove();
    drawEntries(holder, entries, from + part);
  };
  holder.append(html("button", { type: "button", click: showMore }, `Show more of the ${entries.length}`));
}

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
  return `${gameCount(plays.length)}: ${results.join(", ")}`;
}

/** Draws the tables once. `show` then draws the list at an address, and returns it. */
export function overviewOf(plays, { tables, heading, list, sides, isExact, isCheckers }) {
  const splits = splitsOf(
    plays.flatMap((play) => play.moves),
    { sides, isExact, isCheckers },
  );
  tables.replaceChildren(...splits.map((split) => tableOf(split, isExact)));
  let shown;
  const show = (address) => {
    if (shown?.address === address) return shown;
    shown = { address, ...listAt(address, splits) };
    for (const link of tables.querySelectorAll("a")) {
      link.setAttribute("aria-current", link.getAttribute("href") === address);
    }
    heading.textContent = `${shown.title} (${shown.entries.length})`;
    list.replaceChildren();
    drawEntries(list, shown.entries);
    return shown;
  };
  return { record: recordInWords(plays), show };
}
