/** The one state of the page. Every change applies at once, to the result of the one before it. */

import { type Board, emptyBoard, type Game, type Move, newGame, type Square } from "./board";
import { askNow } from "./engine/module";
import type { Digits, Method } from "./engine/protocol";
import { messageOf } from "./words";

export const VIEWS = ["play", "watch", "solutions", "code", "check"] as const;
export type View = (typeof VIEWS)[number];

export const KINDS = ["output", "board", "judge"] as const;
export type Kind = (typeof KINDS)[number];

const MOST_UNDOS = 200;

export interface State {
  /** Names the link that was opened last. Back and Forward keep the game within one such visit. */
  visit: number;
  view: View;
  game: Game;
  past: Game[];
  future: Game[];
  /** Queens that Play only shows, such as a solution that was picked. They are no part of the game. */
  shown: Square[] | null;
  notice: string | null;
  /** For min-conflicts, and for the solution of a board that is too large to play. */
  seed: number;

  tool: Move;
  wantsShares: boolean;
  wantsLetters: boolean;
  difficulty: string;
  /** The letters of regions that are being entered. They are no board until they are done. */
  draft: string | null;

  method: Method;
  stepsPerSecond: number;
  step: number;

  unique: boolean;
  skipped: Digits;

  openParts: number[];
  racedSize: number;

  kind: Kind;
  text: string;
  /** Whether the text came from a file that can be read in several ways. */
  isInDoubt: boolean;
  task: string;
  base: string;
  notation: string;
  wantsAll: boolean;
  isOnBoard: boolean;
}

export const USUAL: State = {
  visit: 0,
  view: "play",
  game: newGame(emptyBoard(8)),
  past: [],
  future: [],
  shown: null,
  notice: null,
  seed: 0,
  tool: "queens",
  wantsShares: false,
  wantsLetters: false,
  difficulty: "medium",
  draft: null,
  method: "bitmasks",
  stepsPerSecond: 4,
  step: 0,
  unique: false,
  skipped: "0",
  openParts: [2],
  racedSize: 14,
  kind: "output",
  text: "",
  isInDoubt: false,
  task: "p1219",
  base: "",
  notation: "",
  wantsAll: false,
  isOnBoard: false,
};

/** What every view gets: the state, and its board with the player's moves on it. */
export interface Props {
  state: State;
  board: Board;
}

let state = USUAL;
const listeners: (() => void)[] = [];

export function current(): State {
  return state;
}

export function listen(listener: () => void): void {
  listeners.push(listener);
}

export function set(change: Partial<State>): void {
  state = { ...state, ...change };
  listeners.forEach((listener) => listener());
}

export function tell(notice: string | null): void {
  set({ notice });
}

/** What goes with one game: a place in its search or its solutions, and what is shown on it. */
export function withGame(game: Game): Partial<State> {
  return { game, shown: null, draft: null, notice: null, step: 0, skipped: "0" };
}

/** Changes the game, and returns whether it could. If the engine refuses, a notice says why. */
export function edit(change: (game: Game) => Game): boolean {
  let game = change(state.game);
  try {
    if (game.board !== state.game.board) {
      game = { ...game, board: askNow({ ask: "vet", board: game.board }) };
    }
  } catch (refusal) {
    tell(messageOf(refusal));
    return false;
  }
  if (JSON.stringify(game) === JSON.stringify(state.game)) set({ shown: null, notice: null });
  else set({ ...withGame(game), past: [...state.past, state.game].slice(-MOST_UNDOS), future: [] });
  return true;
}

export function editBoard(change: Partial<Board>): void {
  edit((game) => ({ ...game, board: { ...game.board, ...change } }));
}

export function undo(): void {
  const { past, game, future } = state;
  const last = past.at(-1);
  if (last) set({ ...withGame(last), past: past.slice(0, -1), future: [game, ...future] });
}

export function redo(): void {
  const [next, ...future] = state.future;
  if (next) set({ ...withGame(next), past: [...state.past, state.game], future });
}
