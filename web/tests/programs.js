/** Where the page, the browser and the native command are. `cargo xtask web` sets the variables. */

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { env } from "node:process";
import { pathToFileURL } from "node:url";

export const PAGE_FOLDER = resolve(env.PAGE_FOLDER ?? "../target/web");
export const PAGE = pathToFileURL(join(PAGE_FOLDER, "index.html")).href;

function programPath(variable, names) {
  const folders = (env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = env[variable] ?? paths.find((path) => existsSync(path));
  if (!path) throw new Error(`Install ${names[0]}, or set ${variable} to the path of its program.`);
  return path;
}

export const chromiumPath = () =>
  programPath("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
export const firefoxPath = () => programPath("FIREFOX", ["firefox-esr", "firefox"]);

/** What the native command prints, without its last line break. */
export function bezzel(words, input = "") {
  const run = spawnSync(env.BEZZEL ?? "../target/debug/bezzel", words.split(" "), { input });
  if (run.status !== 0 && run.status !== 1) throw run.error ?? new Error(`${run.stderr}`);
  return `${run.stdout}`.trimEnd();
}
