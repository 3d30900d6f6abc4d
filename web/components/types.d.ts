// What the components of the pages are given.

/** 0 is the side that moves first. */
export type Side = 0 | 1;
export type Mark = "inaccuracy" | "mistake" | "blunder";
export type Outcome = "win" | "draw" | "loss";
export type Point = [x: number, y: number];

/** As `describe_game` writes it. */
export interface Game {
  name: string;
  sides: [string, string];
  size: string;
  rules: string;
  rows: number;
  inARow: number;
  /** Their names, if a move is a column. */
  columns: string[];
  isSolvable: boolean;
  isSmall: boolean;
}

export interface NamedMove {
  /** As records write it, such as g1f3. */
  name: string;
  /** As players write it, such as Nf3. */
  shown: string;
}

/** What is proven of a move, for its mover. Without a score, the game lasts at most `plies`. */
export interface Proven {
  outcome?: Outcome;
  score?: number;
  plies?: number;
}

/** What a board shows beside its pieces. Moves are given by name. */
export interface Marks {
  isFlipped?: boolean;
  played?: string;
  playedBy?: Side;
  mark?: Mark;
  /** A move to recommend, and whose it would be. */
  better?: string;
  betterBy?: Side;
  /** Of the moves of the side to move. */
  results?: Record<string, Proven>;
  /** The spots of a move that has been begun. */
  chosen?: string[];
}

/** A place on the board that can be part of a move, in the units of the drawing. */
export interface Spot {
  id: string;
  x: number;
  y: number;
  width: number;
  height: number;
  label: string;
  /** For one that is not drawn on the board itself, such as a piece to promote to. */
  face?: SVGElement;
}

/** A diagram is the text of `Position::diagram`. No board knows which moves are legal. */
export interface Board {
  width: number;
  height: number;
  canFlip: boolean;
  draw(diagram: string, marks: Marks): SVGElement;
  spots(diagram: string, marks: Marks): Spot[];
  /** The ways to make a move, each as the spots to choose in turn. */
  pathsOf(move: NamedMove, legal: NamedMove[]): string[][];
}
