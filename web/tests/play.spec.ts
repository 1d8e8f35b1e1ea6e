import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import {
  boardOf,
  button,
  caption,
  cell,
  count,
  enter,
  followHints,
  grouped,
  linkOf,
  open,
  settled,
  test,
} from "./page";
import { bezzel } from "./programs.js";

async function expectNativeNumbers(page) {
  const board = boardOf(await linkOf(page));
  await settled(page);
  await expect(count(page)).toHaveText(grouped(bezzel(`count ${board}`)));
  await expect(page.locator(".safe")).toContainText(`${grouped(bezzel(`safe ${board}`))} safe`);
}

test("it opens on the empty board with its 92 solutions", async ({ page }) => {
  await open(page);
  await expect(count(page)).toHaveText("92");
  await expect(page.getByRole("gridcell", { name: "free" })).toHaveCount(64);
});

test("queens are placed, dragged and removed, and all can be undone @main", async ({ page }) => {
  await open(page);
  await cell(page, 1, 1).click();
  await cell(page, 3, 3).click();
  await expect(caption(page)).toHaveText("The queens at (1,1) and (3,3) share a falling diagonal.");
  await expect(page.locator(".conflict")).toHaveAttribute("d", "M0.5 0.5L2.5 2.5");
  await cell(page, 3, 3).dragTo(cell(page, 3, 5));
  await cell(page, 8, 2).click({ button: "right" });
  await expect(page).toHaveURL(/mine=1.1_3.5&cross=8.2$/);
  await expect(cell(page, 2, 2)).toHaveAccessibleName(/attacked/);
  await expectNativeNumbers(page);
  await cell(page, 1, 1).click();
  await expect(page).toHaveURL(/mine=3.5&/);
  for (let undos = 0; undos < 5; undos++) await button(page, "Undo").click();
  await expect(count(page)).toHaveText("92");
  await button(page, "Redo").click();
  await expect(count(page)).toHaveText("4");
});

test("counts and shares are the command's on every kind of board", async ({ page }) => {
  const links = [
    "size=12&place=2.5&block=1.1_7.7",
    "size=15&block=3.4",
    "size=6x9&block=2.2",
    "size=9x7&queens=5&place=1.3",
    "size=13&rules=toroidal",
    "size=11&rules=queen+ride(1,2)",
    "size=12&rules=superqueens&block=5.1",
    "size=24&queens=3",
    "size=1",
  ];
  for (const link of links) {
    await open(page, `#${link}&shares=1`);
    await expect(page).toHaveURL(/view=play/);
    await expectNativeNumbers(page);
    const heat = bezzel(`heat ${boardOf(await linkOf(page))}`).split(/\s/);
    await expect(async () => {
      const labels = await page
        .getByRole("gridcell")
        .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
      const wrong = labels.filter(
        (label, at) =>
          !/queen|blocked/.test(label) && !label.includes(`in ${grouped(heat[at])} solution`),
      );
      expect([labels.length, wrong]).toEqual([heat.length, []]);
    }).toPass();
  }
});

test("the colour split and the search by lines count as the command does @main", async ({
  page,
}) => {
  for (const link of ["size=18", "size=19&place=10.9&block=1.5", "size=23&rules=toroidal"]) {
    await open(page, `#${link}`);
    await expect(page).toHaveURL(/view=play/);
    await expectNativeNumbers(page);
  }
});

test("hints lead to a solution, also from a dead end @main", async ({ page }) => {
  await open(page, "#size=6&mine=1.1");
  await button(page, "Hint").click();
  await expect(caption(page)).toHaveText("Take the queen off row 1, column 1.");
  await cell(page, 1, 1).click();
  await button(page, "Hint").click();
  await expect(caption(page)).toHaveText(/^Try/);
  await button(page, "Do it").click();
  await page.evaluate(followHints);
  await expect(caption(page)).toHaveText(/^Solved/);
});

for (const name of ["Queen puzzle", "Block puzzle"]) {
  test(`a ${name} has one solution, which Complete finds`, async ({ page }) => {
    await open(page, "#size=10");
    await button(page, name).click();
    await expect(page).toHaveURL(/place|block/);
    const solution = bezzel(`list ${boardOf(await linkOf(page))}`);
    await button(page, "Complete").click();
    await expect(caption(page)).toHaveText(`A solution: ${solution}.`);
    expect(solution.split(" ")).toHaveLength(10);
  });
}

test("a large board gets an estimate, and a long count can be ended @main", async ({ page }) => {
  await open(page, "#size=32");
  await expect(count(page)).toHaveText(/≈ \d\.\d × 10 to the power 2[23]/);
  await enter(page, "Size", "21");
  await button(page, "Count exactly").click();
  await expect(page.getByRole("progressbar")).toHaveAttribute("value", /0\./);
  await button(page, "Cancel").click();
  await expect(page.getByText("Cancelled.")).toBeVisible();
  await button(page, "Start again").click();
  await enter(page, "Size", "9");
  await expect(count(page)).toHaveText("352");
});

test("a solution of 1,000 is drawn", async ({ page }) => {
  await open(page, "#size=1000");
  await expect(count(page)).toHaveText("At least one");
  await expect(caption(page)).toContainText("One solution");
  const dots = (await page.locator(".dots").getAttribute("d")).matchAll(/M(\d+) /g);
  expect(bezzel("check --base 0 --board 1000", [...dots].map((dot) => dot[1]).join(" "))).toBe(
    "valid",
  );
});

test("the board is saved as a file and as pictures", async ({ page }) => {
  await open(page, "#size=7x9&queens=6&rules=superqueens&place=1.2&block=3.3");
  const saved = async (name) => {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      button(page, name).click(),
    ]);
    return readFileSync(await download.path());
  };
  expect(bezzel("list -", await saved("Board file"))).toBe(
    bezzel(`list ${boardOf(await linkOf(page))}`),
  );
  expect(`${await saved("SVG")}`).toContain('href="#given"');
  expect(`${(await saved("PNG")).subarray(1, 4)}`).toBe("PNG");
});

test("a typed piece sets the rules, and a puzzle keeps them", async ({ page }) => {
  await open(page, "#size=7");
  await enter(page, "Piece", "King + Rook");
  await expect(page).toHaveURL(/rules=rook\+leap\(1,1\)$/);
  await page.getByRole("button", { name: "Queen puzzle" }).click();
  await expect(page).toHaveURL(/rules=rook\+leap\(1,1\)&place=/);
  await enter(page, "Piece", "knight");
  await expect(page.getByRole("alert")).toContainText("rook + knight");
});
