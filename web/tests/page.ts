/** Finding things on the page. Every test also fails at a request or an uncaught error. */

import { test as plain, expect } from "@playwright/test";

import { PAGE } from "./programs.js";

export const test = plain.extend({
  page: async ({ page }, use) => {
    const surprises = [];
    page.on("request", (request) => {
      if (!/^(blob|data):/.test(request.url()) && !request.url().startsWith(PAGE))
        surprises.push(request.url());
    });
    page.on("pageerror", (error) => surprises.push(error.message));
    page.on("console", (message) => message.type() === "error" && surprises.push(message.text()));
    await use(page);
    expect(surprises).toEqual([]);
  },
});

/** Waits for the link to be read, which would undo what a test did before that. */
export async function open(page, link = "") {
  await page.goto(PAGE + link);
  await expect(page.locator("main > *").first()).toBeVisible();
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, name) => page.getByLabel(name, { exact: true });
export const cell = (page, row, column) =>
  page.getByRole("gridcell", { name: `row ${row}, column ${column}:` });
export const caption = (page) => page.locator(".caption");
export const count = (page) => page.locator(".count strong");
export const notice = (page) => page.getByRole("alert");
export const grouped = (number) => BigInt(number).toLocaleString("en");

export async function settled(page) {
  await expect(page.locator("main > *").first()).toBeVisible();
  await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
}

/** By keys, since Firefox sends no `change` for a value that a script has filled in. */
export async function type(page, name, value) {
  await field(page, name).selectText();
  await field(page, name).pressSequentially(value);
}

export async function enter(page, name, value) {
  await type(page, name, value);
  await field(page, name).press("Enter");
}

export async function visit(page, view) {
  await page.getByRole("link", { name: view }).click();
}

export async function drop(page, name, type, text) {
  await page.evaluate(
    ([name, type, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name, { type }));
      document
        .querySelector("main")
        .dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, type, text],
  );
}

/** The link of what is on the screen. The address itself may lag behind a burst of changes. */
export const linkOf = (page) => page.locator('nav [aria-current="page"]').getAttribute("href");

/** The command's arguments for the board of a link, with the player's moves. */
export function boardOf(link) {
  const fields = new URLSearchParams(link.slice(link.indexOf("#") + 1).replaceAll("+", "%2B"));
  const options = {
    rules: "rules",
    queens: "queens",
    place: "place",
    mine: "place",
    block: "block",
    cross: "block",
  };
  const words = [fields.get("size")];
  for (const [key, option] of Object.entries(options)) {
    for (const value of fields.get(key)?.split("_") ?? [])
      words.push(`--${option}`, value.replace(".", ","));
  }
  return words.join(" ");
}

/** A seeded source of whole numbers below a limit. */
export function random(seed) {
  return (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor(((Math.imul(seed ^ (seed >>> 15), 2246822507) >>> 0) / 2 ** 32) * limit);
  };
}

/** Runs in the page: asks for hints and does what they say, until the board is solved. */
export async function followHints() {
  const isSolved = () => document.querySelector(".caption").textContent.startsWith("Solved");
  const main = () => document.querySelector(".actions .primary");
  for (let hints = 0; hints < 400 && !isSolved(); hints++) {
    main().click();
    while (main().textContent !== "Do it" && !isSolved())
      await new Promise((resolve) => setTimeout(resolve));
    if (!isSolved()) main().click();
    await Promise.resolve();
  }
}
