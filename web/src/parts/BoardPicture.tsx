/** A board as SVG, in which a square is one unit. */

import type { ComponentChildren, JSX } from "preact";

import { allSquares, type Board, has, side, type Square } from "../board";
import { RegionLayer } from "./RegionLayer";
import { type Room, useRoom } from "./Screen";

/** Past this side, queens are dots and the squares have one colour. */
const LARGEST_WITH_CROWNS = 48;

/** No text is smaller, and coordinates need a margin of so many. */
export const TEXT_PIXELS = 12;
const MARGIN_PIXELS = 18;
const LARGEST_UNIT = 112;

interface Props {
  board: Board;
  /** What a screen reader says. Without it, the picture is hidden from one. */
  label?: string;
  /** All queens, if they are not just the board's own. Those get a ring, and are pale if missing. */
  queens?: Square[];
  attacked?: Square[];
  /** Path data for the lines between queens that attack each other. */
  lines?: string[];
  /** The room to the right of the board, in squares. */
  extraWidth?: number;
  /** The pixels of a square. With them, the board has coordinates. */
  unit?: number;
  crosses?: Square[];
  /** The squares that a reason speaks of. All others are dimmed. */
  lit?: Square[];
  /** Whether each square names its region, where it has room. */
  hasLetters?: boolean;
  /** Is drawn under the queens. */
  children?: ComponentChildren;
}

export function Crown({ at = [0, 0], class: name }: { at?: Square; class?: string }): JSX.Element {
  const ball = (x: number, y: number): string => `M${x} ${y}a.06 .06 0 1 0 .001 0z`;
  const shape = "M.26 .72 .15 .32 .36 .53 .5 .22 .64 .53 .85 .32 .74 .72zM.24 .76h.52v.09H.24z";
  return (
    <path
      class={name ?? "queen"}
      transform={`translate(${at[1]} ${at[0]})`}
      d={shape + ball(0.15, 0.23) + ball(0.5, 0.13) + ball(0.85, 0.23)}
    />
  );
}

export function Outline({ at, class: name }: { at: Square; class: string }): JSX.Element {
  return (
    <rect class={name} x={at[1] + 0.06} y={at[0] + 0.06} width={0.88} height={0.88} rx={0.1} />
  );
}

/** Text of a fixed size in pixels, on a board with `unit` of them to a square. */
export function Label(props: {
  x: number;
  y: number;
  unit: number;
  text: string;
  size?: number;
  class?: string;
}): JSX.Element {
  const { x, y, unit, text, size = TEXT_PIXELS } = props;
  return (
    <text
      class={props.class}
      transform={`translate(${x} ${y}) scale(${1 / unit})`}
      font-size={size}
    >
      {text}
    </text>
  );
}

