/** What must survive between views, edits, reloads, Back and Forward. */

import { env } from "node:process";

import { expect } from "@playwright/test";

import {
  boardOf,
  button,
  caption,
  cell,
  count,
  enter,
  field,
  grouped,
  linkOf,
  open,
  random,
  settled,
  test,
  type,
  visit,
} from "./page";
import { bezzel } from "./programs.js";

const choice = (page, name) => page.getByRole("combobox", { name });

test("a size that is typed counts before the tap that ends the typing @main", async ({ page }) => {
  await open(page);
  await type(page, "Size", "9");
  await button(page, "Queen puzzle").click();
  await expect(page).toHaveURL(/size=9&place=/);
  await type(page, "Size", "12");
  await button(page, "Larger board").click();
  await expect(field(page, "Size")).toHaveValue("13");
});

test("Watch keeps its method, speed and step, and so does its link @main", async ({ page }) => {
  const expectKept = async () => {
    await expect(choice(page, "Method")).toHaveValue("look-ahead");
    await expect(field(page, "Speed")).toHaveValue("5");
    await expect(page.locator(".facts dd").first()).toHaveText("2");
  };
  await open(page, "#view=watch");
  await choice(page, "Method").selectOption("look-ahead");
  await field(page, "Speed").fill("5");
  for (let steps = 0; steps < 2; steps++) await button(page, "Forward").click();
  await expectKept();
  await visit(page, "Play");
  await visit(page, "Watch");
  await expectKept();
  await page.reload();
  await expectKept();
  expect(await linkOf(page)).toBe("#view=watch&size=8&method=look-ahead&speed=100&step=2");
  await page.goto("about:blank");
  await open(page, "#view=watch&size=8&method=look-ahead&speed=100&step=2");
  await expectKept();
});

test("Check keeps its task, text and options, and an example is of its task", async ({ page }) => {
  await open(page, "#view=check");
  await field(page, "Require every solution, once each").check();
  await field(page, "Judge’s input").check();
  await choice(page, "Task").selectOption("p2105");
  await button(page, "Try an example").click();
  const answer = `${bezzel("judge p2105", await field(page, "Text to check").inputValue())}\n`;
  await visit(page, "Play");
  await visit(page, "Check");
  await expect(field(page, "Expected output")).toHaveValue(answer);
  await page.reload();
  await expect(field(page, "Expected output")).toHaveValue(answer);
  await field(page, "Text to check").fill("");
  await field(page, "Output").check();
  await expect(field(page, "Require every solution, once each")).toBeChecked();
});

test("Back returns from a solution to its place in the list @main", async ({ page }) => {
  await open(page, "#view=solutions&size=12");
  await enter(page, "Go to number", "10001");
  await expect(caption(page)).toHaveText("Solutions 10,001 to 10,012 of 14,200.");
  await button(page, "Open solution 10,001").click();
  const shown = `A solution: ${bezzel("list 12 --skip 10000 --limit 1")}.`;
  await expect(caption(page)).toHaveText(shown);
  await page.evaluate(() => history.back());
  await expect(caption(page)).toHaveText("Solutions 10,001 to 10,012 of 14,200.");
  await expect(page).toHaveURL(/rank=10001$/);
  await page.evaluate(() => history.forward());
  await expect(caption(page)).toHaveText(shown);
});

test("Back from a new link returns to the board before it", async ({ page }) => {
  await open(page, "#size=6");
  await cell(page, 1, 2).click();
  await open(page, "#size=5");
  await expect(count(page)).toHaveText("10");
  await page.goBack();
  await expect(cell(page, 1, 2)).toHaveAccessibleName(/queen/);
});

test("Code keeps its open parts, and a race waits for its button", async ({ page }) => {
  await open(page, "#view=code&size=5");
  await page.getByText("Dispatch", { exact: true }).click();
  await button(page, "Larger board").click();
  await expect(page.locator("details[open]").last()).toContainText("size: 6");
  await choice(page, "Count classic queens").selectOption("16");
  await button(page, "Race").click();
  await button(page, "Cancel").click();
  for (const size of ["15", "16"]) await choice(page, "Count classic queens").selectOption(size);
  await page.waitForTimeout(1000);
  await expect(page.locator(".race dd")).toHaveText(Array(5).fill("–"));
  await expect(page.getByRole("progressbar")).toHaveCount(0);
});

test("the page outlasts a browser that refuses to change the address", async ({ page }) => {
  await open(page);
  await page.evaluate(() => {
    history.replaceState = () => {
      delete history.replaceState;
      throw new DOMException("too many calls", "SecurityError");
    };
  });
  await cell(page, 1, 1).click();
  await expect(page).toHaveURL(/mine=1.1$/);
});

