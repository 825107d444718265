import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "tests",
  reporter: "list",
  forbidOnly: true,
  // With no graphics card, Chromium draws in software and takes every core for it.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 1000, height: 600 },
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
});
