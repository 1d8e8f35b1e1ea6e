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

export async function enter(page, name, value) {
  await field(page, name).fill(value);
  await field(page, name).press("Enter");
}

/** The command's arguments for the board of a link. */
export function boardOf(link) {
  const fields = new URLSearchParams(link.slice(link.indexOf("#") + 1).replaceAll("+", "%2B"));
  const words = [fields.get("size")];
  for (const key of ["rules", "queens", "place", "block"]) {
    for (const value of fields.get(key)?.split("_") ?? [])
      words.push(`--${key}`, value.replace(".", ","));
  }
  return words.join(" ");
}
