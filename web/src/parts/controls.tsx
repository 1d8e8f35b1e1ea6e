/** Small controls that several views use. */

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { JobState } from "../engine/useJob";
import { sentence } from "../words";

/** A quicker job shows no progress bar. */
const QUIET_MILLISECONDS = 300;

export function Card(props: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="card" aria-label={props.title}>
      <h2>{props.title}</h2>
      {props.children}
    </section>
  );
}

/** It is off without `onClick`. It can still hold the focus, which `disabled` would drop. */
export function Button(props: {
  onClick?: (() => unknown) | false;
  isPrimary?: boolean;
  label?: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <button
      class={props.isPrimary ? "primary" : undefined}
      aria-label={props.label}
      aria-disabled={!props.onClick}
      onClick={props.onClick || undefined}
    >
      {props.children}
    </button>
  );
}

export function FileButton(props: { label: string; onPick: (file: File) => void }): JSX.Element {
  const onChange = (input: HTMLInputElement): void => {
    if (input.files?.[0]) props.onPick(input.files[0]);
    input.value = "";
  };
  return (
    <label class="button">
      {props.label}
      <input type="file" class="unseen" onChange={(event) => onChange(event.currentTarget)} />
    </label>
  );
}

export function Toggle(props: {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}): JSX.Element {
  return (
    <label class="toggle">
      <input
        type="checkbox"
        checked={props.isOn}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

interface Choice<T> {
  label: string;
  value: T;
  /** Each value with its name. */
  options: readonly (readonly [T, string])[];
  onChange: (value: T) => void;
}

export function Select<T extends string>({
  label,
  value,
  options,
  onChange,
}: Choice<T>): JSX.Element {
  const choose = (select: HTMLSelectElement): void => {
    const chosen = select.value as T;
    // It shows the old value until the new one is accepted.
    select.value = value;
    onChange(chosen);
  };
  return (
    <label class="field">
      <span>{label}</span>
      <select value={value} onChange={(event) => choose(event.currentTarget)}>
        {options.map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Segments<T extends string>({
  label,
  value,
  options,
  onChange,
}: Choice<T>): JSX.Element {
  return (
    <div class="segments" role="radiogroup" aria-label={label}>
      {options.map(([option, name]) => (
        <label key={option}>
          <input
            type="radio"
            name={label}
            checked={option === value}
            onChange={() => onChange(option)}
          />
          {name}
        </label>
      ))}
    </div>
  );
}

/** Takes text at Enter, or when it loses the focus. */
export function TextField(props: {
  label: string;
  value: string;
  isNumeric?: boolean;
  onChange: (typed: string) => void;
}): JSX.Element {
  const commit = (input: HTMLInputElement): void => {
    const typed = input.value.trim();
    // It shows the old value until the new one is accepted.
    input.value = props.value;
    props.onChange(typed);
  };
  return (
    <label class="field">
      <span>{props.label}</span>
      <input
        inputMode={props.isNumeric ? "numeric" : "text"}
        maxLength={props.isNumeric ? 60 : 200}
        ref={(input) => {
          if (input && input.dataset.shown !== props.value)
            input.value = input.dataset.shown = props.value;
        }}
        onChange={(event) => commit(event.currentTarget)}
      />
    </label>
  );
}

export function NumberField(props: {
  label: string;
  value: string;
  onChange: (value: bigint) => void;
  onError: (message: string) => void;
}): JSX.Element {
  const read = (typed: string): void => {
    if (/^(\d+|\d{1,3}([, ]\d{3})+)$/.test(typed)) props.onChange(BigInt(typed.replace(/\D/g, "")));
    else props.onError(`“${props.label}” takes a whole number`);
  };
  return <TextField label={props.label} value={props.value} isNumeric onChange={read} />;
}

/** The progress of a job with a button to cancel it, or why it has no reply. */
export function JobStatus({ job, label }: { job: JobState; label: string }): JSX.Element {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    setSlow(false);
    if (job.status !== "busy") return;
    const timer = setTimeout(() => setSlow(true), QUIET_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [job.status]);
  return (
    <div class="job" aria-live="polite">
      {job.status === "busy" && isSlow && (
        <div class="row running" aria-live="off">
          <progress
            aria-label={label}
            {...(job.progress && { value: job.progress })}
            key={job.progress ? "known" : "unknown"}
          />
          <Button onClick={job.cancel}>Cancel</Button>
        </div>
      )}
      {job.status === "cancelled" && (
        <div class="row">
          <span class="quiet">Cancelled.</span>
          <Button onClick={job.restart}>Start again</Button>
        </div>
      )}
      {job.error && <p class="error">{sentence(job.error)}</p>}
    </div>
  );
}
