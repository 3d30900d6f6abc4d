// The search at work: how deep, how fast beside Deep Blue, and on how many threads.
import { byId, fieldById, html, refill, setText } from "../components/dom.js";
import { now } from "./state.js";

/** @import { Position } from "./types.js" */

/** Positions a second, as IBM gave it in 1997. */
const DEEP_BLUE = 200e6;
/** The ends of the bars, which are logarithmic. */
const [SLOWEST, FASTEST] = [1e4, 1e9];
/** Before this, a rate is mostly the time to start. */
const LEAST_SECONDS = 0.005;

/** Three digits, such as "12.3 M". @param {number} count */
function short(count) {
  const rounded = Number(count.toPrecision(3));
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, rounded)) / 3));
  return power ? `${(rounded / 1000 ** power).toPrecision(3)} ${" kMG"[power]}` : `${Math.round(count)}`;
}

/** @type {(id: string, rate: number) => void} */
function drawBar(id, rate) {
  const share = Math.log(Math.max(rate, SLOWEST) / SLOWEST) / Math.log(FASTEST / SLOWEST);
  byId(id).style.width = `${100 * Math.min(1, share)}%`;
}

/** @param {number} rate */
function shareOfDeepBlue(rate) {
  const times = Number((rate / DEEP_BLUE).toPrecision(2));
  return times >= 1
    ? `${times} times Deep Blue's rate`
    : `${Number((100 * times).toPrecision(2))}% of Deep Blue's rate`;
}

/** @param {Position} position */
export function drawMeter({ game }) {
  const { effort, activity } = now.findings;
  const { depth, nodes, playouts, seconds = 0, threads, origin } = effort;
  const rate = nodes && seconds > LEAST_SECONDS ? nodes / seconds : 0;
  const isMcts = playouts !== undefined;
  setText("activity", activity ?? (origin === "book" ? "From the book" : nodes === undefined ? "Idle" : "Done"));
  byId("activity").classList.toggle("busy", activity !== undefined);
  setText("depth-name", isMcts ? "Playouts" : "Depth");
  setText("depth", isMcts ? short(playouts) : depth ? `${depth}` : nodes && now.findings.results ? "End" : "–");
  setText("nodes", nodes === undefined ? "–" : short(nodes));
  setText("seconds", nodes === undefined ? "–" : `${seconds.toFixed(1)} s`);
  setText("thread-count", `${threads ?? "–"}`);
  setText("rate", rate ? short(rate) : "–");
  setText("share", rate ? shareOfDeepBlue(rate) : origin === "book" ? "The book needed no search." : "\u00a0");
  drawBar("rate-bar", rate);
  drawBar("deep-blue-bar", DEEP_BLUE);
  byId("book-choice").hidden = game.columns.length === 0 || game.size !== "7x6" || game.inARow !== 4;
  byId("full-width-choice").hidden = game.name !== "chess" || fieldById("search").value === "mcts";
}

/** @param {number} most */
export function offerThreads(most) {
  const counts = Array.from({ length: most }, (_, index) => most - index);
  refill(
    byId("threads"),
    counts.map((count) => html("option", { value: count === most ? "" : count }, count)),
  );
  fieldById("threads").disabled = most === 1;
}
