/** The methods of a trace as a reader sees them. None of this code runs: the engine searches. */

import type { Method, Step } from "../engine/protocol";

export const SPEEDS = [1, 2, 4, 10, 30, 100, 300, 1000, 10_000, 100_000, 1_000_000, 10_000_000];

/** A line of a program, with the event that happens there. */
type Line = [text: string, event?: Step["event"]];

const start = (head: string): Line[] => [
  [head],
  ["  if every queen is placed:"],
  ["    return report()", "solution"],
];

const eachFreeSquare = (next: string): Line[] => [
  ["  for column in free(row):"],
  ["    place(row, column)", "place"],
  ["    if each row has room:"],
  [`      ${next}`],
  ["    remove(row, column)", "remove"],
];

export const METHODS: Record<Method, { name: string; idea: string; program: Line[] }> = {
  arrays: {
    name: "Arrays",
    idea: "Goes row by row, and tests every square from the left.",
    program: [
      ...start("def search(row):"),
      ["  for column in range(n):"],
      ["    if not is_free(row, column):"],
      ["      continue", "reject"],
      ["    place(row, column)", "place"],
      ["    search(row + 1)"],
      ["    remove(row, column)", "remove"],
    ],
  },
  bitmasks: {
    name: "Bitmasks",
    idea: "Keeps the attacked squares of a row in three masks, and visits only the free ones.",
    program: [
      ...start("def search(columns, falling, rising):"),
      ["  free = ~(columns | falling | rising)"],
      ["  for queen in bits(free & open):"],
      ["    search(columns | queen,", "place"],
      ["           (falling | queen) << 1,", "place"],
      ["           (rising | queen) >> 1)", "place"],
      ["    # The old masks are back.", "remove"],
    ],
  },
  "look-ahead": {
    name: "Look-ahead",
    idea: "Backs up as soon as any later row has no free square.",
    program: [...start("def search(row):"), ...eachFreeSquare("search(row + 1)")],
  },
  "fewest-first": {
    name: "Fewest first",
    idea: "Looks ahead too, and always takes the row with the fewest free squares.",
    program: [
      ...start("def search():"),
      ["  row = the row with least room"],
      ...eachFreeSquare("search()"),
    ],
  },
  "min-conflicts": {
    name: "Min-conflicts",
    idea: "Starts at random, and moves attacked queens to better squares. It finds one solution.",
    program: [
      ["while True:"],
      ["  place the queens at random", "place"],
      ["  while not stuck:"],
      ["    if no queen is attacked:"],
      ["      return report()", "solution"],
      ["    pick an attacked queen"],
      ["    move it to its row’s best square", "move"],
      ["  remove the queens", "remove"],
    ],
  },
  deduction: {
    name: "Deduction",
    idea: "Never guesses, and always takes the easiest step. It suits a puzzle.",
    program: [
      ["while a queen is missing:"],
      ["  if a line has one square left:"],
      ["    place its queen", "place"],
      ["  elif a reason rules squares out:"],
      ["    cross them out", "reject"],
      ["  else: give up", "stuck"],
      ["report()", "solution"],
    ],
  },
};
