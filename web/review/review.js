// Shows one game at a time, and follows the reader through it. review_page.cpp writes the data.

const byId = (id) => document.getElementById(id);
const dataOf = (kind) => [...document.querySelectorAll(`script.${kind}`)];
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const button = (attributes, ...children) => html("button", { type: "button", ...attributes }, ...children);

const run = JSON.parse(dataOf("run")[0].text);
const games = dataOf("game").map((element) => JSON.parse(element.text));
const board = boardFor(run);
const isCheckers = run.board === "checkers";
const isExact = run.board !== "chess" && !isCheckers;
const sides = run.sides.map(capitalised);

/** What is on show: the board after `ply` moves, or else `step` moves of the last one's `line`. */
const view = { index: 0, ply: 0, step: 0, line: "better", isFlipped: false };
/** What `openGame` has worked out. */
let game;
/** Of the player whom the page is about, once it has been drawn; and the list that the reader chose there. */
let overview;
let listed;

// Words

const outcomeName = (score) => ["loss", "draw", "win"][Math.sign(score) + 1];

/** Estimates are for the side that moves first, as chess players expect. Exact values are for the mover. */
function valueText({ score, mate, plies, outcome }, side = 0) {
  const sign = side === 0 ? 1 : -1;
  if (mate === 1) return "#";
  if (mate) return `#${sign * (mate > 0 ? mate - 1 : mate)}`.replace("-", "−");
  if (score === undefined) return outcome === undefined ? "" : outcomeName(outcome);
  if (isExact && score === 0) return "draw";
  if (isExact) return `${outcomeName(score)} ${plies ? `in ${plies}` : `by ${Math.abs(score)}`}`;
  if (plies) return `${sides[sign * score > 0 ? 0 : 1][0]} wins`;
  if (Math.abs(score) > 19000) return sign * score > 0 ? "1–0" : "0–1";
  return `${["−", "", "+"][Math.sign(sign * score) + 1]}${(Math.abs(score) / 100).toFixed(2)}`;
}

function clockText(seconds) {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) =>
    `${Math.floor(part)}`.padStart(2, "0"),
  );
  return parts.join(":").replace(/^00:0?|^0/, "");
}

/** Of the move that leads to `ply`. Chess and checkers count a move of each side as one. */
function moveNumber(ply, { start } = game) {
  if (isExact) return `${ply}.`;
  const [, side, , , , number = 1] = start.split(" ");
  const plies = ply - 1 + (side === "b" || start.startsWith("W:") ? 1 : 0);
  return `${Number(number) + Math.floor(plies / 2)}${plies % 2 ? "…" : "."}`;
}

const resultText = (result) => (result === "*" ? "" : result.replaceAll("1/2", "½").replace("-", "–"));
const playerName = ({ cards }, side) =>
  cards[side].player === "?" || cards[side].player === run.sides[side] ? sides[side] : cards[side].player;
const pairing = (entry) => `${playerName(entry, 0)} – ${playerName(entry, 1)}`;
/** The moves that could be judged are no fair sample of the others, so they give no accuracy. */
const hasAccuracy = (card) => card.moves > 0 && !card.unjudged_moves;
const accuracyText = (card) => (hasAccuracy(card) ? `${Math.round(card.accuracy)}%` : "–");
const total = (count) => game.cards[0][count] + game.cards[1][count];
const markedMove = ({ shown, mark }) => shown + (signs[mark] ?? "");

const known = (tag) => (/[^?.-]/.test(tag ?? "") ? tag : "");

function eventText({ tags }) {
  const round = known(tags.Round) && `round ${tags.Round}`;
  return [known(tags.Event), round, known(tags.Date).replaceAll(".??", ""), known(tags.Opening)]
    .filter(Boolean)
    .join(" · ");
}

/** Larger for a better value, and not a number for one that is unknown. */
const worthOf = ({ score, mate }) => (mate ? Math.sign(mate) * 1e6 - mate : Number(score));

