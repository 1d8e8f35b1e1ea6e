/** Times the page in Chromium: `cargo xtask web --bench`. Every count is checked. */

/* global console, document, MutationObserver, performance, requestAnimationFrame, self */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { chromium } from "@playwright/test";

import { bezzel, chromiumPath, PAGE, PAGE_FOLDER } from "./programs.js";

const RUNS = 7;
const SIZE = 16;

const browser = await chromium.launch({ executablePath: chromiumPath() });
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const spread = (times) =>
  `median ${median(times).toFixed(1)} ms, longest ${Math.max(...times).toFixed(1)} ms`;

async function opened(link) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(PAGE + link);
  await page.waitForSelector(".card");
  await page.waitForFunction(() => !document.querySelector('[aria-busy="true"]'));
  return page;
}

async function start() {
  const file = readFileSync(`${PAGE_FOLDER}/index.html`);
  console.log(`file: ${file.length} bytes, ${gzipSync(file).length} gzipped`);
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const page = await opened("");
    times.push(await page.evaluate(() => performance.now()));
    assert.equal(await page.locator(".count strong").innerText(), "92");
    await page.close();
  }
  console.log(`from opening to the count: ${spread(times)}`);
}

/** Clicks a cell, and waits for the frame that has the count and the cell's neighbour's share. */
function timeClick(index) {
  const [cells, started] = [document.querySelectorAll("[role=gridcell]"), performance.now()];
  const watched = () =>
    [...cells]
      .map((cell) => cell.ariaLabel.split(", in ")[1])
      .slice(-24)
      .join();
  const before = watched();
  cells[index].click();
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (document.querySelector('[aria-busy="true"]') || watched() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now() - started));
    });
    observer.observe(document.body, { subtree: true, attributes: true });
  });
}

async function clicks() {
  const page = await opened("#size=12");
  await page.getByLabel("Show each square’s share").check();
  await page.waitForSelector(".share");
  const times = [];
  for (let click = 0; click < 48; click++) times.push(await page.evaluate(timeClick, click >> 1));
  console.log(`from a click to the count and shares, n = 12: ${spread(times)}`);
  await page.close();
}

/** Has the worker's engine count the empty board, as it does for Play. */
function engineCount(size) {
  let reply;
  self.postMessage = (message) => (reply = message.text);
  const board = {
    height: size,
    width: size,
    numqueens: size,
    rules: "classic",
    blocks: [],
    init: [],
  };
  const started = performance.now();
  self.onmessage({ data: JSON.stringify({ ask: "count", board, patience: 60 }) });
  return [JSON.parse(reply).exact, performance.now() - started];
}

/** Bitmask backtracking for an even size, with the mirror symmetry. */
function plainCount(size) {
  const all = (1 << size) - 1;
  function count(untried, columns, falling, rising) {
    if (columns === all) return 1;
    let solutions = 0;
    while (untried) {
      const queen = untried & -untried;
      untried ^= queen;
      const c = columns | queen,
        f = (falling | queen) << 1,
        r = (rising | queen) >> 1;
      solutions += count(all & ~(c | f | r), c, f, r);
    }
    return solutions;
  }
  const started = performance.now();
  return [`${2 * count(all >> (size / 2), 0, 0, 0)}`, performance.now() - started];
}

async function counts() {
  const page = await opened("");
  const [worker] = page.workers();
  const native = () => {
    const found = JSON.parse(bezzel(`count ${SIZE} --threads 1 --simd avx2 --format json`));
    return [found.count, 1000 * found.seconds];
  };
  const entries = {
    "the engine in one worker": () => worker.evaluate(engineCount, SIZE),
    "plain JavaScript": () => worker.evaluate(plainCount, SIZE),
    "the native command with AVX2": native,
  };
  const [expected, times] = [bezzel(`count ${SIZE}`), new Map()];
  for (let run = 0; run < RUNS; run++) {
    for (const [name, entry] of Object.entries(entries)) {
      const [count, time] = await entry();
      assert.equal(count, expected);
      times.set(name, [...(times.get(name) ?? []), time]);
    }
  }
  for (const [name, all] of times) console.log(`count ${SIZE}, ${name}: ${spread(all)}`);
  await page.close();
}

async function playing(size) {
  const page = await opened(`#view=watch&size=${size}`);
  await page.getByLabel("Speed").fill("7");
  await page.getByRole("button", { name: "Play" }).click();
  const [gaps, steps] = await page.evaluate(async () => {
    const steps = () => Number(document.querySelector("[aria-label=Step]").value);
    const [gaps, first] = [[], steps()];
    let [last, shown] = [performance.now(), first];
    for (const end = last + 5000; performance.now() < end;) {
      await new Promise(requestAnimationFrame);
      if (steps() === shown) continue;
      gaps.push(performance.now() - last);
      [last, shown] = [performance.now(), steps()];
    }
    return [gaps, steps() - first];
  });
  console.log(
    `Watch at 1,000 steps a second, n = ${size}: ${steps} steps in 5 s; between pictures, ${spread(gaps)}`,
  );
  await page.close();
}

await start();
await clicks();
await counts();
await playing(12);
await playing(32);
await browser.close();
