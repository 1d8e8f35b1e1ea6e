/** Tries the built page in WebKitGTK, on Linux: `xvfb-run npm run webkit`. A stopped job must go idle. */

/* global console, fetch */

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";

import { PAGE } from "./programs.js";

const PORT = 4679;
const driver = spawn("WebKitWebDriver", [`--port=${PORT}`], { stdio: "ignore" });

async function call(path, body, method = "POST") {
  const reply = await fetch(`http://127.0.0.1:${PORT}/session${path}`, {
    method,
    body: JSON.stringify(body),
  });
  const { value } = await reply.json();
  assert.ok(reply.ok, value?.message);
  return value;
}

/** The share of a core that the page's workers use over the next half second. */
async function load() {
  const read = (path) => (existsSync(path) ? readFileSync(path, "utf8") : "");
  const pids = `${execFileSync("pgrep", ["-f", "WebKitWebProcess"])}`.trim().split("\n");
  const threads = pids.flatMap((pid) =>
    readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}/stat`),
  );
  const ticks = (path) => Number(read(path).split("(WebCore: Worker) ")[1]?.split(" ")[11] ?? 0);
  const before = threads.map(ticks);
  await pause(500);
  return threads.reduce((sum, path, at) => sum + Math.max(0, ticks(path) - before[at]), 0) / 50;
}

await pause(500);
const { sessionId } = await call("", { capabilities: {} });
const run = (script) =>
  call(`/${sessionId}/execute/sync`, { script: `return ${script}`, args: [] });
const until = async (script) => {
  for (let tries = 0; !(await run(`Boolean(${script})`)); tries++) {
    assert.ok(tries < 600, script);
    await pause(100);
  }
};
const named = (name) =>
  `[...document.querySelectorAll("button")].find((it) => it.textContent === "${name}")`;
const press = (name) => until(named(name)).then(() => run(`${named(name)}.click()`));
const open = (link) => run(`location.hash = "${link}"`);
const counts = (number) =>
  until(`document.querySelector(".count strong")?.textContent === "${number}"`);

const JOBS = {
  "a search, by a new board": [
    () => open("size=21&rules=toroidal&queens=20"),
    () => open("size=4"),
  ],
  "a count, by Cancel": [
    () => open("size=21").then(() => press("Count exactly")),
    () => press("Cancel"),
  ],
  "a count by lines, by Cancel": [
    () => open("size=27&rules=queen+ride(1,2)").then(() => press("Count exactly")),
    () => press("Cancel"),
  ],
  "a puzzle, by a new board": [
    () => open("size=32").then(() => press("Block puzzle")),
    () => open("size=5"),
  ],
  "a listing, by a new board": [
    () => open("view=solutions&size=62"),
    () => open("view=solutions&size=4"),
  ],
  "a race, by Cancel": [
    () =>
      open("view=code")
        // Until then, the expansion has a Cancel of its own.
        .then(() => until(`document.querySelector("details")`))
        .then(() => press("Race"))
        .then(() => until(`document.querySelectorAll(".race dd")[1].textContent !== "–"`)),
    () => press("Cancel"),
  ],
};

try {
  await call(`/${sessionId}/url`, { url: PAGE });
  await counts("92");
  await run(`document.querySelector("[role=gridcell]").click()`);
  await counts("4");
  for (const [name, [start, stop]] of Object.entries(JOBS)) {
    await start();
    let busy = 0;
    for (let tries = 0; busy < 0.3; tries++, busy = await load()) assert.ok(tries < 10, name);
    await stop();
    await pause(1000);
    const idle = await load();
    console.log(`${name}: ${busy} of a core before, and ${idle} a second after`);
    assert.ok(idle < 0.1, name);
  }
} finally {
  await call(`/${sessionId}`, undefined, "DELETE");
  driver.kill();
}
