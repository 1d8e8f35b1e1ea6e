/** One step of a search on the board, with the masks of its rows. */

import type { JSX } from "preact";

import { allSquares, type Board, type Square } from "../board";
import type { MaskName, Masks, Step } from "../engine/protocol";
import { BoardPicture, Crown, Fitted, Label, Outline, unitIn } from "../parts/BoardPicture";
import type { Room } from "../parts/Screen";
import { counted } from "../words";

const NAMES: MaskName[] = ["columns", "falling", "rising", "free"];

/** The size of the masks beside the board, and the width of a digit of theirs. */
const MASK_PIXELS = 14;
const DIGIT_PIXELS = 8.5;

/** For each mask beside it, the board's squares must keep so many pixels more than the text needs. */
const UNIT_A_MASK = 8;

function nextMasks(step?: Step): Masks | undefined {
  return step?.masks.find((masks) => masks.row === step.nextRow);
}

export function WatchBoard({
  board,
  step,
  hasMasks,
}: {
  board: Board;
  step?: Step;
  hasMasks: boolean;
}): JSX.Element {
  const { height, width } = board;
  const stride = (Math.max(width, 7) + 2) * DIGIT_PIXELS;
  const extra = (room: Room): number => {
    const fits = (masks: number): boolean =>
      hasMasks && unitIn(room, board, masks * stride) >= MASK_PIXELS + masks * UNIT_A_MASK;
    return stride * ([NAMES.length, 1].find(fits) ?? 0);
  };
  const next = nextMasks(step);
  const taken = [...(next?.free ?? "")].flatMap((digit, column): Square[] =>
    next && digit === "0" ? [[next.row, column]] : [],
  );
  const queens = [...board.init, ...(step?.queens ?? [])];
  const isGone = step?.event === "remove" || step?.event === "reject";
  const { lines: lit, free, squares = step?.square ? [step.square] : [] } = step?.deduction ?? {};
  const open = new Set([...(free ?? []), ...queens].map(String));
  const ruledOut = free && allSquares(board).filter((at) => !open.has(String(at)));

  return (
    <Fitted board={board} extra={extra}>
      {(unit, extra) => (
        <BoardPicture
          {...{ board, queens, unit }}
          extraWidth={extra / unit}
          attacked={ruledOut ?? taken}
          lit={lit}
          hasLetters
          lines={step?.lines}
          label={`The board, with ${counted(queens.length, "queen")}`}
        >
          {step?.event === "solution" && <rect class="solved" width={width} height={height} />}
          {next && <rect class="next-row" y={next.row} width={width + extra / unit} height={1} />}
          {squares.map((at) => (
            <Outline key={String(at)} at={at} class={isGone ? "gone" : "hint"} />
          ))}
          {step?.square && isGone && !free && <Crown at={step.square} class="queen ghost" />}
          {NAMES.slice(NAMES.length - Math.round(extra / stride)).map((name, index) => {
            const x = width + ((index + 0.55) * stride) / unit;
            return (
              <g key={name}>
                <Label {...{ x, unit }} y={-9 / unit} text={name} class="coordinate" />
                {step?.masks.map(({ row, [name]: text }) => (
                  <Label
                    key={row}
                    {...{ x, unit, text }}
                    y={row + 0.5}
                    size={MASK_PIXELS}
                    class={`mask ${name}`}
                  />
                ))}
              </g>
            );
          })}
        </BoardPicture>
      )}
    </Fitted>
  );
}

/** The masks of the next row one under another, as in a sum. */
export function MaskSum({ board, step }: { board: Board; step?: Step }): JSX.Element {
  const masks = nextMasks(step);
  const hasClosed =
    board.blocks.length > 0 || board.regions || !["classic", "toroidal"].includes(board.rules);
  const names: MaskName[] = [
    "columns",
    "falling",
    "rising",
    ...(hasClosed ? (["closed"] as const) : []),
    "free",
  ];
  return (
    <table class="masks">
      <caption>
        {masks ? `Row ${masks.row + 1}` : "The next row"}, with column 1 at the left
      </caption>
      <tbody>
        {names.map((name) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>{masks?.[name] ?? "·".repeat(board.width)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
