import type { Page } from '@playwright/test';
import * as fc from 'fast-check';
import { gzipSync } from 'node:zlib';
import { generateSteps, formatTimeLimit } from './support/batch-logs.ts';
import { expect, test, type App } from './support/fixtures.ts';
import { SAMPLE } from './support/sample-log.ts';

const SEED = Number(process.env.FIRSTFAULT_SEED ?? 1);
const WORKER_COUNT = 2;
const GZIP_MEMBER_COUNT = 12;
const GZIP_MEMBER = gzipSync(generateSteps(50_000));

/** Three files that are slow to scan and whose verdict is a time limit. */
const SLOW_FILES = [0, 1, 2].map((rank) => ({
  name: `slow.${rank}.gz`,
  base64: Buffer.concat([
    ...Array<Buffer>(GZIP_MEMBER_COUNT).fill(GZIP_MEMBER),
    gzipSync(formatTimeLimit(9)),
  ]).toString('base64'),
}));

/** Delays in ms from the drop to about the end of the scan, biased towards the short early stages. */
async function generateDelays(count: number): Promise<number[]> {
  const samples = await fc.sample(fc.noBias(fc.integer({ min: 1, max: 30 })), { seed: SEED, numRuns: count });
  return [0, ...samples.map((n) => n * n)];
}

interface HeapUsage {
  usedSize: number;
  backingStorageSize: number;
}

const getHeapBytes = ({ usedSize, backingStorageSize }: HeapUsage): number => usedSize + backingStorageSize;

interface InterruptApi {
  /** Reports whether a scan was visible immediately before and after the interruption. */
  interrupt(delayMs: number, secondLog?: string): Promise<{ before: boolean; after: boolean }>;
}

/** Interrupts from inside the page, since a round trip to the test process is too slow for short delays. */
async function installInterruptApi(page: Page) {
  await page.evaluate((slowFiles) => {
    const files = slowFiles.map(
      ({ name, base64 }) => new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name),
    );
    const dispatchDrop = (droppedFiles: File[]) => {
      const dataTransfer = new DataTransfer();
      for (const file of droppedFiles) dataTransfer.items.add(file);
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    };
    const isScanning = () => document.querySelector('progress') !== null;
    const interrupt: InterruptApi['interrupt'] = async (delayMs, secondLog) => {
      dispatchDrop(files);
      await new Promise((resolve) => setTimeout(resolve, delayMs));
      const before = isScanning();
      if (secondLog) dispatchDrop([new File([secondLog], 'second.log')]);
      else document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true }));
      await new Promise((resolve) => setTimeout(resolve));
      return { before, after: isScanning() };
    };
    Object.assign(window, { interrupt });
  }, SLOW_FILES);
  return (delayMs: number, secondLog?: string) =>
    page.evaluate(
      (options) => (window as unknown as InterruptApi).interrupt(options.delayMs, options.secondLog),
      {
        delayMs,
        secondLog,
      },
    );
}

/** The sample log with `extraLineCount` more lines, so that each round has distinct totals. */
const padSample = (extraLineCount: number): string => 'warming up\n'.repeat(extraLineCount) + SAMPLE.text;

async function expectOnlySample(app: App, extraLineCount: number) {
  await expect(app.verdict).toContainText(`${603 + extraLineCount} lines`);
  const { verdict, totals, files } = JSON.parse((await app.download('Export JSON')).text) as {
    verdict: object;
    totals: object;
    files: object[];
  };
  expect(verdict).toMatchObject({ cause: SAMPLE.cause, hosts: [SAMPLE.host] });
  expect(totals).toMatchObject({ lines: 603 + extraLineCount, bytes: padSample(extraLineCount).length });
  expect(files).toHaveLength(1);
  await expect(app.page.getByRole('alert')).toHaveCount(0);
}

test.describe('interrupted and repeated scans', { tag: '@file' }, () => {
  test.beforeEach(async ({ app, page }) => {
    test.slow();
    await page.addInitScript(
      (value) => Object.defineProperty(navigator, 'hardwareConcurrency', { value }),
      WORKER_COUNT,
    );
    await app.open();
  });

  test('cancelling at any time leaves no state from the scan', async ({ app, page }) => {
    const interrupt = await installInterruptApi(page);
    for (const [round, delayMs] of (await generateDelays(5)).entries()) {
      const { before, after } = await interrupt(delayMs);
      if (delayMs === 0) expect(before).toBe(true);
      expect(after, `after ${delayMs} ms`).toBe(false);
      await app.dropText(padSample(round));
      await expectOnlySample(app, round);
    }
    await expect.poll(() => page.workers().length).toBeLessThanOrEqual(WORKER_COUNT);
  });

  test('a second log dropped during a scan replaces the first completely', async ({ app, page }) => {
    const interrupt = await installInterruptApi(page);
    for (const [round, delayMs] of (await generateDelays(5)).entries()) {
      const { before } = await interrupt(delayMs, padSample(round));
      if (delayMs === 0) expect(before).toBe(true);
      await expectOnlySample(app, round);
      await expect(page, `after ${delayMs} ms`).toHaveTitle(/^second\.log/);
    }
    await expect.poll(() => page.workers().length).toBeLessThanOrEqual(WORKER_COUNT);
  });

  test('fifty consecutive scans leak no memory', async ({ app, page }) => {
    const devtools = await page.context().newCDPSession(page);
    // Each worker has its own heap, reachable only through CDP messages forwarded by the page's session.
    let requestCount = 0;
    function sendToWorker(sessionId: string, method: string): Promise<HeapUsage> {
      const id = ++requestCount;
      return new Promise((resolve, reject) => {
        devtools.on('Target.receivedMessageFromTarget', ({ message }) => {
          const response = JSON.parse(message) as { id?: number; result: HeapUsage };
          if (response.id === id) resolve(response.result);
        });
        const message = JSON.stringify({ id, method });
        devtools.send('Target.sendMessageToTarget', { sessionId, message }).catch(reject);
      });
    }
    async function measureMemory() {
      await devtools.send('HeapProfiler.collectGarbage');
      const pageBytes = getHeapBytes(await devtools.send('Runtime.getHeapUsage'));
      const { targetInfos } = await devtools.send('Target.getTargets');
      const workerBytes: number[] = [];
      for (const { targetId } of targetInfos.filter(({ type }) => type === 'worker')) {
        const { sessionId } = await devtools.send('Target.attachToTarget', { targetId });
        await sendToWorker(sessionId, 'HeapProfiler.collectGarbage');
        workerBytes.push(getHeapBytes(await sendToWorker(sessionId, 'Runtime.getHeapUsage')));
      }
      const { nodes } = await devtools.send('Memory.getDOMCounters');
      return { pageBytes, workerBytes, nodes };
    }
    // Retaining each log, in the page or in a worker, would cost 40 MB.
    const padding = `${'.'.repeat(999)}\n`.repeat(1000);
    async function diagnoseLogs(from: number, to: number) {
      for (let round = from; round < to; round++) {
        await app.dropText(padding + padSample(round), `job-${round}.log`);
        await expect(app.verdict).toContainText(`1,${603 + round} lines`);
      }
    }

    await diagnoseLogs(0, 10);
    const before = await measureMemory();
    await diagnoseLogs(10, 50);
    const after = await measureMemory();
    expect(after.workerBytes).toHaveLength(WORKER_COUNT);
    expect(Math.max(...after.workerBytes) - Math.max(...before.workerBytes)).toBeLessThan(3e6);
    expect(after.pageBytes - before.pageBytes).toBeLessThan(2e6);
    expect(after.nodes).toBeLessThan(before.nodes * 2);
  });
});