export function BoardPicture(props: Props): JSX.Element {
  const { board, label, attacked = [], crosses = [], lines = [], extraWidth = 0, unit = 0 } = props;
  const { height, width } = board;
  const hasCrowns = side(board) <= LARGEST_WITH_CROWNS;
  const each = (squares: Square[], shape: string): string =>
    squares.map(([row, column]) => `M${column} ${row}${shape}`).join("");
  const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
  // A dark square lies under exactly one stripe, of every other row and every other column.
  const stripes = (length: number, stripe: (line: number) => string): string =>
    range(length >> 1)
      .map((index) => stripe(2 * index + 1))
      .join("");
  const queens = props.queens ?? board.init;
  const [given, missing] = [true, false].map((isThere) =>
    hasCrowns ? board.init.filter((at) => has(queens, at) === isThere) : [],
  );
  const trespassing = hasCrowns ? queens.filter((at) => has(board.blocks, at)) : [];
  const ring =
    (name: string) =>
    ([row, column]: Square) => (
      <circle key={`${row} ${column}`} class={name} cx={column + 0.5} cy={row + 0.5} r={0.46} />
    );
  // Small squares have room for only every second number, or every fifth.
  const stride = [1, 2, 5].find((stride) => hasCrowns && stride * unit >= 2 * TEXT_PIXELS - 2);
  const numbered = (lines: number): number[] =>
    range(lines).filter((line) => stride && (line + 1) % stride === 0);
  const edge = -MARGIN_PIXELS / 2 / unit;
  const coordinate = (x: number, y: number, line: number): JSX.Element => (
    <Label {...{ x, y, unit }} text={`${line + 1}`} class="coordinate" />
  );

  return (
    <svg
      class="picture"
      viewBox={`0 0 ${width + extraWidth} ${height}`}
      {...(label ? { role: "img", "aria-label": label } : { "aria-hidden": true })}
    >
      <rect class="light" width={width} height={height} />
      {hasCrowns && (
        <path
          class="dark"
          d={
            stripes(height, (row) => `M0 ${row}h${width}v1H0z`) +
            stripes(width, (column) => `M${column} 0v${height}h1V0z`)
          }
        />
      )}
      {board.regions && <RegionLayer rows={board.regions} />}
      {props.hasLetters &&
        board.regions &&
        unit >= TEXT_PIXELS + 4 &&
        allSquares(board).map(([row, column]) => (
          <Label
            key={`${row} ${column}`}
            x={column + 8 / unit}
            y={row + 9 / unit}
            unit={unit}
            text={board.regions?.[row]?.[column] ?? ""}
            class="figure"
          />
        ))}
      {numbered(height).map((row) => coordinate(edge, row + 0.5, row))}
      {numbered(width).map((column) => coordinate(column + 0.5, edge, column))}
      <path class="attacked" d={each(attacked, "m.42 .42l.16 .16m0 -.16l-.16 .16")} />
      {!board.regions && <path class="shade" d={each(attacked, "h1v1h-1z")} />}
      <path class="blocked" d={each(board.blocks, "h1v1h-1z")} />
      <path class="crosses" d={each(crosses, "m.3 .3l.4 .4m0 -.4l-.4 .4")} />
      {props.lit?.[0] && (
        <path class="dimmed" d={`M0 0h${width}v${height}H0z${each(props.lit, "h1v1h-1z")}`} />
      )}
      {props.children}
      <path class="conflict" d={lines.join("")} stroke-width={Math.max(0.08, side(board) / 300)} />
      {given?.map(ring("given"))}
      {missing?.map(ring("missing"))}
      {missing?.map((at) => (
        <Crown key={at.join()} at={at} class="queen ghost" />
      ))}
      {trespassing.map(ring("trespassing"))}
      {hasCrowns ? (
        queens.map((at) => <Crown key={at.join()} at={at} />)
      ) : (
        <path
          class="dots"
          d={each(queens, "m.5 .5h.001")}
          stroke-width={Math.max(0.8, side(board) / 160)}
        />
      )}
    </svg>
  );
}

/** The pixels of a square, for a board that fills `room` but for `extra` pixels at its right. */
export function unitIn(room: Room, { width, height }: Board, extra = 0): number {
  const across = (room.width - MARGIN_PIXELS - extra) / width;
  const unit = Math.min(across, (room.height - MARGIN_PIXELS) / height, LARGEST_UNIT);
  return Math.max(0.01, unit > 8 ? Math.floor(unit) : unit);
}

/** Makes a board as large as its place allows. `extra` says how many pixels it needs at its right. */
export function Fitted(props: {
  board: Board;
  extra?: (room: Room) => number;
  children: (unit: number, extra: number) => ComponentChildren;
}): JSX.Element {
  const [element, room] = useRoom();
  const extra = props.extra?.(room) ?? 0;
  const unit = unitIn(room, props.board, extra);
  const margin = `${MARGIN_PIXELS}px 0 0 ${MARGIN_PIXELS}px`;
  return (
    <div class="fitted" ref={element}>
      <div class="board" style={{ width: `${unit * props.board.width + extra}px`, margin }}>
        {props.children(unit, extra)}
      </div>
    </div>
  );
}
