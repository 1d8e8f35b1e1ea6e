/** A board to play on: its picture, under a grid of cells for pointers, keys and screen readers. */

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import {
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

/** A smaller square has no room for its share in figures. */
const LEAST_UNIT_WITH_FIGURES = 34;

const ARROWS: Record<string, Square> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

interface Props {
  game: Game;
  /** The queens to draw, clues among them. */
  queens: Square[];
  unit: number;
  edit: (change: (game: Game) => Game) => void;
  /** Is called in place of an edit to a clue. */
  onClue: () => void;
  /** What a click puts down. */
  tool: Move;
  attacks?: Reply<"attacks">;
  shares?: Reply<"shares">;
  hinted: Square[];
}

function percent(share: number): string {
  return share < 0.005
    ? "<1%"
    : share > 0.995 && share < 1
      ? ">99%"
      : `${Math.round(100 * share)}%`;
}

export function PlayBoard(props: Props): JSX.Element {
  const { game, unit, edit, tool, attacks, shares } = props;
  const { board } = game;
  const { height, width } = board;
  const grid = useRef<HTMLDivElement>(null);
  const [lastFocus, setFocus] = useState<Square>([0, 0]);
  const [drag, setDrag] = useState<{ from: Square; to: Square } | null>(null);
  const wasDragged = useRef(false);
  const focus: Square = contains(board, lastFocus) ? lastFocus : [0, 0];
  const rows = Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column): Square => [row, column]),
  );
  // Later kinds of square win.
  const kinds = Object.entries({
    attacked: attacks?.attacked ?? [],
    "crossed out": game.crosses,
    blocked: board.blocks,
    queen: props.queens,
    "queen, a clue": board.init.filter((at) => has(props.queens, at)),
  });
  const states = new Map(
    kinds.flatMap(([kind, squares]) => squares.map((at) => [String(at), kind])),
  );
  const state = (at: Square): string => states.get(String(at)) ?? "free";
  const shareOf = ([row, column]: Square): number => shares?.shares[row]?.[column] ?? 0;
  const isEmpty = (at: Square): boolean => ["free", "attacked"].includes(state(at));
  const shared = shares ? rows.flat().filter((at) => isEmpty(at) && shareOf(at) > 0) : [];
  const largestShare = Math.max(...shared.map(shareOf));

  function toggle(kind: Move, at: Square): void {
    if (isClue(board, at)) props.onClue();
    else edit((game) => toggled(game, kind, at));
  }

  function move(from: Square, to: Square): boolean {
    const isFree = contains(board, to) && isEmpty(to);
    if (isFree) edit((game) => ({ ...game, queens: [...without(game.queens, from), to] }));
    return isFree;
  }

  function squareUnder(event: PointerEvent): Square {
    const box = grid.current?.getBoundingClientRect() ?? new DOMRect();
    const [down, across] = [
      (event.clientY - box.y) / box.height,
      (event.clientX - box.x) / box.width,
    ];
    return [Math.floor(down * height), Math.floor(across * width)];
  }

  function onPointerDown(event: PointerEvent, at: Square): void {
    wasDragged.current = false;
    if (event.button !== 0 || state(at) !== "queen") return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    setDrag({ from: at, to: at });
  }

  function onPointerUp(event: PointerEvent): void {
    const to = squareUnder(event);
    setDrag(null);
    if (!drag || isSame(drag.from, to)) return;
    wasDragged.current = true;
    if (contains(board, to)) move(drag.from, to);
    else toggle("queens", drag.from);
  }

  function onClick(at: Square): void {
    // The end of a drag is a click too.
    if (!wasDragged.current) toggle(has(game.crosses, at) ? "crosses" : tool, at);
    wasDragged.current = false;
  }

  function onKeyDown(event: KeyboardEvent, at: Square): void {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    wasDragged.current = false;
    if (arrow) {
      const to: Square = [at[0] + arrow[0], at[1] + arrow[1]];
      const goes = event.shiftKey && state(at) === "queen" ? move(at, to) : contains(board, to);
      if (goes) (grid.current?.children[to[0]]?.children[to[1]] as HTMLElement).focus();
    } else if (event.key === "Enter" || event.key === " ") onClick(at);
    else if (event.key.toLowerCase() === "b") toggle("crosses", at);
    else return;
    event.preventDefault();
  }

  function description(at: Square): string {
    const count = shares?.counts?.[at[0]]?.[at[1]];
    const use = count
      ? counted(count, "solution")
      : `about ${percent(shareOf(at))} of the solutions`;
    return `${squareName(at)}: ${state(at)}${shares && isEmpty(at) ? `, in ${use}` : ""}`;
  }

  return (
    <>
      <BoardPicture
        {...{ board, unit }}
        queens={props.queens}
        crosses={game.crosses}
        attacked={attacks?.attacked}
        lines={attacks?.lines}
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
        {props.hinted.map((at) => (
          <Outline key={String(at)} at={at} class="hint" />
        ))}
        {drag && contains(board, drag.to) && <Crown at={drag.to} class="queen ghost" />}
      </BoardPicture>
      <div
        ref={grid}
        role="grid"
        aria-label={`Board of ${height} by ${width}`}
        aria-describedby="keys"
        class="cells"
        onPointerMove={(event) => drag && setDrag({ ...drag, to: squareUnder(event) })}
        onPointerUp={onPointerUp}
        onPointerCancel={() => setDrag(null)}
      >
        {rows.map((row, index) => (
          <div key={index} role="row">
            {row.map((at) => (
              <div
                key={at[1]}
                role="gridcell"
                class={state(at) === "queen" ? "is-queen" : undefined}
                aria-label={description(at)}
                tabIndex={isSame(at, focus) ? 0 : -1}
                onFocus={() => setFocus(at)}
                // On a Mac, a click with Ctrl opens the menu too, which has done its work.
                onClick={(event) => event.ctrlKey || onClick(at)}
                onKeyDown={(event) => onKeyDown(event, at)}
                onPointerDown={(event) => onPointerDown(event, at)}
                onContextMenu={(event) => {
                  event.preventDefault();
                  if (!drag) toggle("crosses", at);
                }}
              />
            ))}
          </div>
        ))}
      </div>
    </>
  );
}
