/** A FEN, or some `moves` after a `fen` or the start, in SAN, UCI or numeric notation. Its own rating outranks the call's. */
export type Position =
  | string
  | {
      fen?: string;
      moves?: string | string[];
      elo?: number;
      pool?: string;
      chess960?: boolean;
      opponent_elo?: number;
      /** In seconds, such as `180+2`. */
      time_control?: string;
      /** The mover's seconds. */
      clock?: number;
      opponent_clock?: number;
    };

export interface Options {
  /** With none, the player is a grandmaster, or in a review the one that the tags rate. */
  elo?: number;
  /** Such as `lichess-blitz`, `chesscom-rapid` or `fide`. */
  pool?: string;
  /** For a position. In `predict`, 0 is the hint net alone. */
  nodes?: number;
  /** It stops the call. */
  signal?: AbortSignal;
}

export interface SearchOptions extends Options {
  depth?: number;
  millis?: number;
}

export interface Move {
  uci: string;
  san: string;
  numeric: string;
}

/** For the mover. */
export type Score = { cp: number } | { mate: number };

/** As `touchmove predict` prints it. The lists have the likeliest first, and are empty after an `error` or an `ending`. */
export interface Forecast {
  pieces: { square: string; role: string; slot: number; probability: number }[];
  /** With a clock, each has the median `seconds` in which it would be played. */
  moves: (Move & { probability: number; seconds?: number })[];
  /** For the mover, between people of those ratings. There is none after an `error`. */
  outcome?: { win: number; draw: number; loss: number };
  fen?: string;
  ending?: string;
  error?: string;
  warnings?: string[];
}

/** As `touchmove hint --json` prints it, with its words and its picture. */
export interface Hint extends Pick<Forecast, "pieces" | "moves" | "outcome"> {
  fen: string;
  move: Move;
  score: Score;
  pv: string[];
  reasons: string[];
  motifs: string[];
  /** How hard the move is to find, as the rating of a puzzle on Lichess. */
  difficulty: number;
  /** The popular wrong move. */
  trap: { move: Move; probability: number; fault: string; refutation: string[]; missed: boolean } | null;
  text: string;
  svg: string;
  warnings: string[];
}

/** A rating that was told from moves. Four times in five, the true one lies from `low` to `high`. */
export interface Estimate {
  rating: number;
  low: number;
  high: number;
  pool: string | null;
}

/** As `touchmove rate --json` prints it. A side that never had a choice of move has null. */
export interface Ratings {
  games: { game: number; white: Estimate | null; black: Estimate | null }[];
  /** That of all the games of the `player`, if one was named. */
  player: Estimate | null;
  warnings: string[];
}

export interface Performance {
  accuracy: number | null;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
  played_at: Estimate | null;
}

/** As `touchmove review --json` prints it, with the annotated game. */
export interface Review {
  tags: Record<string, string>;
  opening: string | null;
  white: Performance;
  black: Performance;
  moves: {
    ply: number;
    move: Move;
    score: Score;
    severity: "inaccuracy" | "mistake" | "blunder" | null;
    better: string[];
    refutation: string[];
    motifs: string[];
    remark: string;
  }[];
  pgn: string;
}

/** The engine in a worker of its own, which takes calls in turn. Bad input rejects with an `Error` that names the cause. */
export interface Touchmove {
  /** What a person will play. Among many positions, a bad one gets an `error` instead. */
  predict(position: Position, options?: Options): Promise<Forecast>;
  predict(positions: Position[], options?: Options): Promise<Forecast[]>;
  /** The engine's move, and why. It takes half a second unless a limit is given. A `plan` is such as `attack`. */
  hint(position: Position, options?: SearchOptions & { plan?: string }): Promise<Hint>;
  /** Each game's mistakes. A game that cannot be read gets a warning. */
  review(pgn: string, options?: SearchOptions): Promise<{ reviews: Review[]; warnings: string[] }>;
  /** At what rating each game was played, or each of one `player`'s. It reads no rating tags. */
  rate(pgn: string, options?: Pick<Options, "pool" | "signal"> & { player?: string }): Promise<Ratings>;
  /** Uses a profile, or any other model file, from now on. Null goes back to the embedded nets. */
  loadModel(file: Blob | BufferSource | null): Promise<void>;
  /** The search of `touchmove bench`, twice, as a browser compiles code for speed only once it has run. */
  bench(): Promise<{ nodes: number; firstMillis: number; millis: number }>;
  /** Stops every call, refuses any more, and gives up the memory. */
  close(): void;
}

/** Fetches the engine from beside this file. `onProgress` is told how much has come, from 0 to 1. */
export function load(options?: { onProgress?: (share: number) => unknown }): Promise<Touchmove>;
