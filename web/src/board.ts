/** The board that all views share. Its rules are the engine's business. */

/** A row and a column, counted from 0. */
export type Square = [number, number];

/** The names are those of a board's JSON file. */
export interface Board {
  height: number;
  width: number;
  rules: string;
  numqueens: number;
  /** The blocked squares. */
  blocks: Square[];
  /** The placed queens. */
  init: Square[];
  /** If it has regions, each row with a letter or digit for each square. */
  regions?: string[];
}

/** A board, whose queens and blocked squares are clues, and what the player has put on it. */
export interface Game {
  board: Board;
  queens: Square[];
  /** The squares that the player has ruled out. */
  crosses: Square[];
}

export type Move = "queens" | "crosses";

/** The longest side that can be played and watched. A larger board is only drawn. */
export const LARGEST_PLAYED = 32;

/** As the engine prints them. */
export const RULES_OF_REGIONS = "rook + leap(1,1)";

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

/** The board with the player's moves on it, which is what the engine is asked about. */
export function played({ board, queens, crosses }: Game): Board {
  return { ...board, init: [...board.init, ...queens], blocks: [...board.blocks, ...crosses] };
}

export function newGame(board: Board): Game {
  return { board, queens: [], crosses: [] };
}

export function isClue({ init, blocks }: Board, square: Square): boolean {
  return has(init, square) || has(blocks, square);
}

/** Puts a queen or a cross on `square` in place of the player's move there, or takes it off again. */
export function toggled(game: Game, kind: Move, square: Square): Game {
  if (isClue(game.board, square)) return game;
  const [queens, crosses] = [without(game.queens, square), without(game.crosses, square)];
  const cleared = { board: game.board, queens, crosses };
  return has(game[kind], square) ? cleared : { ...cleared, [kind]: [...cleared[kind], square] };
}

/** Keeps what still fits, which regions never do. A board that had all the queens it could hold has so again. */
export function resized({ board, queens, crosses }: Game, height: number, width: number): Game {
  if (height === board.height && width === board.width) return { board, queens, crosses };
  if (board.regions) return newGame(emptyBoard(height, width));
  const next = { ...emptyBoard(height, width), rules: board.rules };
  if (board.numqueens < Math.min(board.height, board.width)) {
    next.numqueens = Math.min(board.numqueens, next.numqueens);
  }
  const fitting = (squares: Square[]): Square[] => squares.filter((at) => contains(next, at));
  return {
    board: { ...next, blocks: fitting(board.blocks), init: fitting(board.init) },
    queens: fitting(queens),
    crosses: fitting(crosses),
  };
}

/** The same shape and rules, with no clue and no move. The rules of regions go with them. */
export function emptied({ board }: Game): Game {
  return newGame(board.regions ? emptyBoard(board.height) : { ...board, init: [], blocks: [] });
}

export function allSquares({ height, width }: Board): Square[] {
  return Array.from({ length: height * width }, (_, at) => [Math.floor(at / width), at % width]);
}

export function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
