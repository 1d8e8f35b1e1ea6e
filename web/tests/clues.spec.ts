/** Clues, the player's moves and what is only on show are three things. */

import { env } from "node:process";

import { expect } from "@playwright/test";

import {
  boardOf,
  button,
  caption,
  cell,
  count,
  drop,
  enter,
  field,
  followHints,
  linkOf,
  notice,
  open,
  random,
  test,
  visit,
} from "./page";
import { bezzel } from "./programs.js";

const PUZZLE = "#view=play&size=9&place=3.5_8.4_9.7";

test("a clue stays, and a hint blames only the player's queen @main", async ({ page }) => {
  await open(page, PUZZLE);
  await expect(page.locator(".given")).toHaveCount(3);
  await cell(page, 3, 5).click();
  await expect(caption(page)).toHaveText("That is a clue, and stays.");
  await cell(page, 1, 2).click();
  await button(page, "Hint").click();
  await expect(caption(page)).toHaveText("Take the queen off row 1, column 2.");
  await button(page, "Clear").click();
  expect(await linkOf(page)).toBe(PUZZLE);
});

test("a hint names the fewest moves to take back, or says that none helps", async ({ page }) => {
  const mine = ["1 1", "2 3", "3 5", "4 2", "5 4"];
  const kept = (line) =>
    line.split(" ").filter((column, row) => mine.includes(`${row + 1} ${column}`)).length;
  await open(page, `#mine=${mine.join("_").replaceAll(" ", ".")}`);
  await button(page, "Hint").click();
  await expect(page.locator(".hint")).toHaveCount(
    5 - Math.max(...bezzel("list 8").split("\n").map(kept)),
  );
  for (const [link, words] of [
    ["#size=4&cross=1.2_1.3", "Take the cross off row 1"],
    ["#size=4&place=1.1&mine=2.3", "This board has no solution"],
    ["#size=4&mine=1.2_2.4_3.1_4.3", "Nothing is left to do"],
  ]) {
    await open(page, link);
    await button(page, "Hint").click();
    await expect(caption(page)).toContainText(words);
  }
  await expect(page.locator(".count [role=status]")).toHaveText("1 solution");
});

const PUZZLES = Number(env.PUZZLES ?? 8);

test("hints lead from any wrong move to the puzzle's own solution", async ({ page }) => {
  test.setTimeout(30_000 * PUZZLES);
  for (let seed = 1; seed <= PUZZLES; seed++) {
    const [below, size] = [random(seed), 6 + (seed % 5)];
    const file = bezzel(
      `puzzle ${size} --seed ${seed} --clues ${seed % 2 ? "queens" : "blocks"} --format json`,
    );
    const { init = [], blocks = [] } = JSON.parse(file);
    const written = (key, squares) =>
      squares.length ? `&${key}=${squares.map(([r, c]) => `${r + 1}.${c + 1}`).join("_")}` : "";
    const any = (length) => Array.from({ length }, () => [below(size), below(size)]);
    const moves = written("mine", any(1 + below(4))) + written("cross", any(below(12)));
    await open(page, `#size=${size}${written("place", init)}${written("block", blocks)}${moves}`);
    await expect(page).toHaveURL(/view=play/);
    await page.evaluate(followHints);
    await expect(caption(page)).toHaveText(/^Solved/);
    expect(bezzel(`list ${boardOf(await linkOf(page))}`)).toBe(bezzel("list -", file));
  }
});

test("a solution on show is no part of the board", async ({ page }) => {
  await open(page, "#view=solutions");
  await button(page, "Open solution 1").click();
  await visit(page, "Solutions");
  await enter(page, "Size", "12");
  await expect(caption(page)).toHaveText("Solutions 1 to 12 of 14,200.");
  await open(page, "#view=solutions&size=4&mine=1.1");
  await expect(caption(page)).toHaveText("There is no solution with the board’s 1 queen.");
  await enter(page, "Go to number", "2");
  await expect(notice(page)).toContainText("This board has no solution.");
  await button(page, "Empty board").click();
  await expect(caption(page)).toHaveText("Solutions 1 to 2 of 2.");
});

