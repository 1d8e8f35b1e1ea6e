/** The board that all views share. Its rules are the engine's business. */

/** A row and a column, counted from 0. */
export type Square = [number, number];

/** The names are those of a board's JSON file, which the engine reads. */
export interface Board {
  height: number;
  width: number;
  rules: string;
  numqueens: number;
  /** The blocked squares. */
  blocks: Square[];
  /** The placed queens. */
  init: Square[];
}

/** The longest side that can be played and watched. A larger board is only drawn. */
export const LARGEST_PLAYED = 32;

export function emptyBoard(height: number, width = height): Board {
  const numqueens = Math.min(height, width);
  return { height, width, rules: "classic", numqueens, blocks: [], init: [] };
}

export function side(board: Board): number {
  return Math.max(board.height, board.width);
}

export function isSame([row, column]: Square, other: Square): boolean {
  return row === other[0] && column === other[1];
}

export function has(squares: Square[], square: Square): boolean {
  return squares.some((other) => isSame(square, other));
}

export function without(squares: Square[], square: Square): Square[] {
  return squares.filter((other) => !isSame(square, other));
}

export function contains(board: Board, [row, column]: Square): boolean {
  return row >= 0 && row < board.height && column >= 0 && column < board.width;
}

/** Puts a queen or a block on `square` in place of what is there, or takes it off again. */
export function toggled(board: Board, kind: "init" | "blocks", square: Square): Board {
  const cleared = {
    ...board,
    init: without(board.init, square),
    blocks: without(board.blocks, square),
  };
  return has(board[kind], square) ? cleared : { ...cleared, [kind]: [...cleared[kind], square] };
}

/** Keeps what still fits. A board that had all the queens it could hold has so again. */
export function resized(board: Board, height: number, width: number): Board {
  const next = { ...emptyBoard(height, width), rules: board.rules };
  const wasFull = board.numqueens >= Math.min(board.height, board.width);
  const fitting = (squares: Square[]): Square[] => squares.filter((at) => contains(next, at));
  const numqueens = wasFull ? next.numqueens : Math.min(board.numqueens, next.numqueens);
  return { ...next, numqueens, blocks: fitting(board.blocks), init: fitting(board.init) };
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
