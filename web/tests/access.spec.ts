import AxeBuilder from "@axe-core/playwright";
import { expect } from "@playwright/test";

import { button, cell, count, field, open, settled, test } from "./page";

/** Each view, with something on show in all its parts. */
const SCENES = {
  "#view=play&size=8&place=1.4&mine=2.7_4.5&block=5.5&cross=8.1": (page) =>
    field(page, "Show each square’s share").check(),
  "#regions=AABBB_ACCBB_ACDDB_EEDDB_EEEEB&letters=1": (page) => button(page, "Hint").click(),
  "#view=play&size=6": (page) => button(page, "Paint or paste regions").click(),
  "#view=play&size=32": (page) => expect(count(page)).toContainText("≈"),
  "#view=play&size=1000": (page) => page.getByText("One solution.").waitFor(),
  "#view=watch&size=8&block=1.1": (page) => button(page, "Next solution").click(),
  "#view=watch&size=32": (page) => page.getByText("is left out").waitFor(),
  "#view=solutions&size=8": () => undefined,
  "#view=code&size=4": (page) => page.locator("summary").first().click(),
  "#view=check&size=8": (page) => button(page, "Try an example").click(),
};

async function visitScenes(page, check) {
  for (const [link, prepare] of Object.entries(SCENES)) {
    await page.goto("about:blank");
    await open(page, link);
    await settled(page);
    await prepare(page);
    await settled(page);
    await check(link);
  }
}

/** Runs in the page. */
function misfits() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const isOffScreen = (it) => {
    const { top, left, bottom, right } = it.getBoundingClientRect();
    return top < 0 || left < 0 || bottom > innerHeight + 1 || right > innerWidth + 1;
  };
  const hasText = (it) =>
    [...it.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const pixels = (it) => parseFloat(getComputedStyle(it).fontSize) * (it.getScreenCTM?.().a ?? 1);
  return [
    ...all("html, .card, .row, button, td, pre, nav a").filter(
      (it) => it.scrollWidth > it.clientWidth + 1,
    ),
    ...all(".caption, .stage > .fitted .picture, .actions button").filter(isOffScreen),
    ...all("body *").filter((it) => hasText(it) && it.checkVisibility() && pixels(it) < 11.9),
  ].map((it) => it.outerHTML.slice(0, 80));
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the ${colorScheme} scheme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await visitScenes(page, async (link) => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      expect(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        link,
      ).toEqual([]);
    });
  });
}

test("all fits every window, and no text is under 12 pixels", async ({ page }) => {
  await visitScenes(page, async (link) => {
    for (const [width, height] of [
      [360, 640],
      [640, 360],
      [768, 1024],
      [1440, 900],
    ]) {
      await page.setViewportSize({ width, height });
      await expect
        .poll(() => page.evaluate(misfits), { message: `${link} at ${width}`, timeout: 10_000 })
        .toEqual([]);
    }
  });
});

test("the board is played by keyboard @main", async ({ page }) => {
  await open(page);
  await expect(count(page)).toHaveText("92");
  const keys =
    "Tab Tab Tab Tab Tab Tab Enter Shift+ArrowRight ArrowDown ArrowDown b ArrowLeft Space";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  await expect(page).toHaveURL(/mine=1.2_3.1&cross=3.2$/);
  await expect(cell(page, 3, 1)).toBeFocused();
  await page.keyboard.press("Control+z");
  await expect(page).toHaveURL(/mine=1.2&/);
  await page.keyboard.press("Control+Shift+z");
  await expect(page).toHaveURL(/mine=1.2_3.1&/);
});

test.describe(() => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 740 } });

  test("the board is played by touch", async ({ page }) => {
    await open(page);
    await cell(page, 1, 1).tap();
    await expect(count(page)).toHaveText("4");
    const touch = await page.context().newCDPSession(page);
    for (const [type, row] of [
      ["touchStart", 1],
      ["touchMove", 2],
      ["touchMove", 3],
      ["touchEnd"],
    ]) {
      const box = row && (await cell(page, row, 1).boundingBox());
      const touchPoints = box ? [{ x: box.x + 10, y: box.y + 10 }] : [];
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints });
      // A quicker finger would be a fling, which swallows the next tap.
      await page.waitForTimeout(200);
    }
    await field(page, "Cross out").tap();
    await cell(page, 8, 8).tap();
    await expect(page).toHaveURL(/mine=3.1&cross=8.8$/);
    await page.getByRole("link", { name: "Solutions" }).tap();
    await page.locator(".gallery button").first().tap();
    await expect(page.getByText("A solution: ")).toBeVisible();
  });
});
