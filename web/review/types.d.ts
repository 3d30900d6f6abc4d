// The data of a review, as library/review/review_page.cpp writes it.
import type { Game, Mark, Side } from "../components/types.js";

export interface Run {
  game: Game;
  method: string;
  isOfOnePlayer: boolean;
  complete: boolean;
  leftOut: number;
}

/** How well one side of a game was played. */
export interface Card {
  player: string;
  moves: number;
  unjudged_moves: number;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
  /** These two only if a move was judged. */
  accuracy: number;
  average_centipawn_loss: number;
}

/** A game without its moves. */
export interface Entry {
  number: number;
  result: string;
  tags: Record<string, string | undefined>;
  cards: [Card, Card];
  start?: string;
  introduction?: string;
  /** The side of the player whom the run is about. */
  chosen?: Side;
}

/** For the mover. An exact one has only what is proven, and its `outcome` is 1, 0 or -1. */
export interface Value {
  score?: number;
  mate?: number;
  plies?: number;
  outcome?: number;
}

/** A move, or with no `shown` the error that ends a game. Lines are names with spaces between. */
export interface Scene {
  side: Side;
  move: string;
  shown: string;
  phase: string;
  error?: string;
  clock?: number;
  comment?: string;
  best?: Value;
  value?: Value;
  mark?: Mark;
  verdict?: string;
  reason?: string;
  loss?: number;
  accuracy?: number;
  line?: string;
  shownLine?: string;
  refutation?: string;
  shownRefutation?: string;
  /** Of each column before the move, and for a game's last move after it too. */
  results?: Record<string, Value>;
  replies?: Record<string, Value>;
  /** The diagrams after the move and along its lines, in a game whose moves the page does not play itself. */
  board?: string;
  lineBoards?: string[];
  refutationBoards?: string[];
}

export interface Move extends Scene {
  best: Value;
  value: Value;
}

export interface Step {
  name: string;
  shown: string;
  diagram?: string;
}

export type LineName = "better" | "refutation";

/** The board after `ply` moves, or else after `step` moves of the last one's `line`. */
export interface View {
  ply: number;
  step: number;
  line: LineName;
  isFlipped: boolean;
}

export interface OpenGame extends Entry {
  index: number;
  moves: Move[];
  /** At the start and after each move. */
  diagrams: string[];
  /** Likewise: the first player's lead from -1 to 1, where it is known. */
  course: (number | undefined)[];
  error?: string;
}

/** One side of one game. */
export interface Play {
  number: number;
  player: string;
  opponent: string;
  title: string;
  event: string;
  colour: string;
  opening: string;
  points?: number;
  moves: PlayedMove[];
}

export interface PlayedMove extends Scene {
  play: Play;
  ply: number;
  name: string;
}

/** What a figure of the overview lists. */
export interface Listing {
  address: string;
  title: string;
  entries: ListedEntry[];
  scrollTop?: number;
}

export interface ListedEntry {
  address: string;
  name: string;
  mark?: Mark;
  words?: string;
  place: string[];
}
