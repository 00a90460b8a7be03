import { defineConfig } from '@playwright/test';
import { RESULTS_DIRECTORY } from './test/e2e/support/dist.ts';
import type { Options } from './test/e2e/support/fixtures.ts';
import { ensureChromium } from './test/e2e/support/programs.ts';

export default defineConfig<Options>({
  testDir: 'test/e2e',
  outputDir: RESULTS_DIRECTORY,
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // No test measures time; these timeouts only end a hang, even on a busy login node.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions: { executablePath: ensureChromium() }, screenshot: 'only-on-failure' },
  // A test runs both ways, unless it is tagged @served or @file, or its subject does not depend on the page's origin.
  projects: [
    {
      name: 'served',
      use: { openedFrom: 'server' },
      grepInvert: /@file/,
      testIgnore: /\/(?:batch|compare|input|job-inputs|progress|viewer)\.spec\.ts$/,
    },
    { name: 'file', use: { openedFrom: 'file' }, grepInvert: /@served/ },
  ],
});
