import { defineConfig } from "@playwright/test";

import { chromiumPath, firefoxPath, PAGE_FOLDER } from "./tests/programs.js";

export default defineConfig({
  testDir: "tests",
  outputDir: `${PAGE_FOLDER}-tests`,
  reporter: "list",
  // These only end a test that hangs. No test measures time.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  projects: [
    { name: "chromium", use: { launchOptions: { executablePath: chromiumPath() } } },
    {
      name: "firefox",
      grep: /@main/,
      // This channel drives the usual Firefox, and needs no special build of it. From 1.65 on,
      // Playwright sends a command that Firefox 153 lacks, so its version is pinned.
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: firefoxPath() },
      },
    },
  ],
});
