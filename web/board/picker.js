// Turns taps, drags and keys on the board into moves. Each spot of the board is a button.
import { button, byId, refill } from "../components/dom.js";

/** @import { Board, NamedMove, Point, Spot } from "../components/types.js" */

/** @typedef {{ move: string, spots: string[] }} Path */

/** In pixels. A press that moves less is a tap. */
const LEAST_DRAG = 6;
/** @type {Record<string, Point | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {(spots: string[], start: string[]) => boolean} */
const startsWith = (spots, start) => start.every((id, index) => spots[index] === id);

/** @type {(spot: Spot) => Point} */
const centreOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];

/** @param {EventTarget | null} target */
const spotIdOf = (target) =>
  (target instanceof Element && target.closest(".spot")?.getAttribute("data-key")) || undefined;

/**
 * The nearest that way, and straight on rather than aside.
 * @type {(spots: Spot[], from: Spot, direction: Point) => Spot | undefined}
 */
function neighbourOf(spots, from, [right, down]) {
  /** @param {Spot} spot */
  const distanceTo = (spot) => {
    const [x, y] = [0, 1].map((axis) => centreOf(spot)[axis] - centreOf(from)[axis]);
    const ahead = x * right + y * down;
    return ahead > 1 ? ahead + 2 * Math.abs(x * down + y * right) : Infinity;
  };
  return spots.filter((spot) => distanceTo(spot) < Infinity).sort((a, b) => distanceTo(a) - distanceTo(b))[0];
}

export class Picker {
  /** The spots of the move that has been begun. @type {string[]} */
  chosen = [];
  /** The latest move was dragged, so its piece has arrived already. */
  wasDragged = false;

  #holder = byId("spots");
  #play;
  #redraw;
  #boardWidth = 1;
  /** @type {Path[]} */
  #paths = [];
  /** @type {Spot[]} */
  #spots = [];
  #layout = "";
  /** The one that Tab leads to. @type {string | undefined} */
  #current;
  /** @type {{ id: string, from: Point, offset?: Point } | undefined} */
  #drag;