test("Check leads to the wrong line, and its picture is only on show", async ({ page }) => {
  const lines = bezzel("list 8").split("\n");
  await open(page, "#view=check");
  await field(page, "Text to check").fill(lines.with(60, "1 2 3 4 5 6 7 8").join("\n"));
  await expect(page.locator(".verdicts p").first()).toContainText("Line 61 Invalid");
  await button(page, "Line 61").click();
  const selected = (box) => box.value.slice(box.selectionStart, box.selectionEnd);
  expect(await field(page, "Text to check").evaluate(selected)).toBe("1 2 3 4 5 6 7 8");
  await button(page, "Open placement 61 in Play").click();
  await visit(page, "Check");
  await field(page, "Judge on the 8 × 8 board of Play").check();
  await expect(caption(page)).toHaveText("Failed: 91 valid, 1 invalid.");

  await open(page, "#view=check&size=4&place=1.2&block=2.3");
  await field(page, "Text to check").fill("1 3 2 4");
  await expect(
    page.getByText("board of Play, with its 1 queen and 1 blocked square"),
  ).toBeVisible();
  await expect(page.locator(".missing, .trespassing")).toHaveCount(2);
  await page.getByLabel("Judge on").uncheck();
  await field(page, "Text to check").fill("(1,2) (2,4) (3,1) (3,1)");
  await expect(page.locator(".missing")).toHaveCount(0);
  await button(page, "Open placement 1 in Play").click();
  await expect(caption(page)).toHaveText("3 of 4 queens placed.");
});

test("a puzzle keeps the rules, and a rectangle gets a message", async ({ page }) => {
  await open(page, "#size=10&rules=superqueens");
  await button(page, "Queen puzzle").click();
  await expect(page).toHaveURL(/size=10&rules=superqueens&place=/);
  await open(page, "#size=6x9");
  await button(page, "Block puzzle").click();
  await expect(notice(page)).toContainText("needs a square board");
  await page.getByRole("combobox", { name: "Rules" }).selectOption("toroidal");
  await expect(notice(page)).toHaveText("Toroidal rules need a square board, not 6x9.Close");
});

test("a dropped file opens as what it is @main", async ({ page }) => {
  await open(page, "#view=check");
  // An earlier release saved this.
  await drop(
    page,
    "queens-7x9.json",
    "application/json",
    '{"height": 7, "width": 9, "rules": "superqueens", "numqueens": 6, "blocks": [[2,2]], "init": [[0,1]]}',
  );
  await expect(page).toHaveURL(
    /view=play&size=7x9&rules=superqueens&queens=6&place=1.2&block=3.3$/,
  );
  await drop(page, "grid.txt", "text/plain", ".Q..\n...Q\nQ...\n..Q.\n");
  await expect(caption(page)).toContainText("several ways");
  await button(page, "Board").click();
  await button(page, "Open in Play").click();
  await expect(count(page)).toHaveText("1");
});

test("Watch says what its code and its totals leave out", async ({ page }) => {
  await open(page, "#view=watch&size=6&rules=toroidal&method=min-conflicts");
  await expect(caption(page)).toContainText("no solution");
  await expect(page.getByText("This code is for classic queens on the empty board.")).toBeVisible();
  await open(page, "#view=watch&size=14");
  await expect(page.getByText("is left out")).toBeVisible();
  await expect(page.locator(".depths thead th")).toHaveText(["Depth", "So far"]);
});

test("no share is past the full colour, and too many queens are told plainly", async ({ page }) => {
  await open(page, "#size=16&place=1.1&block=3.4&shares=1");
  await page.locator(".share").first().waitFor();
  const heats = await page
    .locator(".share")
    .evaluateAll((all) => all.map((it) => parseFloat(it.style.getPropertyValue("--heat"))));
  expect(Math.max(...heats)).toBe(100);
  await open(page, "#queens=2&mine=1.1_2.3_3.5");
  await expect(caption(page)).toHaveText("The board has 3 queens, and takes only 2.");
});

test("a click with Ctrl on a Mac crosses a square out once", async ({ page }) => {
  await open(page);
  for (const type of ["contextmenu", "click"])
    await cell(page, 2, 2).dispatchEvent(type, { ctrlKey: true });
  await expect(cell(page, 2, 2)).toHaveAccessibleName(/crossed out/);
});
