import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

import { button, caption, cell, enter, field, linkOf, notice, open, test, visit } from "./page";
import { bezzel } from "./programs.js";

const PUZZLE = bezzel("puzzle 9 --clues regions --seed 1");
const LINK = `#view=play&size=9&regions=${PUZZLE.replaceAll("\n", "_")}`;
const STEPS = bezzel("trace - --method deduction --format json", PUZZLE)
  .split("\n")
  .map((line) => JSON.parse(line));

async function expectSolved(page) {
  await expect(caption(page)).toHaveText(/^Solved/);
  const mine = STEPS.at(-1).columns.map((column, row) => `${row + 1}.${column}`);
  expect(await linkOf(page)).toContain(`mine=${mine.join("_")}`);
}

test.describe(() => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });

  test("a puzzle is finished by touch, and each hint is the command's next step", async ({
    page,
  }) => {
    await open(page, LINK);
    for (const { reason, squares, row, column } of STEPS.slice(0, -1)) {
      await button(page, "Hint").tap();
      await expect(caption(page)).toContainText(reason);
      await expect(page.locator(".dimmed")).toHaveCount(1);
      for (const at of squares ?? Array(2).fill([row, column])) await cell(page, ...at).tap();
    }
    await expectSolved(page);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  });
});

test("a puzzle is finished by keyboard alone @main", async ({ page }) => {
  await open(page, LINK);
  for (let tabs = 0; tabs < 6; tabs++) await page.keyboard.press("Tab");
  for (const state of ["crossed out", "queen", "free"]) {
    await page.keyboard.press("Enter");
    await expect(cell(page, 1, 1)).toHaveAccessibleName(new RegExp(`${state}, region A`));
  }
  for (let tabs = 0; tabs < 5; tabs++) await page.keyboard.press("Tab");
  for (const { reason } of STEPS.slice(0, -1)) {
    await page.keyboard.press("Enter");
    await expect(caption(page)).toContainText(reason);
    await page.keyboard.press("Enter");
  }
  await expectSolved(page);
});

test("a drag crosses out many, and queens in one region are in conflict", async ({ page }) => {
  await open(page, "#regions=AAAA_AAAA_BBCC_DDDD&mine=1.1");
  await cell(page, 4, 1).dragTo(cell(page, 4, 4));
  await expect(page).toHaveURL(/cross=4.1_4.2_4.3_4.4$/);
  await button(page, "Undo").click();
  await cell(page, 2, 3).dblclick();
  await expect(caption(page)).toHaveText("The queens at (1,1) and (2,3) share a region.");
  await expect(page.locator(".conflict")).toHaveAttribute("d", "M0.5 0.5L2.5 1.5");
});

test("a puzzle is made, painted, pasted and watched @main", async ({ page }) => {
  await open(page);
  await button(page, "Region puzzle").click();
  await expect(page.getByText("This puzzle has one solution.")).toBeVisible();
  await enter(page, "Size", "4");
  await button(page, "Paint or paste regions").click();
  await button(page, "Done").click();
  await expect(notice(page)).toContainText("needs 4 regions, and this board has 1");
  await button(page, "Close").click();
  for (const row of [2, 3, 4]) {
    await page.getByRole("combobox", { name: "Paint region" }).selectOption("ABCD"[row - 1]);
    await cell(page, row, 1).dragTo(cell(page, row, 4));
  }
  await button(page, "Done").click();
  await expect(page).toHaveURL(/regions=AAAA_BBBB_CCCC_DDDD$/);
  await expect(page.getByRole("img", { name: /^Columns/ })).toHaveCount(2);

  await button(page, "Paint or paste regions").click();
  await field(page, "Letters of the regions").fill(`My puzzle\n${PUZZLE.toLowerCase()}`);
  await button(page, "Done").click();
  await expect.poll(() => linkOf(page)).toBe(LINK);
  await visit(page, "Watch");
  await page.getByRole("combobox", { name: "Method" }).selectOption("deduction");
  await button(page, "Forward").click();
  await expect(caption(page)).toContainText(STEPS[0].reason);
});