function stepsOf(names, shownNames, drawings) {
  const shown = shownNames.split(" ");
  return names.split(" ").map((name, step) => ({ name, shown: shown[step], drawing: drawings?.[step] }));
}

/** Nothing unless the played move is known to be worse. A slower mate is as good. */
function betterLine(move) {
  if (!move?.line || move.value.mate > 0 || (isCheckers && move.value.outcome > 0)) return [];
  const isWorse = move.mark || worthOf(move.value) < worthOf(move.best);
  const line = stepsOf(move.line, move.shownLine, move.lineBoards);
  return isWorse && line[0].name !== move.move ? line : [];
}

const refutation = (move) =>
  move?.refutation ? stepsOf(move.refutation, move.shownRefutation, move.refutationBoards) : [];

/** The better line takes the move's place, and the refutation follows it. */
const lines = {
  better: { stepsAfter: betterLine, pliesBack: 1 },
  refutation: { stepsAfter: refutation, pliesBack: 0 },
};
/** Of the game's position that the board shows, or that its line starts from. */
const shownPly = () => view.ply - (view.step ? lines[view.line].pliesBack : 0);

/** What the review of the open game leaves out. */
function gapsInGame() {
  const [judged, unjudged] = [total("moves"), total("unjudged_moves")];
  const cause = isExact ? "The solver's budget was too small" : "The engine failed";
  return [
    game.error &&
      `${game.moves.length > 0 ? "The review ends early" : "No move can be read, so none is judged"}: ${game.error}`,
    unjudged > 0 && `${judged} of ${judged + unjudged} moves could be judged. ${cause} for the rest.`,
  ];
}

function drawNotices(ofGame) {
  const notices = [
    !run.complete && "The run was stopped, so later games are missing.",
    run.leftOut > 0 && `The page is full: ${run.leftOut} more of the run's games are left out.`,
    ...ofGame,
  ];
  byId("notices").replaceChildren(...notices.filter(Boolean).map((notice) => html("p", {}, notice)));
}

// One game

function drawMoveList() {
  const cells = [];
  game.buttons = game.moves.map((move, index) => {
    const isNewRow = move.side === 0 || game.moves[index - 1]?.side !== 0;
    if (isNewRow) cells.push(html("span", { class: "number" }, moveNumber(index + 1).replace(/\D+$/, "")));
    const cell = button(
      { class: `move by-${move.side} ${move.mark ?? ""}`, tabindex: -1, click: () => goTo(index + 1) },
      html("b", {}, markedMove(move)),
      html("small", {}, valueText(move.value, move.side)),
    );
    cells.push(cell);
    return cell;
  });
  if (game.error) cells.push(html("p", { class: "ending" }, "The rest cannot be read."));
  if (resultText(game.result)) cells.push(html("p", { class: "ending" }, resultText(game.result)));
  byId("moves").replaceChildren(...cells);
}

function drawCards() {
  const row = (count, name, kind = "") => html("p", { class: count ? kind : "" }, html("b", {}, count), ` ${name}`);
  const headline = (card) =>
    hasAccuracy(card)
      ? [html("b", {}, accuracyText(card)), isExact ? " kept the result" : " accuracy"]
      : [html("b", {}, `${card.moves} of ${card.moves + card.unjudged_moves}`), " moves judged"];
  const counts = (card) => [
    row(card.inaccuracies, card.inaccuracies === 1 ? "inaccuracy ?!" : "inaccuracies ?!", "inaccuracy"),
    row(card.mistakes, card.mistakes === 1 ? "mistake ?" : "mistakes ?", "mistake"),
    row(card.blunders, card.blunders === 1 ? "blunder ??" : "blunders ??", "blunder"),
    !isExact &&
      row(Math.round(card.average_centipawn_loss), `${isCheckers ? "hundredths of a man" : "centipawns"} lost a move`),
  ];
  const cardOf = (card, side) =>
    html(
      "div",
      {},
      html("h3", {}, html("span", { class: `chip side-${side}` }), playerName(game, side)),
      html("p", { class: "accuracy" }, headline(card)),
      card.moves > 0 && counts(card),
    );
  byId("cards").replaceChildren(...game.cards.map(cardOf));
}

