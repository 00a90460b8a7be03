/** Captures the README's screenshot from the built page: `npm run screenshot`. */
import { chromium } from '@playwright/test';
import { App } from '../e2e/support/app.ts';
import { DIST_FILE_URL } from '../e2e/support/dist.ts';
import { ensureChromium } from '../e2e/support/programs.ts';

const browser = await chromium.launch({ executablePath: ensureChromium() });
try {
  const page = await browser.newPage({ viewport: { width: 1200, height: 760 }, deviceScaleFactor: 1.5 });
  const app = new App(page, DIST_FILE_URL);
  await app.open();
  await page.getByRole('button', { name: 'One rank in 4,096' }).click();
  await app.waitForFinalVerdict();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: 'docs/screenshot.png' });
} finally {
  await browser.close();
}
