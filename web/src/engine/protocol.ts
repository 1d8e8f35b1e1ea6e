/** What the engine can be asked, and its replies. The crate `bezzel-wasm` is the other side. */

import type { Board, Game, Square } from "../board";

export type Method =
  "arrays" | "bitmasks" | "look-ahead" | "fewest-first" | "min-conflicts" | "deduction";
export type Racer = "arrays" | "bitmasks" | "loops" | "batches" | "split";

/** A whole number in decimal, which may be too large for `number`. */
export type Digits = string;

export interface Count {
  exact?: Digits;
  hasSolution?: boolean;
  estimate?: { log10: number; error: number };
  /** How long the exact count would take, or null if it is out of reach. */
  seconds?: number | null;
}

export interface Totals {
  steps: number;
  solutions: number;
  placed: number;
  tested: number;
  moves: number;
  byDepth: number[];
}

export type MaskName = "columns" | "falling" | "rising" | "closed" | "free";
export type Masks = Record<MaskName, string> & { row: number };

export interface Step {
  event: "place" | "remove" | "reject" | "move" | "solution" | "stuck";
  square: Square | null;
  text: string;
  reason: string | null;
  queens: Square[];
  lines: string[];
  nextRow: number | null;
  masks: Masks[];
  deduction?: { level: number; squares: Square[]; lines: Square[]; free: Square[] };
}

export interface Frame {
  totals: Totals;
  /** False if the engine replied on its way to the step that was asked for. */
  hasArrived: boolean;
  isLast: boolean;
  step?: Step;
}

/** A queen to place, if any is missing, or the moves to take back, or word that nothing helps. */
export interface Hint {
  place?: Square[];
  cross?: Square[];
  /** Why those squares get a queen or a cross, and the squares of the lines that it names. */
  reason?: string;
  lines?: Square[];
  lift?: Square[];
  reopen?: Square[];
  isImpossible?: true;
}

export interface Verdict {
  number: number;
  line: number;
  fault: string | null;
  picture?: { board: Board; queens: Square[]; lines: string[] };
}

export interface CheckOptions {
  board: Board | null;
  base: string | null;
  notation: string | null;
  all: boolean;
}

/** For each question, its arguments and its reply. */
interface Questions {
  vet: [{ board: Board }, Board];
  read: [
    { text: string; format?: "regions" },
    { board: Board; note: string | null; isSure: boolean },
  ];
  save: [{ board: Board; form: "json" | "svg" }, string];
  attacks: [
    { board: Board },
    { attacked: Square[]; safe: Digits; lines: string[]; conflict: string | null },
  ];
  count: [{ board: Board; patience: number }, Count];
  shares: [{ board: Board }, { shares: number[][]; counts?: Digits[][] }];
  solve: [{ board: Board; seed: number }, { queens: Square[] | null }];
  hint: [Game, Hint];
  puzzle: [
    { size: number; rules: string | null; clues: string; difficulty: string; seed: number },
    Board,
  ];
  frame: [{ board: Board; method: Method; seed: number; step: number; toSolution: boolean }, Frame];
  depths: [{ board: Board }, Partial<Record<Method, Totals>>];
  page: [{ board: Board; unique: boolean; skip: Digits; length: number }, Square[][]];
  total: [{ board: Board; unique: boolean }, { total: Digits | null }];
  sample: [{ board: Board; unique: boolean; seed: number }, { rank: Digits | null }];
  code: [{ board: Board }, string];
  race: [{ size: number }, Partial<Record<Racer, { count: Digits; seconds: number }>>];
  selfTest: [
    object,
    { engine: string; instructions: string; boards: number; fault: string | null }[],
  ];
  decode: [{ bytes: number[] }, string];
  check: [
    CheckOptions & { text: string; skip: number; length: number },
    { passed: boolean; valid: number; invalid: number; notes: string[]; verdicts: Verdict[] },
  ];
  judges: [object, { name: string; summary: string }[]];
  example: [{ name: string }, string];
  judge: [{ name: string; text: string }, { output: string; notes: string[] }];
}

export type Question = keyof Questions;
export type Request<Q extends Question> = { ask: Q } & Questions[Q][0];
export type Reply<Q extends Question> = Questions[Q][1];

/** What a worker posts. A partial reply and a whole one are JSON. */
export type Message =
  | { kind: "ready" | "working" }
  | { kind: "progress"; share: number }
  | { kind: "partial" | "reply" | "refusal"; text: string };