function wordsForNoMistake() {
  if (total("moves") === 0) return "No move could be judged.";
  if (total("unjudged_moves") > 0) return "There is none among the moves that could be judged.";
  return game.error ? "There is none among the moves that could be read." : "No mistake was found.";
}

function drawTurningPoints() {
  const visit = (ply) => {
    goTo(ply);
    byId("review").scrollIntoView({ block: "start" });
  };
  const turns = game.moves.flatMap((move, index) => {
    if (move.mark !== "mistake" && move.mark !== "blunder") return [];
    const name = html("b", { class: move.mark }, `${moveNumber(index + 1)} ${markedMove(move)}`);
    const words = `${playerName(game, move.side)}. ${move.verdict}`;
    return button({ click: () => visit(index + 1) }, name, html("span", {}, words));
  });
  byId("turns").replaceChildren(...(turns.length ? turns : [html("p", { class: "pale" }, wordsForNoMistake())]));
}

function openGame(index, ply = 0) {
  if (!games[index]) return;
  const scenes = JSON.parse(dataOf("moves")[index].text);
  const moves = scenes
    .filter((scene) => scene.shown)
    .map((scene) => ({ ...scene, best: scene.best ?? {}, value: scene.value ?? {} }));
  game = {
    ...games[index],
    moves,
    error: scenes.find((scene) => !scene.shown)?.error,
    course: courseOf(moves, isExact, isCheckers ? 2 : 1),
  };
  game.boards = game.start === undefined ? [] : [board.start(game.start)];
  for (const { move, board: drawing } of moves) game.boards.push(board.after(game.boards.at(-1), move, drawing));
  game.moveCursor = drawGraph(byId("graph"), { course: game.course, moves, sides, goTo });
  view.index = index;
  if (hasOverview) view.isFlipped = Boolean(board.canFlip) && sidesOfPlayer(game)[0] === 1;

  document.title = byId("title").textContent = `${pairing(game)}  ${resultText(game.result)}`.trim();
  byId("event").textContent = eventText(game);
  byId("chooser-summary").textContent = `Game ${game.number} · choose another`;
  byId("chooser").hidden = games.length < 2;
  byId("review").hidden = game.boards.length === 0;
  leaveOverview();
  drawTrail(`#${game.number}/${ply}`);
  drawNotices(gapsInGame());
  drawMoveList();
  drawCards();
  drawTurningPoints();
  goTo(ply);
}

// One position

/** What each column gives the player of `move`. A full one has a dot, and an unproven one a question mark. */
function resultsRow(move, marksChoice) {
  const stacks = game.boards[game.moves.indexOf(move)];
  const cell = (column, index) => {
    const { score, plies } = move?.results?.[column] ?? (column === move?.move ? move.value : {});
    if (score === undefined) {
      const sign = stacks?.[index].length < run.rows ? "?" : "·";
      return html("div", { class: "none" }, html("b", {}, sign), html("small", {}, marksChoice ? column : "\u00a0"));
    }
    const outcome = outcomeName(score);
    const kinds = [outcome, score === move.best.score && "best", marksChoice && column === move.move && "chosen"];
    return html(
      "div",
      { class: kinds.filter(Boolean).join(" "), title: `Column ${column}: ${valueText({ score, plies })}` },
      html("b", {}, outcome),
      html("small", {}, marksChoice ? column : score === 0 ? "\u00a0" : `in ${plies}`),
    );
  };
  return html("div", { class: "results" }, run.columns.map(cell));
}

