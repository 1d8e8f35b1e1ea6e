/** How many solutions a board has: exactly if that is quick, and otherwise as well as is known. */

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import type { Board } from "../board";
import type { Count } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import { duration, grouped } from "../words";
import { Button, JobStatus } from "./controls";

/** A count that is expected within the first time starts by itself, and within the second is offered. */
const UNASKED_SECONDS = 20;
const OFFERED_SECONDS = 3600;

const YEAR_SECONDS = 31_557_600;

function Amount({ exact, estimate, hasSolution }: Count): JSX.Element {
  if (exact) return <>{grouped(exact)}</>;
  if (!estimate) return <>{hasSolution ? "At least one" : "…"}</>;
  const [digits = "", shift = "0"] = (10 ** (estimate.log10 % 1)).toExponential(1).split("e");
  const power = Math.floor(estimate.log10) + Number(shift);
  if (power < 6) return <>≈ {grouped(Math.max(1, Math.round(Number(digits) * 10 ** power)))}</>;
  return (
    <>
      ≈ {digits} × 10<span class="unseen"> to the power </span>
      <sup>{power}</sup>
    </>
  );
}

export function CountCard({
  board,
  children,
}: {
  board: Board;
  children: ComponentChildren;
}): JSX.Element {
  const [insistedOn, insist] = useState<Board>();
  const patience = insistedOn === board ? OFFERED_SECONDS : UNASKED_SECONDS;
  const job = useJob({ ask: "count", board, patience });
  const count = job.reply ?? {};
  const { exact, estimate, hasSolution } = count;
  const seconds = count.seconds ?? Infinity;
  const isOne = exact ? exact === "1" : hasSolution && !estimate;
  const plural = isOne ? "" : "s";
  const isUnfinished = board.init.length > 0 && board.init.length < board.numqueens;

  return (
    <section class="card count" aria-label="Count">
      <p role="status" aria-busy={job.status === "busy" && !hasSolution}>
        <strong>
          <Amount {...count} />
        </strong>{" "}
        <span>{isUnfinished ? `way${plural} to finish` : `solution${plural}`}</span>
      </p>
      {!exact && hasSolution && (
        <p class="quiet">
          {estimate &&
            `An estimate, with a standard error of ${Math.ceil(100 * estimate.error)}%. `}
          {seconds < 1000 * YEAR_SECONDS
            ? `An exact count takes about ${duration(seconds)}.`
            : "An exact count is out of reach."}
        </p>
      )}
      {job.status === "done" && !exact && seconds <= OFFERED_SECONDS && (
        <Button onClick={() => insist(board)}>Count exactly</Button>
      )}
      {children}
      <JobStatus job={job} label="Counting" />
    </section>
  );
}
