import type { Page } from '@playwright/test';
import { expect, test, type App } from './support/fixtures.ts';
import { SAMPLE } from './support/sample-log.ts';

/** Runs `injectFault` in the page's only worker, after one successful diagnosis. */
async function injectWorkerFault(app: App, injectFault: () => void) {
  await app.page.addInitScript(() => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 1 }));
  await app.open();
  await app.diagnose(SAMPLE.text);
  await Promise.all(app.page.workers().map((worker) => worker.evaluate(injectFault)));
}

async function expectRecovery(app: App) {
  await app.dropText('ERROR: the mesh has a negative volume\n', 'next.log');
  await expect(app.verdict).toHaveAttribute('data-cause', 'app.error');
  await expect(app.page.getByRole('alert')).toHaveCount(0);
}

const expectCrashMessage = (page: Page) =>
  expect(page.getByRole('alert')).toContainText('A worker stopped unexpectedly');

test.describe('the page recovers from a worker failure', { tag: '@file' }, () => {
  test('after an uncaught error', async ({ app, page, problems }) => {
    await injectWorkerFault(app, () => {
      Blob.prototype.arrayBuffer = () => {
        setTimeout(() => {
          throw new RangeError('out of memory');
        });
        return new Promise(() => undefined);
      };
    });
    await app.dropText(SAMPLE.text);
    await expectCrashMessage(page);
    await expectRecovery(app);
    problems.length = 0;
  });

  test('after a trap in the scanner', async ({ app, page }) => {
    await injectWorkerFault(app, () => {
      Uint8Array.prototype.set = () => {
        throw new WebAssembly.RuntimeError('memory access out of bounds');
      };
    });
    await app.dropText(SAMPLE.text);
    await expectCrashMessage(page);
    await expectRecovery(app);
  });

  test('after Cancel, if the worker hangs without an error', async ({ app, page }) => {
    await injectWorkerFault(app, () => {
      Blob.prototype.arrayBuffer = () => new Promise(() => undefined);
    });
    await app.dropText(SAMPLE.text);
    await page.getByRole('button', { name: 'Cancel' }).click();
    await expectRecovery(app);
  });
});
