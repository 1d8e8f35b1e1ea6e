/** What Play says of a position, and its hints in words. */

import type { Board, Square } from "../board";
import type { Hint } from "../engine/protocol";
import { columnsOf, counted, listed, sentence, squareName } from "../words";

/** A hint names this many squares. The board marks them all. */
const MOST_NAMED = 3;

export interface Advice {
  text: string;
  squares?: Square[];
}

function named(squares: Square[]): string {
  if (squares.length > MOST_NAMED) return `the ${squares.length} marked squares`;
  const brief = ([row, column]: Square): string => `(${row + 1},${column + 1})`;
  return listed(squares.map(squares.length === 1 ? squareName : brief));
}

export function advice({ place = [], lift = [], reopen = [], isImpossible }: Hint): Advice {
  if (isImpossible) return { text: "This board has no solution, wherever you put your queens." };
  if (lift.length > 0) {
    return {
      text: `Take the queen${lift.length > 1 ? "s" : ""} off ${named(lift)}.`,
      squares: lift,
    };
  }
  if (reopen.length > 0) {
    return {
      text: `Take the cross${reopen.length > 1 ? "es" : ""} off ${named(reopen)}.`,
      squares: reopen,
    };
  }
  return {
    text: place.length > 0 ? `Try ${named(place)}.` : "Solved! Nothing is left to do.",
    squares: place,
  };
}

/** `conflict` is undefined until the engine has looked. */
export function situation(board: Board, isShown: boolean, conflict?: string | null): string {
  const [placed, wanted] = [board.init.length, board.numqueens];
  if (placed > wanted)
    return `The board has ${counted(placed, "queen")}, and takes only ${wanted}.`;
  if (conflict) return sentence(conflict);
  if (placed === wanted && conflict === null) {
    return isShown
      ? `A solution: ${columnsOf(board, board.init)}.`
      : "Solved! No queen attacks another.";
  }
  if (placed === 0) return `Place ${counted(wanted, "queen")} so that none attacks another.`;
  return `${placed} of ${wanted} queens placed.`;
}
