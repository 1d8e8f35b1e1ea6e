/** Enters a puzzle's regions, by painting them or by pasting their letters. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { type Board, contains, emptyBoard, type Square } from "../board";
import { askNow } from "../engine/module";
import { play } from "../files";
import { BoardPicture, Fitted } from "../parts/BoardPicture";
import { Cells } from "../parts/Cells";
import { Button, Card, Select } from "../parts/controls";
import { SIGNS } from "../parts/RegionLayer";
import { Screen } from "../parts/Screen";
import { current, set, tell } from "../state";
import { messageOf, squareName } from "../words";

/** The regions of `board`, or else one that covers it. */
export function draftOf({ regions, height }: Board): string {
  return (regions ?? Array<string>(height).fill("A".repeat(height))).join("\n");
}

/** The rows of a draft: by the engine if it is finished, and otherwise if it is a plain square. */
function rowsOf(draft: string): string[] | undefined {
  const rows = draft.toUpperCase().split(/\s+/).filter(Boolean);
  if (rows.length > 0 && rows.length <= 32 && rows.every((row) => row.length === rows.length))
    return rows;
  try {
    return askNow({ ask: "read", text: draft, format: "regions" }).board.regions;
  } catch {
    return undefined;
  }
}

function finish(text: string): void {
  try {
    play(askNow({ ask: "read", text, format: "regions" }).board);
    set({ draft: null });
  } catch (refusal) {
    tell(messageOf(refusal));
  }
}

export function RegionEditor({ draft }: { draft: string }): JSX.Element {
  const [brush, setBrush] = useState("B");
  const regions = rowsOf(draft);
  const board = { ...emptyBoard(regions?.length ?? 1), regions };
  const used = new Set(regions?.join(""));
  const signs = [...new Set([...used, ...SIGNS.slice(0, board.height), brush])].toSorted();

  function paint([row, column]: Square): void {
    const rows = rowsOf(current().draft ?? "");
    if (!rows || !contains(board, [row, column])) return;
    const painted = (signs: string): string =>
      signs.slice(0, column) + brush + signs.slice(column + 1);
    set({ draft: rows.map((signs, at) => (at === row ? painted(signs) : signs)).join("\n") });
  }

  return (
    <Screen
      caption={
        regions
          ? `Paint each region with a letter of its own: ${used.size} of ${board.height} so far.`
          : "The letters make no square yet."
      }
      stage={
        regions && (
          <Fitted board={board}>
            {(unit) => (
              <>
                <BoardPicture {...{ board, unit }} hasLetters />
                <Cells
                  board={board}
                  describe={(at) => `${squareName(at)}: region ${regions[at[0]]?.[at[1]]}`}
                  onPick={paint}
                  dragFrom={(from) => ({ onEnter: (at) => [from, at].forEach(paint) })}
                />
              </>
            )}
          </Fitted>
        )
      }
      actions={
        <div class="row fields">
          <Select
            label="Paint region"
            value={brush}
            options={signs.map((sign) => [sign, sign])}
            onChange={setBrush}
          />
          <Button onClick={() => set({ draft: null, notice: null })}>Cancel</Button>
          <Button isPrimary onClick={() => finish(draft)}>
            Done
          </Button>
        </div>
      }
    >
      <Card title="Or paste the letters">
        <textarea
          aria-label="Letters of the regions"
          spellcheck={false}
          maxLength={10_000}
          value={draft}
          onInput={(event) => set({ draft: event.currentTarget.value })}
        />
        <p id="keys" class="quiet">
          On the board, arrows move and Enter paints.
        </p>
      </Card>
    </Screen>
  );
}
