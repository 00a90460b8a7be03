import { defineConfig } from '@playwright/test';
import { RESULTS_DIRECTORY } from '../e2e/support/dist.ts';

// Playwright is only the test runner here; `driver.ts` starts the browser.
export default defineConfig({
  outputDir: RESULTS_DIRECTORY,
  workers: 1,
  reporter: 'list',
  timeout: 240_000,
  expect: { timeout: 20_000 },
});
