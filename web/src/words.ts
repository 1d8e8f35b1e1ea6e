/** Numbers and messages as people read them. */

import type { Board, Square } from "./board";

const english = new Intl.NumberFormat("en");

export function grouped(number: number | bigint | string): string {
  return english.format(BigInt(number));
}

export function counted(number: number | bigint | string, noun: string): string {
  return `${grouped(number)} ${noun}${BigInt(number) === 1n ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The engine's messages start in lower case and have no full stop. */
export function sentence(message: string): string {
  return `${capitalised(message)}.`;
}

export function quoted(text: string): string {
  return `“${text.length > 24 ? `${text.slice(0, 24)}…` : text}”`;
}

export function squareName([row, column]: Square): string {
  return `row ${row + 1}, column ${column + 1}`;
}

export function duration(seconds: number): string {
  const units: [number, string][] = [
    [31_557_600, "years"],
    [86_400, "days"],
    [3600, "hours"],
    [60, "minutes"],
    [1, "s"],
    [1e-3, "ms"],
  ];
  const [length, unit] = units.find(([length]) => seconds >= 2 * length) ?? [1e-6, "µs"];
  return `${english.format(Number((seconds / length).toPrecision(2)))} ${unit}`;
}

export function messageOf(fault: unknown): string {
  return fault instanceof Error ? fault.message : String(fault);
}

/** The column of each row's queen as the command writes it, with 0 for an empty row. */
export function columnsOf(board: Board, queens: Square[]): string {
  const columns = new Array<number>(board.height).fill(0);
  for (const [row, column] of queens) columns[row] = column + 1;
  return columns.join(" ");
}

/** Such as "2 queens and 1 blocked square", or "" for an empty board. */
export function contentsOf({ init, blocks, regions }: Board): string {
  const parts = [
    regions && counted(regions.length, "region"),
    init.length > 0 && counted(init.length, "queen"),
    blocks.length > 0 && counted(blocks.length, "blocked square"),
  ];
  return parts.filter(Boolean).join(" and ");
}

export function listed(items: string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}
