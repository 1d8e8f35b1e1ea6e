/** A grid of cells over a board's picture, for pointers, keys and screen readers. */

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

import { allSquares, type Board, contains, isSame, type Square } from "../board";

const ARROWS: Record<string, Square> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** What a drag does as it enters each square, and where it ends. Those may be off the board. */
export interface Drag {
  onEnter: (at: Square) => void;
  onEnd?: (at: Square | null) => void;
}

interface Props {
  board: Board;
  describe: (at: Square) => string;
  onPick: (at: Square) => void;
  /** For the other mouse button, or the key B. */
  onMark?: (at: Square) => void;
  /** For Shift with an arrow. It returns whether the focus may follow. */
  onShift?: (from: Square, to: Square) => boolean;
  dragFrom: (at: Square) => Drag | undefined;
}

export function Cells({ board, describe, onPick, onMark, onShift, dragFrom }: Props): JSX.Element {
  const { height, width } = board;
  const grid = useRef<HTMLDivElement>(null);
  const [lastFocus, setFocus] = useState<Square>([0, 0]);
  const held = useRef<{ drag: Drag; at: Square; isTouch: boolean } | null>(null);
  const wasDragged = useRef(false);
  const [focus, squares] = [
    contains(board, lastFocus) ? lastFocus : ([0, 0] as Square),
    allSquares(board),
  ];

  function onPointerDown(event: PointerEvent, at: Square): void {
    const drag = event.button === 0 && !event.ctrlKey ? dragFrom(at) : undefined;
    wasDragged.current = false;
    held.current = drag ? { drag, at, isTouch: event.pointerType === "touch" } : null;
    if (drag) (event.currentTarget as Element).setPointerCapture(event.pointerId);
  }

  function onPointerMove({ clientX, clientY }: PointerEvent): void {
    const [hold, box] = [held.current, grid.current?.getBoundingClientRect()];
    if (!hold || !box) return;
    const to: Square = [
      Math.floor(((clientY - box.y) / box.height) * height),
      Math.floor(((clientX - box.x) / box.width) * width),
    ];
    // A quick hand skips squares, so this walks there one square at a time.
    while (!isSame(hold.at, to)) {
      const [row, column] = hold.at;
      hold.at = [row + Math.sign(to[0] - row), column + Math.sign(to[1] - column)];
      wasDragged.current = true;
      hold.drag.onEnter(hold.at);
    }
  }

  function release(isDropped: boolean): void {
    const hold = held.current;
    held.current = null;
    if (wasDragged.current) hold?.drag.onEnd?.(isDropped ? hold.at : null);
  }

  function onClick(event: MouseEvent, at: Square): void {
    // The end of a drag is a click too. So is, on a Mac, the one with Ctrl that opens the menu.
    if (!wasDragged.current && !event.ctrlKey) onPick(at);
    wasDragged.current = false;
  }

  function onKeyDown(event: KeyboardEvent, at: Square): void {
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) {
      const to: Square = [at[0] + arrow[0], at[1] + arrow[1]];
      const goes = contains(board, to) && (!event.shiftKey || (onShift?.(at, to) ?? true));
      if (goes) (grid.current?.children[to[0]]?.children[to[1]] as HTMLElement).focus();
    } else if (event.key === "Enter" || event.key === " ") onPick(at);
    else if (event.key.toLowerCase() === "b") onMark?.(at);
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={grid}
      role="grid"
      aria-label={`Board of ${height} by ${width}`}
      aria-describedby="keys"
      class="cells"
      onPointerMove={onPointerMove}
      onPointerUp={() => release(true)}
      onPointerCancel={() => release(false)}
    >
      {Array.from({ length: height }, (_, row) => (
        <div key={row} role="row">
          {squares.slice(row * width, (row + 1) * width).map((at) => (
            <div
              key={at[1]}
              role="gridcell"
              aria-label={describe(at)}
              tabIndex={isSame(at, focus) ? 0 : -1}
              onFocus={() => setFocus(at)}
              onClick={(event) => onClick(event, at)}
              onKeyDown={(event) => onKeyDown(event, at)}
              onPointerDown={(event) => onPointerDown(event, at)}
              onContextMenu={(event) => {
                event.preventDefault();
                // A finger that rests before it drags opens the menu too.
                if (!held.current?.isTouch) onMark?.(at);
              }}
            />
          ))}
        </div>
      ))}
    </div>
  );
}
