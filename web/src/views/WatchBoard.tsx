/** One step of a search on the board, with the masks of its rows. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Board, Square } from "../board";
import type { MaskName, Masks, Step } from "../engine/protocol";
import { BoardPicture, Crown, fitting, Label, margin, Outline } from "../parts/BoardPicture";
import { counted } from "../words";

/** A board up to this width has room for all masks beside it, in a wide window. */
const WIDEST_WITH_ALL_MASKS = 10;

/** In a narrow window, a wider board has room for none. */
const WIDEST_WITH_A_MASK = 12;

/** The width of a digit, as a share of the font's size. */
const DIGIT_WIDTH = 0.62;

function useIsWide(): boolean {
  const [query] = useState(() => matchMedia("(min-width: 700px)"));
  const [isWide, setWide] = useState(query.matches);
  useEffect(() => {
    query.onchange = () => setWide(query.matches);
    return () => (query.onchange = null);
  }, [query]);
  return isWide;
}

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
  const isWide = useIsWide();
  const showsAny = hasMasks && (isWide || width <= WIDEST_WITH_A_MASK);
  const showsAll = isWide && width <= WIDEST_WITH_ALL_MASKS;
  const names: MaskName[] = !showsAny
    ? []
    : showsAll
      ? ["columns", "falling", "rising", "free"]
      : ["free"];
  const edge = margin(board);
  const size = (showsAll ? 0.6 : 0.8) * edge;
  const stride = (Math.max(width, showsAll ? 7 : 4) + 2) * DIGIT_WIDTH * size;
  const extraWidth = names.length * stride;
  const x = (index: number): number => width + (index + 0.55) * stride;
  const next = nextMasks(step);
  const taken = [...(next?.free ?? "")].flatMap((digit, column): Square[] =>
    next && digit === "0" ? [[next.row, column]] : [],
  );
  const queens = [...board.init, ...(step?.queens ?? [])];
  const isGone = step?.event === "remove" || step?.event === "reject";

  return (
    <div class="board" style={fitting(width + edge + extraWidth, height + edge)}>
      <BoardPicture
        {...{ board, queens, extraWidth }}
        attacked={taken}
        lines={step?.lines}
        label={`The board, with ${counted(queens.length, "queen")}`}
        hasCoordinates
      >
        {step?.event === "solution" && <rect class="solved" width={width} height={height} />}
        {next && <rect class="next-row" y={next.row} width={width + extraWidth} height={1} />}
        {step?.square && <Outline at={step.square} class={isGone ? "gone" : "hint"} />}
        {step?.square && isGone && <Crown at={step.square} class="queen ghost" />}
        {names.map((name, index) => (
          <g key={name}>
            <Label x={x(index)} y={-edge / 2} size={0.55 * edge} text={name} class="coordinate" />
            {step?.masks.map((masks) => (
              <Label
                key={masks.row}
                x={x(index)}
                y={masks.row + 0.5}
                size={size}
                text={masks[name]}
                class={`mask ${name}`}
              />
            ))}
          </g>
        ))}
      </BoardPicture>
    </div>
  );
}

/** The masks of the next row one under another, as in a sum. */
export function MaskSum({ board, step }: { board: Board; step?: Step }): JSX.Element {
  const masks = nextMasks(step);
  const hasClosed = board.blocks.length > 0 || !["classic", "toroidal"].includes(board.rules);
  const names: MaskName[] = [
    "columns",
    "falling",
    "rising",
    ...(hasClosed ? (["closed"] as const) : []),
    "free",
  ];
  return (
    <table class="masks" style={{ "--digits": board.width }}>
      <caption>
        {masks ? `Row ${masks.row + 1}` : "The next row"}, with the lowest bit at the left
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