/** Runs in the page, and so acts with no pause but the one in which Preact draws. */
async function act(actions) {
  const named = (selector, name) =>
    [...document.querySelectorAll(selector)].find((it) =>
      (it.ariaLabel ?? it.textContent).startsWith(name),
    );
  for (const [kind, value] of actions) {
    if (kind === "back") {
      await new Promise((resolve) => {
        addEventListener("popstate", resolve, { once: true });
        history.back();
      });
    } else if (kind === "size") {
      const input = named("label", "Size").querySelector("input");
      input.value = value;
      input.dispatchEvent(new Event("change"));
    } else if (kind === "cross") {
      named("[role=gridcell]", value).dispatchEvent(new MouseEvent("contextmenu"));
    } else named({ view: "nav a", queen: "[role=gridcell]", press: "button" }[kind], value).click();
    await Promise.resolve();
  }
}

/** Random actions, and what they must lead to by a model of the page. */
function sequence(below) {
  const [actions, views, past] = [[], ["Play"], []];
  let game = { size: 8, moves: {} };
  const change = (size, moves) => {
    const fits = ([square]) => square.split(".").every((line) => line <= size);
    const next = { size, moves: Object.fromEntries(Object.entries(moves).filter(fits)) };
    if (JSON.stringify(next) !== JSON.stringify(game)) past.push(game);
    game = next;
  };
  while (actions.length < 14) {
    const [roll, view, { size, moves }] = [below(16), views.at(-1), game];
    if (roll < 3) {
      const next = ["Play", "Play", "Watch", "Solutions", "Code", "Check"][below(6)];
      actions.push(["view", next]);
      if (next !== view) views.push(next);
    } else if (roll < 6 && views.length > 1) {
      actions.push(["back"]);
      views.pop();
    } else if (roll === 6 && below(3) === 0) actions.push(["reload"]);
    else if (roll === 7 && view !== "Check") {
      change(5 + below(6), moves);
      actions.push(["size", `${game.size}`]);
    } else if (roll === 8 && view !== "Check" && size < 11) {
      change(size + 1, moves);
      actions.push(["press", "Larger board"]);
    } else if (roll === 9 && view === "Play" && past.length > 0) {
      game = past.pop();
      actions.push(["press", "Undo"]);
    } else if (roll > 11 && view === "Play") {
      const [row, column, kind] = [1 + below(size), 1 + below(size), below(3) ? "cross" : "queen"];
      const { [`${row}.${column}`]: there, ...rest } = moves;
      change(
        size,
        there === kind || there === "cross" ? rest : { ...rest, [`${row}.${column}`]: kind },
      );
      actions.push([kind, `row ${row}, column ${column}:`]);
    }
  }
  return { actions, view: views.at(-1), ...game };
}

const SEQUENCES = Number(env.SEQUENCES ?? 30);

test("any sequence of edits, views, Back and reload gives the board of its edits", async ({
  page,
}) => {
  test.setTimeout(10_000 * SEQUENCES);
  for (let seed = 1; seed <= SEQUENCES; seed++) {
    const { actions, view, size, moves } = sequence(random(seed));
    // A browser stops taking changes of history that come too quickly for too long.
    if (seed % 5 === 1) await page.goto("about:blank");
    await open(page, "#size=8&view=play");
    await expect(page).toHaveURL(/#view=play&size=8$/);
    for (let next = 0; next < actions.length;) {
      const end = actions.findIndex(([kind], at) => at >= next && kind === "reload");
      await page.evaluate(act, actions.slice(next, end < 0 ? undefined : end));
      if (end < 0) break;
      await page.reload();
      await caption(page).waitFor({ state: "attached" });
      next = end + 1;
    }
    await expect(page.locator('nav [aria-current="page"]'), `seed ${seed}`).toHaveText(view);
    await page.evaluate(act, [["view", "Play"]]);
    const squares = (kind) =>
      Object.keys(moves)
        .filter((it) => moves[it] === kind)
        .toSorted();
    const fields = new URLSearchParams((await linkOf(page)).slice(1));
    const found = ["size", "mine", "cross"].map(
      (key) => fields.get(key)?.split("_").toSorted() ?? [],
    );
    expect(found, `seed ${seed}`).toEqual([[`${size}`], squares("queen"), squares("cross")]);
    await settled(page);
    await expect(count(page)).toHaveText(grouped(bezzel(`count ${boardOf(await linkOf(page))}`)));
  }
});
