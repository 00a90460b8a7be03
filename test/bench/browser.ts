/** Times the built page. Each measurement launches a new browser, so it includes cold-start costs. */
import { chromium } from '@playwright/test';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { DIST_FILE_URL } from '../e2e/support/dist.ts';
import { ensureChromium } from '../e2e/support/programs.ts';
import { Firefox } from '../firefox/driver.ts';
import { timeRawRead, watchDrop, watchWorkers } from './in-page.ts';
import { assertExpectedReport } from './inputs.ts';

const FILE_INPUT = 'input[type="file"]';
/** Minimum time a user needs to choose a file; browser start-up completes within it. */
const STARTUP_DELAY_MS = 1500;

export async function withPage(callback) {
  const browser = await chromium.launch({ executablePath: ensureChromium() });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(600_000);
    return await callback(page, browser);
  } finally {
    await browser.close();
  }
}

/** `paths` is an array of files, or one directory. */
async function dropFiles(page, paths) {
  await page.evaluate(watchDrop);
  const selector = Array.isArray(paths) ? FILE_INPUT : `${FILE_INPUT}[webkitdirectory]`;
  await page.locator(selector).first().setInputFiles(paths);
  return page.evaluate(() => window.timing);
}

/** With `isImmediate`, the browser starts up before the page opens, and the drop follows the opening at once. */
export async function openAndDrop(page, paths, isImmediate = false) {
  if (isImmediate) await sleep(STARTUP_DELAY_MS);
  await page.goto(DIST_FILE_URL);
  if (!isImmediate) await sleep(STARTUP_DELAY_MS);
  return dropFiles(page, paths);
}

async function exportReport(page) {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export JSON' }).click();
  return JSON.parse(readFileSync(await (await download).path(), 'utf8'));
}

export const timeChromium = (paths, { expected, isImmediate } = {}) =>
  withPage(async (page) => {
    const timing = await openAndDrop(page, paths, isImmediate);
    if (expected) assertExpectedReport(await exportReport(page), expected);
    return timing;
  });

export const timeReadOnly = (path) =>
  withPage(async (page) => {
    await page.setContent('<input type="file">');
    await sleep(STARTUP_DELAY_MS);
    await page.setInputFiles(FILE_INPUT, path);
    return page.evaluate(timeRawRead);
  });

/**
 * Returns the milliseconds from navigation until the file input exists and all workers have loaded the
 * rules.
 */
export const timePageLoad = () =>
  withPage(async (page) => {
    await page.addInitScript(watchWorkers);
    await sleep(STARTUP_DELAY_MS);
    await page.goto(DIST_FILE_URL);
    // The page renders in the task that starts the workers. Polling for it earlier would delay them.
    const ready = await page.evaluate(async () => Math.max(...(await Promise.all(window.workerReadyTimes))));
    assert.ok(ready > 0 && (await page.locator(FILE_INPUT).count()) > 0);
    return ready;
  });

/** Returns 0 for a process that has exited since it was listed. */
const readPssKilobytes = ({ id }) =>
  readFile(`/proc/${id}/smaps_rollup`, 'utf8').then(
    (text) => Number(/^Pss: +(\d+)/m.exec(text)?.[1] ?? 0),
    () => 0,
  );

/**
 * Returns the duration of a drop, and the CPU time and peak proportional set size of all browser processes, above
 * those with a blank page.
 */
export const measurePageResources = (paths) =>
  withPage(async (page, browser) => {
    const session = await browser.newBrowserCDPSession();
    const readUsage = async () => {
      const { processInfo } = await session.send('SystemInfo.getProcessInfo');
      const sizes = await Promise.all(processInfo.map(readPssKilobytes));
      return {
        megabytes: sizes.reduce((sum, kilobytes) => sum + kilobytes, 0) / 1000,
        cpuMs: 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0),
      };
    };
    await sleep(STARTUP_DELAY_MS);
    const idle = await readUsage();
    await page.goto(DIST_FILE_URL);
    const done = dropFiles(page, paths);
    const samples = [];
    do samples.push(await readUsage());
    while (!(await Promise.race([done, sleep(100)])));
    samples.push(await readUsage());
    const getIncrease = (name) => Math.max(...samples.map((usage) => usage[name])) - idle[name];
    const { final, cause } = await done;
    return { ms: final, cause, megabytes: getIncrease('megabytes'), cpuMs: getIncrease('cpuMs') };
  });

export async function timeFirefox(path) {
  const firefox = await Firefox.launch();
  try {
    await firefox.open(DIST_FILE_URL);
    await sleep(4 * STARTUP_DELAY_MS);
    await firefox.evaluate(`(${watchDrop})()`);
    await firefox.dropFiles([path]);
    return (await firefox.evaluate('return window.timing')).final;
  } finally {
    await firefox.close();
  }
}
