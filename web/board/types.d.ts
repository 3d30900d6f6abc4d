// The board's state, and the answers of the engine, which docs/board.md describes.
import type { Game, NamedMove, Outcome, Proven, Side } from "../components/types.js";

export type Mode = "explore" | "play" | "review";

/** The keywords that choose a game. */
export interface Rules {
  game: string;
  size?: string;
  inarow?: number;
  rules?: string;
  chess960?: boolean;
  zero_based?: boolean;
}

export interface Opponent {
  /** The person's. */
  side: Side;
  level: number;
  seed: number;
}

/** All that the address holds. */
export interface Place {
  rules: Rules;
  /** Where the game starts. */
  position: string;
  moves: string[];
  /** So many of the moves are on the board. */
  ply: number;
  /** The game's own moves, while `moves` is a line that branches off them. */
  kept?: string[];
  mode: Mode;
  opponent?: Opponent;
  isFlipped: boolean;
}

/** The answer of `position`. */
export interface Position {
  game: Game;
  start: string;
  moves: (NamedMove & { side: Side })[];
  text: string;
  diagram: string;
  side: Side;
  legal: NamedMove[];
  isWorthSolving: boolean;
  outcome?: Outcome;
  drawnBy?: string;
}

export interface Reading {
  position: string;
  moves: string[];
  warnings: string[];
}

export interface Effort {
  depth?: number;
  nodes?: number;
  playouts?: number;
  seconds?: number;
  threads?: number;
  origin?: string;
}

/** For the side to move. */
export interface Line {
  best: string;
  san?: string;
  pv: string[];
  pv_san?: string[];
  score?: number;
  mate?: number;
  win_rate?: number;
  wdl?: [number, number, number];
}

export interface Analysis extends Effort, Partial<Line> {
  lines?: Line[];
  outcome?: Outcome;
  plies?: number;
}

export interface Exploration extends Effort {
  status?: "ok" | "unsolved";
  moves?: Record<string, Proven>;
}

/** What the engine has found out about the position on the board. */
export interface Findings {
  results?: Record<string, Proven>;
  analysis?: Analysis;
  effort: Effort;
  activity?: "Proving" | "Searching";
  /** Its time ran out, and more could tell more. */
  canGoOn?: boolean;
  hint?: NamedMove;
  error?: string;
}

export interface Answers {
  about: { version: string; threads: number; seconds: number };
  position: Position;
  read: Reading;
  chess960: Reading;
  explore: Exploration;
  analyze: Analysis;
  move: Analysis;
  review: { page?: string; warnings?: string[]; done?: number; of?: number };
}

export interface CallOptions<Answer> {
  /** Only a search has one. */
  signal?: AbortSignal;
  onProgress?: (progress: Answer) => void;
}

/** Carries a call to the engine. It gives the answer even if that is `{ error }`, and rejects once it is aborted. */
export type Client = (name: string, body: string, options: CallOptions<object>) => Promise<object>;
