// The course of a game's evaluation.

/** From -1 to 1, for the mover. An exact win is drawn higher the sooner it comes. */
function advantage({ mate, outcome, score = outcome }, isExact, centipawnsPerPoint) {
  if (mate) return Math.sign(mate);
  if (score === undefined) return undefined;
  if (isExact) return Math.sign(score) * (0.55 + 0.45 * Math.min(1, Math.abs(score) / 18));
  return 2 / (1 + Math.exp(-0.00368208 * centipawnsPerPoint * score)) - 1;
}

/** The first player's advantage at the start and after each move; undefined where it is not known. */
export function courseOf(moves, isExact, centipawnsPerPoint) {
  const forFirst = (move, value) => {
    const own = advantage(value ?? {}, isExact, centipawnsPerPoint);
    return move?.side === 1 && own ? -own : own;
  };
  return [forFirst(moves[0], moves[0]?.best), ...moves.map((move) => forFirst(move, move.value))];
}

/** Each stretch of known values, as the plies in it. */
function knownStretches(course) {
  const stretches = [[]];
  course.forEach((value, ply) => {
    if (value === undefined) stretches.push([]);
    else stretches.at(-1).push(ply);
  });
  return stretches.filter((plies) => plies.length > 0);
}

/** Returns a function that moves the graph's cursor to a ply. */
export function drawGraph(holder, { course, moves, sides, goTo }) {
  const last = Math.max(1, moves.length);
  const x = (ply) => (100 * ply) / last;
  const y = (ply) => 50 - 44 * course[ply];
  const plot = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true });
  for (const plies of knownStretches(course)) {
    const line = plies.map((ply) => `${x(ply)},${y(ply)}`).join(" ");
    const area = (edge) => `${x(plies[0])},${edge} ${line} ${x(plies.at(-1))},${edge}`;
    plot.append(
      svg("polygon", { class: "side-1", points: area(0) }),
      svg("polygon", { class: "side-0", points: area(100) }),
      svg("polyline", { points: line }),
    );
  }
  plot.append(svg("line", { x2: 100, y1: 50, y2: 50 }));

  const seek = (event) => {
    const box = plot.getBoundingClientRect();
    if (event.buttons === 1) goTo(Math.round((last * (event.clientX - box.left)) / box.width));
  };
  const dots = moves.map(({ mark }, index) => {
    if (!mark || course[index + 1] === undefined) return null;
    return html("span", { class: `dot ${mark}`, style: `left:${x(index + 1)}%;top:${y(index + 1)}%` }, signs[mark]);
  });
  const cursor = html("div", { class: "cursor" });
  const slider = html(
    "div",
    { role: "slider", tabindex: 0, "aria-label": "Move", "aria-valuemin": 0, "aria-valuemax": moves.length },
    plot,
    cursor,
    dots,
  );
  slider.onpointerdown = slider.onpointermove = seek;
  holder.replaceChildren(
    html("p", { class: "pale" }, `↑ ${sides[0]} is ahead`),
    slider,
    html("p", { class: "pale" }, `↓ ${sides[1]} is ahead`),
  );
  return (ply) => {
    cursor.style.left = `${x(ply)}%`;
    slider.setAttribute("aria-valuenow", ply);
  };
}
