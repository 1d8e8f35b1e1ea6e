/** The view Solutions: all of them in order, a page at a time. */

import type { JSX } from "preact";

import { go } from "../address";
import { emptied, randomSeed } from "../board";
import { useAction, useJob } from "../engine/useJob";
import { BoardPicture } from "../parts/BoardPicture";
import { Button, Card, JobStatus, NumberField, Toggle } from "../parts/controls";
import { Screen } from "../parts/Screen";
import { Settings } from "../parts/Settings";
import { edit, type Props, set, tell } from "../state";
import { columnsOf, contentsOf, counted, grouped } from "../words";

const PAGE_LENGTH = 12;

function goTo(skip: bigint): void {
  set({ skipped: `${skip < 0n ? 0n : skip}`, notice: null });
}

export function Solutions({ state: { unique, skipped }, board }: Props): JSX.Element {
  const skip = BigInt(skipped);
  const page = useJob({ ask: "page", board, unique, skip: skipped, length: PAGE_LENGTH });
  const counting = useJob({ ask: "total", board, unique });
  const [perform, action] = useAction(JSON.stringify([board, unique]));
  const total = counting.status === "done" ? counting.reply?.total : undefined;
  const found = page.reply ?? [];
  const end = skip + BigInt(found.length);
  const hasMore =
    page.status === "done" && (total ? end < BigInt(total) : found.length === PAGE_LENGTH);

  const jump = (number: bigint): void => {
    if (number < 1n) return tell("solutions are numbered from 1");
    if (total === "0") return tell("this board has no solution");
    if (total && number > BigInt(total))
      return tell(`this board has only ${counted(total, "solution")}`);
    goTo(number - 1n);
  };
  const drawRandom = (): void =>
    perform(
      { ask: "sample", board, unique, seed: randomSeed() },
      ({ rank }) => rank && goTo(BigInt(rank)),
    );
  const contents = contentsOf(board);
  const kept = contents && ` with the board’s ${contents}`;
  const range = `${unique ? "Unique solutions" : "Solutions"} ${grouped(skip + 1n)} to ${grouped(end)}`;
  const none = skip > 0n ? "There are no more solutions." : `There is no solution${kept}.`;

  return (
    <Screen
      caption={
        found.length > 0
          ? `${range}${total ? ` of ${grouped(total)}` : ""}${kept}.`
          : page.status === "done" && none
      }
      isBusy={page.status === "busy" || counting.status === "busy"}
      stage={
        <>
          <ul class="gallery">
            {found.map((queens, index) => (
              <li key={index}>
                <button onClick={() => go("play", queens)}>
                  <BoardPicture board={board} queens={queens} />
                  <span class="unseen">Open solution </span>
                  {grouped(skip + BigInt(index + 1))}
                </button>
                <p class="columns">{columnsOf(board, queens)}</p>
              </li>
            ))}
          </ul>
          <JobStatus job={page} label="Listing" />
        </>
      }
      actions={
        <>
          <div class="row">
            <Button onClick={skip > 0n && (() => goTo(skip - BigInt(PAGE_LENGTH)))}>
              Previous
            </Button>
            <Button onClick={hasMore && (() => goTo(end))}>Next</Button>
            <Button isPrimary onClick={total !== "0" && drawRandom}>
              Random
            </Button>
            {contents && <Button onClick={() => edit(emptied)}>Empty board</Button>}
          </div>
          <JobStatus job={action} label="Drawing a solution" />
        </>
      }
    >
      <Card title="Browse">
        <NumberField label="Go to number" value={`${skip + 1n}`} onChange={jump} onError={tell} />
        <Toggle
          label="Count rotations and reflections once"
          isOn={unique}
          onChange={(unique) => set({ unique, skipped: "0" })}
        />
        {total === null && <p class="quiet">Counting them all would take long.</p>}
        {counting.status !== "failed" && <JobStatus job={counting} label="Counting" />}
      </Card>
      <Settings board={board} />
    </Screen>
  );
}
