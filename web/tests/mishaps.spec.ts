import { expect } from "@playwright/test";

import { button, cell, count, drop, enter, field, notice, open, settled, test } from "./page";

const KEPT = "#view=play&size=8&place=1.1";

test("a damaged link or a bad size is named, and the board is kept", async ({ page }) => {
  await open(page, KEPT);
  await expect(count(page)).toHaveText("4");
  const links = {
    "#size=0": "sides from 1 to 1000",
    "#size=1000000": "sides from 1 to 1000",
    "#size=8&place=1.1_9.": "“9.” is not a square",
    "#size=8&block=9.1": "off the board",
    "#size=5x6&rules=toroidal": "square board",
    "#size=8&rules=<b>": "<b>",
    "#view=%E0%A4%A": "no view",
    "#size=8&queens=999999999": "do not fit",
    "#view=watch&method=luck": "no method",
    "#size=8&pla": "no part of a link",
  };
  for (const [link, cause] of Object.entries(links)) {
    await open(page, link);
    await expect(notice(page)).toContainText(cause);
    await expect(page).toHaveURL(new RegExp(`${KEPT}$`));
    await expect(notice(page)).not.toContainText("json");
    await button(page, "Close").click();
  }
  for (const [size, cause] of [
    ["0", "1 to 1000"],
    ["1000000", "1 to 1000"],
    ["8.5", "whole number"],
  ]) {
    await enter(page, "Size", size);
    await expect(notice(page)).toContainText(cause);
    await expect(field(page, "Size")).toHaveValue("8");
    await button(page, "Close").click();
  }
  await expect(count(page)).toHaveText("4");
});

test("a damaged link on a first visit leaves the usual board", async ({ page }) => {
  await open(page, "#size=eight");
  await expect(notice(page)).toContainText("“eight” is not a size");
  await expect(count(page)).toHaveText("92");
});

test("a dropped picture and a pasted megabyte are refused", async ({ page }) => {
  await open(page, KEPT);
  await drop(page, "board.png", "image/png", "\x89PNG");
  await expect(notice(page)).toContainText("“board.png” is not text");
  await drop(page, "a.out", "", "\x7fELF\0\0\0\0");
  await expect(notice(page)).toContainText("“a.out” is not text");
  await expect(count(page)).toHaveText("4");

  await drop(page, "mine.txt", "text/plain", "2 4 1 3");
  await expect(page.getByText("Line 1 Valid.")).toBeVisible();
  await field(page, "Text to check").fill("1".repeat(1 << 20));
  await expect(notice(page)).toContainText("limit of 500,000 characters");
  await expect(field(page, "Text to check")).toHaveValue("2 4 1 3");
  expect(page.url()).toContain("place=1.1");
});

test("pasted text stays text", async ({ page }) => {
  await open(page, "#view=check");
  await field(page, "Judge’s input").check();
  await field(page, "Text to check").fill("<img/src=x>");
  await expect(page.locator(".error")).toContainText("<img/src=x>");
  await expect(page.locator("img")).toHaveCount(0);
});

const deaths = {
  crashes: () => {
    self.onmessage = () => {
      throw new Error("out of order");
    };
  },
  vanishes: () => void setTimeout(() => self.close()),
};

for (const [how, die] of Object.entries(deaths)) {
  test(`a worker that ${how} is reported and replaced`, async ({ page }) => {
    await open(page);
    await expect(count(page)).toHaveText("92");
    await settled(page);
    await Promise.all(page.workers().map((worker) => worker.evaluate(die)));
    await cell(page, 1, 1).click();
    await expect(notice(page)).toContainText("died");
    await expect(count(page)).toHaveText("4");
    await settled(page);
  });
}
