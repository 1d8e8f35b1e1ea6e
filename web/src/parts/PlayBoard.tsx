/** A board to play on. With regions, a tap crosses a square out, and a second one places a queen. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import {
  allSquares,
  contains,
  type Game,
  has,
  isClue,
  isSame,
  type Move,
  type Square,
  toggled,
  without,
} from "../board";
import type { Reply } from "../engine/protocol";
import { counted, squareName } from "../words";
import { BoardPicture, Crown, Label, Outline, TEXT_PIXELS } from "./BoardPicture";
import { Cells, type Drag } from "./Cells";

/** A smaller square has no room for its share in figures. */
const LEAST_UNIT_WITH_FIGURES = 34;

interface Props {
  game: Game;
  /** The queens to draw, clues among them. */
  queens: Square[];
  unit: number;
  edit: (change: (game: Game) => Game) => void;
  /** Is called in place of an edit to a clue. */
  onClue: () => void;
  /** What a click puts down on a board with no regions. */
  tool: Move;
  hasLetters: boolean;
  attacks?: Reply<"attacks">;
  shares?: Reply<"shares">;
  hint?: { squares?: Square[]; lines?: Square[] };
}

function percent(share: number): string {
  if (share < 0.005) return "<1%";
  return share > 0.995 && share < 1 ? ">99%" : `${Math.round(100 * share)}%`;
}

export function PlayBoard(props: Props): JSX.Element {
  const { game, queens, unit, edit, tool, hasLetters, attacks, shares, hint } = props;
  const { board } = game;
  const [ghost, setGhost] = useState<Square | null>(null);
  const [swept, setSwept] = useState<Square[]>([]);
  // Later kinds of square win.
  const kinds = Object.entries({
    attacked: attacks?.attacked ?? [],
    "crossed out": game.crosses,
    blocked: board.blocks,
    queen: queens,
    "queen, a clue": board.init.filter((at) => has(queens, at)),
  });
  const states = new Map(
    kinds.flatMap(([kind, squares]) => squares.map((at) => [String(at), kind])),
  );
  const state = (at: Square): string => states.get(String(at)) ?? "free";
  const shareOf = ([row, column]: Square): number => shares?.shares[row]?.[column] ?? 0;
  const isEmpty = (at: Square): boolean =>
    contains(board, at) && ["free", "attacked"].includes(state(at));
  const shared = shares ? allSquares(board).filter((at) => isEmpty(at) && shareOf(at) > 0) : [];
  const largestShare = Math.max(...shared.map(shareOf));

  function toggle(kind: Move, at: Square): void {
    if (isClue(board, at)) props.onClue();
    else edit((game) => toggled(game, kind, at));
  }

  function onPick(at: Square): void {
    if (board.regions) toggle(isEmpty(at) ? "crosses" : "queens", at);
    else toggle(has(game.crosses, at) ? "crosses" : tool, at);
  }

  function move(from: Square, to: Square): boolean {
    if (isEmpty(to)) edit((game) => ({ ...game, queens: [...without(game.queens, from), to] }));
    return isEmpty(to);
  }

  function carry(from: Square): Drag {
    const onEnd = (to: Square | null): void => {
      setGhost(null);
      if (to && !contains(board, to)) toggle("queens", from);
      else if (to && !isSame(from, to)) move(from, to);
    };
    return { onEnter: setGhost, onEnd };
  }

  /** The squares get their crosses at the end, so that one Undo takes them all back. */
  function sweep(from: Square): Drag {
    let squares = [from].filter(isEmpty);
    const onEnter = (at: Square): void =>
      setSwept((squares = [...without(squares, at), at].filter(isEmpty)));
    const onEnd = (end: Square | null): void => {
      setSwept([]);
      if (end) edit((game) => ({ ...game, crosses: [...game.crosses, ...squares] }));
    };
    return { onEnter, onEnd };
  }

  function describe(at: Square): string {
    const [count, region] = [shares?.counts?.[at[0]]?.[at[1]], board.regions?.[at[0]]?.[at[1]]];
    const use = count
      ? counted(count, "solution")
      : `about ${percent(shareOf(at))} of the solutions`;
    return `${squareName(at)}: ${state(at)}${region ? `, region ${region}` : ""}${shares && isEmpty(at) ? `, in ${use}` : ""}`;
  }

  const sweeps = board.regions !== undefined || tool === "crosses";
  return (
    <>
      <BoardPicture
        {...{ board, queens, unit }}
        // A hint calls regions by their letters.
        hasLetters={hasLetters || Boolean(hint?.lines?.length)}
        crosses={[...game.crosses, ...swept]}
        attacked={attacks?.attacked}
        lines={attacks?.lines}
        lit={hint?.lines}
      >
        {shared.map((at) => (
          <g key={String(at)}>
            <rect
              class="share"
              x={at[1]}
              y={at[0]}
              width={1}
              height={1}
              style={{ "--heat": `${Math.round((100 * shareOf(at)) / largestShare)}%` }}
            />
            {unit >= LEAST_UNIT_WITH_FIGURES && (
              <Label
                x={at[1] + 0.5}
                y={at[0] + 0.5}
                unit={unit}
                size={Math.max(TEXT_PIXELS, 0.3 * unit)}
                text={percent(shareOf(at))}
                class="figure"
              />
            )}
          </g>
        ))}
        {hint?.squares?.map((at) => (
          <Outline key={String(at)} at={at} class="hint" />
        ))}
        {ghost && contains(board, ghost) && <Crown at={ghost} class="queen ghost" />}
      </BoardPicture>
      <Cells
        {...{ board, describe, onPick }}
        onMark={(at) => toggle("crosses", at)}
        onShift={(from, to) => state(from) !== "queen" || move(from, to)}
        dragFrom={(at) => (state(at) === "queen" ? carry(at) : sweeps ? sweep(at) : undefined)}
      />
    </>
  );
}
