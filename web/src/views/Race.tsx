/** The engines side by side in this browser: how fast they are, and whether they agree. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import type { Racer } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import { Button, Card, JobStatus, Select } from "../parts/controls";
import { set } from "../state";
import { counted, grouped } from "../words";

const RACERS: [Racer, string][] = [
  ["arrays", "Arrays"],
  ["bitmasks", "Bitmasks"],
  ["loops", "Generated loops"],
  ["batches", "Generated batches"],
  ["split", "Colour split"],
];

const SIZES = ["10", "11", "12", "13", "14", "15", "16"];

function milliseconds(seconds: number): string {
  return `${(1000 * seconds).toLocaleString("en", { maximumSignificantDigits: 2 })} ms`;
}

export function Race({ size }: { size: number }): JSX.Element {
  const [isWanted, want] = useState(false);
  const job = useJob(isWanted ? { ask: "race", size } : null);
  const results = Object.values(job.reply ?? {});
  const slowest = Math.max(...results.map(({ seconds }) => seconds));
  const [count, ...otherCounts] = new Set(results.map(({ count }) => count));

  return (
    <Card title="Race">
      <div class="row fields">
        <Select
          label="Count classic queens on"
          value={`${size}`}
          onChange={(size) => {
            want(false);
            set({ racedSize: Number(size) });
          }}
          options={SIZES.map((size) => [size, `${size} × ${size}`])}
        />
        <Button
          isPrimary
          onClick={() => {
            want(true);
            job.restart();
          }}
        >
          Race
        </Button>
      </div>
      <dl class="race">
        {RACERS.map(([racer, name]) => {
          const seconds = job.reply?.[racer]?.seconds;
          const gain = seconds && job.status === "done" && seconds < slowest && slowest / seconds;
          return (
            <div key={racer} style={{ "--bar": `${seconds ? (100 * seconds) / slowest : 0}%` }}>
              <dt>{name}</dt>
              <dd>
                {seconds ? milliseconds(seconds) : "–"}
                {gain && ` · ${gain < 10 ? gain.toFixed(1) : grouped(Math.round(gain))}×`}
              </dd>
            </div>
          );
        })}
      </dl>
      <p class="quiet" role="status">
        {job.status === "done" &&
          count &&
          (otherCounts.length > 0
            ? "Their counts differ, which is a bug."
            : `All five counted ${counted(count, "solution")}.`)}
      </p>
      <JobStatus job={job} label="Racing" />
    </Card>
  );
}

export function SelfTest(): JSX.Element {
  const [isWanted, want] = useState(false);
  const job = useJob(isWanted ? { ask: "selfTest" } : null);
  const trials = job.status === "done" ? (job.reply ?? []) : [];

  return (
    <Card title="Self-test">
      <p class="quiet">Checks each engine against published counts, and against the others.</p>
      <Button onClick={() => (isWanted ? job.restart() : want(true))}>Run the self-test</Button>
      <div role="status">
        {trials.map(({ engine, instructions, boards, fault }) => (
          <p key={engine + instructions} class={fault ? "error" : "quiet"}>
            {engine}, {instructions}: {fault ?? `right on ${boards} boards`}
          </p>
        ))}
      </div>
      <JobStatus job={job} label="Testing" />
    </Card>
  );
}