  /**
   * @param {(move: string) => void} play
   * @param {() => void} redraw called when the board must be drawn again
   */
  constructor(play, redraw) {
    this.#play = play;
    this.#redraw = redraw;
    this.#holder.addEventListener("click", (event) => this.#onClick(event));
    this.#holder.addEventListener("keydown", (event) => this.#onKey(event));
    // A click leaves the focus where it is, so that the arrow keys still step through the game.
    this.#holder.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    this.#holder.addEventListener("pointerdown", (event) => this.#onPress(event));
    window.addEventListener("pointermove", (event) => this.#onMove(event));
    window.addEventListener("pointerup", (event) => this.#onRelease(event));
    window.addEventListener("pointercancel", () => this.#endDrag());
  }

  /** @type {(board: Board, legal: NamedMove[]) => void} */
  offer(board, legal) {
    this.#paths = legal.flatMap((move) => board.pathsOf(move, legal).map((spots) => ({ move: move.name, spots })));
    this.chosen = [];
    this.#drag = undefined;
  }

  /**
   * The buttons stay for as long as their places do, so that a search's reports disturb neither a click nor the focus.
   * @type {(board: Board, spots: Spot[]) => void}
   */
  draw(board, spots) {
    this.#spots = spots;
    this.#boardWidth = board.width;
    const layout = JSON.stringify([board.width, board.height, spots.map(({ id, x, y }) => [id, x, y])]);
    const hadFocus = this.#holder.contains(document.activeElement);
    if (layout !== this.#layout)
      refill(
        this.#holder,
        spots.map((spot) => this.#buttonFor(board, spot)),
      );
    this.#layout = layout;
    const next = this.#nextSpots(this.chosen);
    if (!spots.some(({ id }) => id === this.#current)) this.#current = next[0] ?? spots[0].id;
    spots.forEach(({ id, label }, index) => {
      const element = /** @type {HTMLElement} */ (this.#holder.children[index]);
      const isTarget = this.chosen.length > 0 && next.includes(id);
      element.setAttribute("aria-label", isTarget ? `${label}, can be played` : label);
      element.setAttribute("aria-pressed", `${this.chosen.includes(id)}`);
      element.classList.toggle("target", isTarget);
      element.classList.toggle("taken", this.#pieceAt(id) !== null);
      element.classList.toggle("source", this.#nextSpots([]).includes(id));
      element.tabIndex = id === this.#current ? 0 : -1;
      if (hadFocus && id === this.#current) element.focus({ preventScroll: true });
    });
    this.#followDrag();
  }

  /** @type {(board: Board, spot: Spot) => HTMLElement} */
  #buttonFor(board, { id, x, y, width, height, face }) {
    const [left, top, across, down] = [x / board.width, y / board.height, width / board.width, height / board.height];
    const style = `left:${100 * left}%;top:${100 * top}%;width:${100 * across}%;height:${100 * down}%`;
    return button({ class: face ? "spot faced" : "spot", "data-key": id, style }, face);
  }

  /** @param {string[]} begun */
  #nextSpots(begun) {
    return this.#paths.flatMap(({ spots }) => (startsWith(spots, begun) ? (spots[begun.length] ?? []) : []));
  }

  /** @param {string} id */
  #pieceAt(id) {
    return /** @type {SVGElement | null} */ (byId("drawing").querySelector(`[data-at="${id}"]`));
  }

  /**
   * It goes on with the move that was begun, or else begins another, or else gives up.
   * @param {string | undefined} id
   */
  #pick(id) {
    const goesOn = id !== undefined && this.#nextSpots(this.chosen).includes(id);
    const begins = id !== undefined && id !== this.chosen[0] && this.#nextSpots([]).includes(id);
    const chosen = goesOn ? [...this.chosen, id] : begins ? [id] : [];
    const whole = this.#paths.find(({ spots }) => spots.length === chosen.length && startsWith(spots, chosen));
    this.chosen = whole ? [] : chosen;
    this.#current = id ?? this.#current;
    if (whole) this.#play(whole.move);
    else this.#redraw();
    return whole !== undefined;
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    if (this.#drag?.offset && event.detail > 0) return;
    this.wasDragged = false;
    this.#pick(spotIdOf(event.target));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const direction = DIRECTIONS[event.key];
    const from = this.#spots.find(({ id }) => id === spotIdOf(event.target));
    if (!from || event.altKey || !(direction || event.key === "Escape")) return;
    event.preventDefault();
    if (direction) this.#current = (neighbourOf(this.#spots, from, direction) ?? from).id;
    else this.chosen = [];
    this.#redraw();
  }

  /** @param {PointerEvent} event */
  #onPress({ target, button: which, clientX, clientY }) {
    const id = spotIdOf(target);
    const canDrag = which === 0 && id !== undefined && this.#pieceAt(id) && this.#nextSpots([]).includes(id);
    const isCastling = id !== undefined && this.chosen.length > 0 && this.#nextSpots(this.chosen).includes(id);
    this.#drag = canDrag && !isCastling ? { id, from: [clientX, clientY] } : undefined;
  }

  /** @param {PointerEvent} event */
  #onMove({ clientX, clientY, buttons }) {
    const drag = this.#drag;
    if (!drag || buttons !== 1) return;
    /** @type {Point} */
    const offset = [clientX - drag.from[0], clientY - drag.from[1]];
    if (!drag.offset && Math.hypot(...offset) < LEAST_DRAG) return;
    const hasBegun = drag.offset !== undefined;
    drag.offset = offset;
    if (hasBegun) return this.#followDrag();
    this.chosen = [drag.id];
    this.#redraw();
  }

  #followDrag() {
    const piece = this.#drag && this.#pieceAt(this.#drag.id);
    if (!piece || !this.#drag?.offset) return;
    const scale = this.#boardWidth / this.#holder.clientWidth;
    piece.style.translate = this.#drag.offset.map((pixels) => `${pixels * scale}px`).join(" ");
    if (piece.nextSibling) piece.parentNode?.append(piece);
  }

  /** @param {PointerEvent} event */
  #onRelease({ clientX, clientY }) {
    const drag = this.#drag;
    if (!drag?.offset) return;
    const id = spotIdOf(document.elementFromPoint(clientX, clientY));
    const isTarget = id !== undefined && this.#nextSpots(this.chosen).includes(id);
    this.wasDragged = isTarget && this.#pick(id);
    // The click that follows is part of the drag.
    if (!this.wasDragged) setTimeout(() => this.#endDrag(drag));
  }

  /** Another drag may have begun since that one. */
  #endDrag(ended = this.#drag) {
    if (this.#drag === ended) this.#drag = undefined;
    this.#redraw();
  }
}