function drawPlayer(holder, side) {
  const clock = game.moves.slice(0, view.ply).findLast((move) => move.side === side && "clock" in move)?.clock;
  const rating = game.tags[`${run.sides[side]}Elo`];
  holder.replaceChildren(
    html("span", { class: `chip side-${side}` }),
    html("b", {}, playerName(game, side)),
    html("span", { class: "pale" }, /\d/.test(rating ?? "") ? rating : ""),
    clock === undefined ? "" : html("span", { class: "clock" }, clockText(clock)),
  );
}

function lineButtons(move, line, label) {
  const { stepsAfter, pliesBack } = lines[line];
  const steps = stepsAfter(move).map(({ shown }, step) => {
    const later = step + 1 - pliesBack;
    const number = isExact || (step > 0 && (move.side + later) % 2) ? "" : `${moveNumber(view.ply + later)}\u00a0`;
    const isShown = view.line === line && view.step === step + 1;
    return button(
      { "aria-current": isShown, tabindex: -1, click: () => goTo(view.ply, step + 1, line) },
      number + shown,
    );
  });
  return steps.length > 0 && html("p", { class: "line" }, html("span", { class: "pale" }, `${label}: `), steps);
}

function linesOf(move) {
  const value = move.best.mate > 0 ? `mate in ${move.best.mate}` : valueText(move.best, move.side);
  const toggle = (line, words) =>
    lines[line].stepsAfter(move).length > 0 &&
    button(
      { id: line, class: "action", click: () => toggleLine(line) },
      view.step && view.line === line ? "Back to the game" : words,
    );
  return [
    html(
      "p",
      { class: "actions" },
      toggle("refutation", "Play the refutation"),
      toggle("better", "Play the better line"),
    ),
    lineButtons(move, "refutation", "Refutation"),
    lineButtons(move, "better", `${"score" in move.best || !isExact ? "Best" : "Better"} (${value})`),
  ];
}

function drawVerdict(move) {
  const focused = document.activeElement?.id;
  const parts = move
    ? [
        html(
          "p",
          { class: "headline" },
          html("b", { class: move.mark ?? "" }, `${moveNumber(view.ply)} ${markedMove(move)}`),
          html("span", {}, valueText(move.value, move.side)),
        ),
        html("p", {}, move.verdict ?? move.error),
        move.results && resultsRow(move, true),
        ...linesOf(move),
        move.comment && html("blockquote", {}, move.comment),
      ]
    : [
        html("p", { class: "headline" }, html("b", {}, "Start")),
        html("p", { class: "pale" }, "Step with the buttons or the arrow keys, or tap either side of the board."),
      ];
  byId("verdict").replaceChildren(...parts.filter(Boolean));
  if (focused in lines) byId(focused)?.focus();
}

function drawBoard(move) {
  const steps = lines[view.line].stepsAfter(move).slice(0, view.step);
  const position = steps.reduce(
    (before, { name, drawing }) => board.after(before, name, drawing),
    game.boards[shownPly()],
  );
  const marks = view.step
    ? { played: steps.at(-1).name }
    : { played: move?.move, better: betterLine(move)[0]?.name, mark: move?.mark };
  byId("board").replaceChildren(position ? board.draw(position, { ...marks, isFlipped: view.isFlipped }) : "");
  byId("review").classList.toggle("in-line", view.step > 0);
  byId("review").classList.toggle("in-refutation", view.step > 0 && view.line === "refutation");
  if (run.board !== "columns") return;
  const next = view.step ? undefined : game.moves[view.ply];
  const caption = next ? `${playerName(game, next.side)} to move. Each column gives, in plies:` : "\u00a0";
  byId("results").replaceChildren(html("p", { class: "pale" }, caption), resultsRow(next, false));
}

