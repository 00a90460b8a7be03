import type { Page } from '@playwright/test';
import type { App } from './app.ts';
import { SAMPLE } from './sample-log.ts';

export const OTHER_LOG = SAMPLE.text.replaceAll(SAMPLE.host, 'cn777');
/** Pads `text` beyond the size limit for logs stored in a session. */
export const padToLargeLog = (text: string) => 'step 1 residual 1.000e+0\n'.repeat(240_000) + text;

export const getSessionRows = (page: Page) => page.getByTestId('session');
export const clickButton = (page: Page, name: string) =>
  page.getByRole('button', { name, exact: true }).click();

export async function createSession(app: App, text: string, name: string) {
  await app.diagnose(text, name);
  await app.open();
}

export async function editSessionField(page: Page, field: 'Title' | 'Notes', text: string) {
  await page.getByRole('textbox', { name: field }).fill(text);
  await clickButton(page, 'Done');
}

/** Submits `text` through the start page's paste dialog. */
export async function pasteText(page: Page, text: string) {
  await clickButton(page, 'Paste text');
  await page.getByLabel('Pasted text').fill(text);
  await clickButton(page, 'Diagnose');
}

export async function addTextToJob(page: Page, text: string) {
  await clickButton(page, 'Add to this job');
  await page.getByRole('dialog').getByLabel('Pasted text').fill(text);
  await clickButton(page, 'Diagnose again');
}

export async function addFileToJob(page: Page, name: string, text: string) {
  await clickButton(page, 'Add to this job');
  const fileInput = page.getByRole('dialog').locator('input[type="file"]');
  await fileInput.setInputFiles({ name, mimeType: '', buffer: Buffer.from(text) });
}

export async function addNotes(page: Page, notes: string) {
  await clickButton(page, 'Notes');
  await editSessionField(page, 'Notes', notes);
}

export const SACCT_OUTPUT = 'JobID|State|ExitCode|MaxRSS\n4711.0|OUT_OF_MEMORY|0:125|63G\n';

/** Returns a reply that quotes `link`, wrapped at 72 columns. */
export const formatMail = (link: string): string =>
  `Hi, can you look?\n\n> It is here: <${link.replace(/.{72}/g, '$&\n> ')}>\n\nRegards,\nJ. Doe\n`;
