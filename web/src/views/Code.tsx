/** The view Code: what the macro `solver!` expands to for this board. */

import highlighter from "highlight.js/lib/core";
import rust from "highlight.js/lib/languages/rust";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";

import type { Board } from "../board";
import { useJob } from "../engine/useJob";
import { JobStatus } from "../parts/controls";
import { Screen } from "../parts/Screen";
import { Settings } from "../parts/Settings";
import { current, type Props, set } from "../state";
import { counted } from "../words";
import { Race, SelfTest } from "./Race";

highlighter.registerLanguage("rust", rust);

/** The parts of a module, each by the item with which it starts. */
const PARTS = [
  ["pub mod ", "The module", "Its constants, and the function that counts."],
  ["pub fn visit", "Nested loops", "Backtracking, unrolled into one loop for each row."],
  ["pub fn list", "Listing", "The same solutions in the same order, found in batches."],
  ["mod batched", "Counting in batches", "One vector instruction advances many boards at once."],
  ["mod collected", "Listing in batches", "The same, but each board remembers its queens."],
  ["pub(super) const SOLVER", "Dispatch", "Pointers through which the library calls this solver."],
] as const;

interface Part {
  name: string;
  purpose: string;
  source: string;
}

function split(source: string): Part[] {
  const parts: Part[] = [];
  // A blank line comes before each item of the module, and the item's own lines are indented more.
  for (const item of source.split(/(?<=\n\n)(?= {4}\S)/)) {
    const head = item.replace(/^( *(\/\/\/|#\[).*\n)*/, "").trimStart();
    const [, name, purpose] = PARTS.find(([start]) => head.startsWith(start)) ?? [];
    const last = parts.at(-1);
    if (last && !name) last.source += item;
    else parts.push({ name: name ?? "", purpose: purpose ?? "", source: item });
  }
  return parts;
}

function invocation({ height, width, numqueens, rules }: Board): string {
  const options = [height === width ? `size = ${height}` : `rows = ${height}, columns = ${width}`];
  if (numqueens !== Math.min(height, width)) options.push(`queens = ${numqueens}`);
  if (rules !== "classic") options.push(`rules = ${rules}`);
  return `bezzel::solver!(pub mod queens, ${options.join(", ")});`;
}

function Rust({ source }: { source: string }): JSX.Element {
  // Tabs let a narrow window indent less.
  const indented = source
    .trimEnd()
    .replace(/^( {4})+/gm, (spaces) => "\t".repeat(spaces.length / 4 - 1));
  // The highlighter escapes the text, which comes from the engine in any case.
  const html = useMemo(
    () => highlighter.highlight(indented, { language: "rust" }).value,
    [indented],
  );
  return (
    <pre class="rust">
      <code dangerouslySetInnerHTML={{ __html: html }} />
    </pre>
  );
}

function setOpen(number: number, isOpen: boolean): void {
  const others = current().openParts.filter((other) => other !== number);
  set({ openParts: isOpen ? [...others, number].toSorted() : others });
}

export function Code({ state, board }: Props): JSX.Element {
  const job = useJob({ ask: "code", board });
  const parts = useMemo(() => (job.reply ? split(job.reply) : []), [job.reply]);

  return (
    <Screen
      caption="A Rust macro writes a solver for exactly this board, at compile time."
      isBusy={job.status === "busy"}
      stage={
        <div class="parts">
          <Rust source={invocation(board)} />
          {parts.map(({ name, purpose, source }) => {
            const number = 1 + PARTS.findIndex((part) => part[1] === name);
            return (
              <details
                key={name}
                open={state.openParts.includes(number)}
                onToggle={(event) => setOpen(number, event.currentTarget.open)}
              >
                <summary>
                  <strong>{name}</strong>{" "}
                  <span class="quiet">
                    {purpose} {counted(source.trim().split("\n").length, "line")}.
                  </span>
                </summary>
                <Rust source={source} />
              </details>
            );
          })}
        </div>
      }
      actions={<JobStatus job={job} label="Expanding" />}
    >
      <Settings board={board} />
      <Race size={state.racedSize} />
      <SelfTest />
    </Screen>
  );
}