function followInList() {
  const list = byId("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const cell = game.buttons[view.ply - 1];
  cell?.setAttribute("aria-current", "true");
  list.scrollTop = cell ? cell.offsetTop - list.clientHeight / 2 : 0;
}

function goTo(ply, step = 0, line = view.line) {
  view.ply = Math.max(0, Math.min(ply, game.moves.length));
  const move = game.moves[view.ply - 1];
  view.line = line;
  view.step = Math.min(step, lines[line].stepsAfter(move).length);
  drawBoard(move);
  drawVerdict(move);
  drawPlayer(byId("near-player"), view.isFlipped ? 1 : 0);
  drawPlayer(byId("far-player"), view.isFlipped ? 0 : 1);
  byId("gauge").classList.toggle("flipped", view.isFlipped);
  const lead = game.course[shownPly()];
  byId("gauge").style.visibility = lead === undefined ? "hidden" : "";
  byId("gauge-fill").style.height = `${50 + 50 * (lead ?? 0)}%`;
  game.moveCursor(view.ply);
  followInList();
}

// One player's games

/** The name that every game has, if only one is. */
function regularPlayer() {
  const isName = (name) => name && name !== "?" && !run.sides.includes(name);
  const isRegular = (name) => games.every(({ cards }) => cards.some((card) => card.player === name));
  const names = (games[0]?.cards ?? []).map((card) => card.player).filter((name) => isName(name) && isRegular(name));
  return games.length > 1 && names.length === 1 ? names[0] : undefined;
}

const regular = regularPlayer();
const hasOverview = games.length > 0 && (run.isOfOnePlayer || regular !== undefined);

function sidesOfPlayer(entry) {
  if (run.isOfOnePlayer) return "chosen" in entry ? [entry.chosen] : [0, 1];
  return [0, 1].filter((side) => entry.cards[side].player === regular);
}

function playOf(entry, scenes, side) {
  const points = { "1-0": 1 - side, "0-1": side, "1/2-1/2": 0.5 }[entry.result];
  const play = {
    points,
    number: entry.number,
    player: playerName(entry, side),
    opponent: playerName(entry, 1 - side),
    title: `${pairing(entry)}  ${resultText(entry.result)}`.trim(),
    event: eventText(entry),
    colour: sides[side],
    opening: [known(entry.tags.ECO), known(entry.tags.Opening)].filter(Boolean).join(" "),
  };
  play.moves = scenes.flatMap((scene, index) =>
    scene.shown && scene.side === side && scene.move !== "0000"
      ? { ...scene, play, ply: index + 1, name: `${moveNumber(index + 1, entry)} ${markedMove(scene)}` }
      : [],
  );
  return play;
}

function makeOverview() {
  const texts = dataOf("moves");
  const plays = games
    .flatMap((entry, index) => sidesOfPlayer(entry).map((side) => playOf(entry, JSON.parse(texts[index].text), side)))
    .filter((play) => play.moves.length > 0);
  const holders = { tables: byId("figures"), heading: byId("entries-title"), list: byId("entries") };
  const title = [...new Set(plays.map((play) => play.player))].join(" / ") || "Game review";
  return { title, ...overviewOf(plays, { ...holders, sides, isExact, isCheckers }) };
}

function showOverview(address) {
  const wasShown = !byId("overview").hidden;
  overview ??= makeOverview();
  showNoGame(overview.title);
  byId("event").textContent = overview.record;
  byId("overview").hidden = false;
  listed = overview.show(address);
  byId("entries").scrollTop = listed.scrollTop ?? 0;
  if (wasShown) byId("listing").scrollIntoView({ block: "nearest" });
}

function leaveOverview() {
  if (byId("overview").hidden) return;
  listed.scrollTop = byId("entries").scrollTop;
  byId("overview").hidden = true;
  window.scrollTo(0, 0);
}

/** The way back to the overview, and on through the list that led to `address`. */
function drawTrail(address) {
  const entries = listed?.entries ?? [];
  const place = entries.findIndex((entry) => entry.address === address);
  const link = (entry, words) => entry && html("a", { href: entry.address }, words);
  const along = [
    html("span", { class: "pale" }, `${listed?.title}, ${place + 1} of ${entries.length}`),
    link(entries[place - 1], "Previous"),
    link(entries[place + 1], "Next"),
  ];
  const back = link(listed ?? { address: "#overview" }, "← Overview");
  byId("trail").replaceChildren(back, ...(place < 0 ? [] : along.filter(Boolean)));
  byId("trail").hidden = !hasOverview;
}

// The reader's commands

const stepBy = (plies) => (view.step ? goTo(view.ply, view.step + plies) : goTo(view.ply + plies));

function toggleLine(line) {
  goTo(view.ply, view.step && view.line === line ? 0 : 1, line);
}

function goToMark(direction) {
  const marked = game.moves.flatMap((move, index) => (move.mark ? index + 1 : []));
  const ply = direction > 0 ? marked.find((at) => at > view.ply) : marked.findLast((at) => at < view.ply);
  goTo(ply ?? marked.at(direction > 0 ? 0 : -1) ?? view.ply);
}

function flip() {
  view.isFlipped = Boolean(board.canFlip) && !view.isFlipped;
  goTo(view.ply, view.step);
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
  { keys: ["Escape"], act: () => goTo(view.ply) },
  { keys: ["["], act: () => openGame(view.index - 1) },
  { keys: ["]"], act: () => openGame(view.index + 1) },
];

function listen() {
  for (const { id, act } of commands) byId(id)?.addEventListener("click", act);
  byId("flip").hidden = !board.canFlip;
  document.addEventListener("keydown", (event) => {
    const command = commands.find(({ keys }) => keys.includes(event.key));
    const isForBrowser = event.metaKey || event.altKey !== event.ctrlKey; // both at once are AltGr
    if (!command || isForBrowser || !game || event.target === byId("filter")) return;
    event.preventDefault();
    command.act();
  });
  byId("board").addEventListener("click", (event) => {
    const box = byId("board").getBoundingClientRect();
    stepBy(event.clientX < box.left + box.width / 2 ? -1 : 1);
  });
  window.addEventListener("hashchange", followAddress);
}

function showNoGame(title, notice) {
  game = undefined;
  document.title = byId("title").textContent = title;
  byId("overview").hidden = byId("trail").hidden = true;
  byId("event").textContent = "";
  byId("review").hidden = true;
  byId("chooser-summary").textContent = "Games";
  byId("chooser").hidden = games.length === 0;
  byId("chooser").open = Boolean(notice);
  drawNotices([notice]);
}

/** `#3/25` is the game that the run numbered 3, after 25 plies. One player's games open with their overview. */
function followAddress() {
  const [number, ply] = location.hash.slice(1).split("/").map(Number);
  const index = number ? games.findIndex((entry) => entry.number === number) : 0;
  if (games.length === 0) showNoGame("Game review", "There is no game with a move.");
  else if (hasOverview && !number) showOverview(location.hash || "#overview");
  else if (index < 0) showNoGame("Game review", `Game ${number} has no moves, or is not on this page.`);
  else openGame(index, Math.trunc(ply) || 0);
}

function drawChooser() {
  const choose = (index) => {
    byId("chooser").open = false;
    byId("chooser-summary").focus();
    openGame(index);
    if (hasOverview) history.pushState(null, "", `#${games[index].number}/0`);
  };
  const rows = games.map((entry, index) =>
    button(
      { click: () => choose(index) },
      html("span", { class: "pale" }, entry.number),
      html("span", {}, html("b", {}, pairing(entry)), html("small", { class: "pale" }, eventText(entry))),
      html("span", {}, resultText(entry.result)),
      html("span", { class: "pale", title: "Accuracy" }, entry.cards.map(accuracyText).join(" ")),
    ),
  );
  byId("game-list").replaceChildren(...rows);
  byId("filter").addEventListener("input", ({ target }) => {
    for (const row of rows) row.hidden = !row.textContent.toLowerCase().includes(target.value.toLowerCase());
  });
}

byId("method").textContent = run.method;
document.body.classList.add(`board-${run.board}`);
document.body.style.setProperty("--columns", run.columns.length);
document.body.style.setProperty("--rows", run.rows);
drawChooser();
listen();
followAddress();
