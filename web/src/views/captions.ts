/** What Play says of a position, and its hints in words. */

import { type Board, type Game, type Move, RULES_OF_REGIONS, type Square, toggled } from "../board";
import type { Hint } from "../engine/protocol";
import { columnsOf, counted, listed, sentence, squareName } from "../words";

/** A hint names this many squares. The board marks them all. */
const MOST_NAMED = 3;

export interface Advice {
  text: string;
  squares?: Square[];
  /** The squares of the lines that it speaks of. */
  lines?: Square[];
  /** Does what it says. */
  follow?: (game: Game) => Game;
}

export function named(squares: Square[]): string {
  if (squares.length > MOST_NAMED) return `the ${squares.length} marked squares`;
  const brief = ([row, column]: Square): string => `(${row + 1},${column + 1})`;
  return listed(squares.map(squares.length === 1 ? squareName : brief));
}

export function advice(hint: Hint): Advice {
  const { place = [], cross = [], lift = [], reopen = [], reason, lines } = hint;
  const toggling = (kind: Move, squares: Square[], order: string): Advice => ({
    text: `${order} ${named(squares)}${reason ? `: ${reason}` : ""}.`,
    squares,
    lines,
    follow: (game) => squares.reduce((game, at) => toggled(game, kind, at), game),
  });
  if (hint.isImpossible)
    return { text: "This board has no solution, wherever you put your queens." };
  if (lift.length > 0)
    return toggling("queens", lift, `Take the queen${lift.length > 1 ? "s" : ""} off`);
  if (reopen.length > 0)
    return toggling("crosses", reopen, `Take the cross${reopen.length > 1 ? "es" : ""} off`);
  if (cross.length > 0) return toggling("crosses", cross, "Cross out");
  if (place.length > 0) return toggling("queens", place, reason ? "Put a queen on" : "Try");
  return { text: "Solved! Nothing is left to do." };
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
  if (placed === 0 && board.regions)
    return `Put one queen in each row, column and region, so that none ${board.rules === RULES_OF_REGIONS ? "touches" : "attacks"} another.`;
  if (placed === 0) return `Place ${counted(wanted, "queen")} so that none attacks another.`;
  return `${placed} of ${wanted} queens placed.`;
}
