import { expect } from "@playwright/test";

import {
  boardOf,
  button,
  caption,
  count,
  enter,
  field,
  grouped,
  open,
  settled,
  test,
} from "./page";
import { bezzel } from "./programs.js";

const fact = (page, name) => page.locator(".facts div", { hasText: name }).locator("dd");
const method = (page) => page.getByRole("combobox", { name: "Method" });

test("Watch shows the command's steps and masks, forwards and backwards @main", async ({
  page,
}) => {
  await open(page, "#view=watch&size=7&block=2.4");
  const lines = bezzel(`trace ${boardOf(page.url())}`).split("\n");
  const expectStep = async (number) => {
    const [, text, masks] = lines[number - 1].trim().match(/^(.*?)(?: +row \d+: (columns.*))?$/);
    await expect(fact(page, "Steps")).toHaveText(`${number}`);
    await expect(caption(page)).toContainText(text, {
      ignoreCase: true,
    });
    for (const [, name, digits] of masks?.matchAll(/(\w+) ([01]+)/g) ?? []) {
      await expect(page.getByRole("row", { name })).toContainText(digits);
    }
  };
  await expect(field(page, "Step")).toHaveAttribute("max", `${lines.length}`);
  for (const number of [1, 2, 3]) {
    await button(page, "Forward").click();
    await expectStep(number);
  }
  for (const number of [700, 257, 256, 40]) {
    await field(page, "Step").fill(`${number}`);
    await expectStep(number);
  }
  await button(page, "Back").click();
  await expectStep(39);
  await button(page, "Next solution").click();
  await expectStep(lines.findIndex((line, at) => at >= 39 && line.includes("solution:")) + 1);
  await expect(page.locator('[aria-current="step"]')).toHaveText(/report/);
});

test("Watch plays each method to the command's totals", async ({ page }) => {
  await open(page, "#view=watch&size=9");
  await field(page, "Speed").fill("11");
  for (const name of ["arrays", "look-ahead", "fewest-first", "min-conflicts", "bitmasks"]) {
    const totals = JSON.parse(bezzel(`trace 9 --method ${name} --summary --format json`));
    await method(page).selectOption(name);
    await expect(fact(page, "Steps")).toHaveText("0");
    await button(page, "Play").click();
    await expect(caption(page)).toContainText("The search is over");
    await expect(fact(page, "Solutions")).toHaveText(grouped(totals.solutions));
    await expect(page.locator(".depths tbody td:nth-child(2)")).toHaveText(
      totals.by_depth.map(grouped),
    );
    if (name === "arrays") await expect(fact(page, "tested")).toHaveText(grouped(totals.tested));
    if (name === "min-conflicts") await expect(fact(page, "Moves")).toHaveText(`${totals.moves}`);
  }
});

test("Watch winds back after millions of steps of n = 32", async ({ page }) => {
  await open(page, "#view=watch&size=32");
  await button(page, "Next solution").click();
  await expect(fact(page, "Steps")).toHaveText(/\d,\d{3},\d{3}/);
  await button(page, "Pause").click();
  await field(page, "Step").fill("700001");
  const totals = JSON.parse(bezzel("trace 32 --limit 700001 --summary --format json"));
  await expect(page.locator(".depths tbody td:nth-child(2)")).toHaveText(
    totals.by_depth.map(grouped),
  );
});

test("Solutions pages, jumps and draws as the command lists @main", async ({ page }) => {
  const expectPage = async (options) => {
    const listed = bezzel(`list 14 --limit 12 ${options}`).split("\n");
    await expect(page.locator(".gallery .columns")).toHaveText(listed);
  };
  await open(page, "#view=solutions&size=14");
  await button(page, "Next").waitFor();
  await settled(page);
  await button(page, "Next").click();
  await expectPage("--skip 12");
  await enter(page, "Go to number", "365,590");
  await expectPage("--skip 365589");
  await expect(button(page, "Next")).toBeDisabled();
  await field(page, "Count rotations and reflections once").check();
  await expect(caption(page)).toContainText("of 45,752");
  await button(page, "Random").click();
  await expect(field(page, "Go to number")).not.toHaveValue("1");
  const skip = Number(await field(page, "Go to number").inputValue()) - 1;
  await expectPage(`--unique --skip ${skip}`);
  await page.locator(".gallery button").first().click();
  await expect(caption(page)).toHaveText(
    `A solution: ${bezzel(`list 14 --unique --limit 1 --skip ${skip}`)}.`,
  );
});

test("Code shows what the command emits, and the engines agree @main", async ({ page }) => {
  const words = (text) => text.trim().split(/\s+/);
  for (const link of ["size=4x6&queens=2", "size=7&rules=toroidal"]) {
    await open(page, `#view=code&${link}`);
    const emitted = words(bezzel(`emit ${boardOf(`#${link}`)}`));
    await expect
      .poll(async () =>
        words((await page.locator(".parts details code").allTextContents()).join("\n")),
      )
      .toEqual(emitted);
  }
  await expect(page.locator("summary strong")).toHaveCount(6);
  await page.getByRole("combobox", { name: "Count classic queens" }).selectOption("11");
  await button(page, "Race").click();
  await expect(page.getByText("All five counted 2,680 solutions.")).toBeVisible();
  await button(page, "Run the self-test").click();
  await expect(page.getByText(/simd128: right on/)).toHaveCount(4);
  await expect(page.locator(".error")).toHaveCount(0);
});

test("Check gives the command's verdicts, with the conflicts drawn @main", async ({ page }) => {
  const output = "My queens\n[2, 4, 1, 3]\n[1, 3, 2, 4]\n[3, 1, 4, 2]\n";
  await open(page, "#view=check");
  await field(page, "Text to check").fill(output);
  const [first, second, third] = bezzel("check", output).split("\n");
  await expect(page.locator(".verdicts p")).toContainText(
    [`Line 3 ${second}`, `Line 2 ${first}`, `Line 4 ${third}`],
    { ignoreCase: true },
  );
  await expect(page.locator(".conflict").first()).toHaveAttribute("d", /M2.5 1.5L1.5 2.5/);
  await field(page, "Text to check").fill(bezzel("list 8 --skip 1"));
  await field(page, "Require every solution, once each").check();
  await expect(page.getByText("Missing solutions: 1, such as 1 5 8 6 3 7 2 4.")).toBeVisible();
});

test("Check reads a board from a file, and answers a judge's input", async ({ page }) => {
  const board = "..#...\r\n......\r\nQ.....\r\n....#.\r\n......\r\n.#....\r\n";
  await open(page, "#view=check");
  await field(page, "Judge’s input").check();
  for (const task of ["p1219", "p2105", "p1562", "abc377f", "uva167"]) {
    const input = bezzel(`judge ${task} --generate --seed 3 --largest`);
    await page.getByRole("combobox", { name: "Task" }).selectOption(task);
    await field(page, "Text to check").fill(input);
    await expect(field(page, "Expected output")).toHaveValue(`${bezzel(`judge ${task}`, input)}\n`);
  }
  await field(page, "Board").check();
  const buffer = Buffer.from(`\ufeff${board}`, "utf16le");
  await field(page, "Open a file").setInputFiles({
    name: "board.txt",
    mimeType: "text/plain",
    buffer,
  });
  await expect(count(page)).toHaveText(bezzel("count -", board));
});
