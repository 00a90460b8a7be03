import { expect, type Locator, type Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';

/** Page object for the app in one browser tab. */
export class App {
  readonly page: Page;
  readonly url: string;
  readonly verdict: Locator;

  constructor(page: Page, url: string) {
    this.page = page;
    this.url = url;
    this.verdict = page.getByTestId('verdict');
  }

  /** Loads `url` via about:blank, since a fragment-only navigation would not reload the page. */
  async open(url = this.url): Promise<void> {
    await this.page.goto('about:blank');
    await this.page.goto(url);
  }

  /** `files` is a list of paths, or a record from file name to content. */
  async dropFiles(files: string[] | Record<string, string | Uint8Array>): Promise<void> {
    const inputFiles = Array.isArray(files)
      ? files
      : Object.entries(files).map(([name, content]) => ({
          name,
          mimeType: '',
          buffer: Buffer.from(content),
        }));
    await this.page.locator('input[type="file"]').first().setInputFiles(inputFiles);
  }

  async dropText(text: string, name = 'job.log'): Promise<void> {
    await this.dropFiles({ [name]: text });
  }

  async waitForFinalVerdict(): Promise<Locator> {
    await expect(this.verdict).toHaveAttribute('data-final', 'true', { timeout: 90_000 });
    return this.verdict;
  }

  /** Drops a log and waits for its final verdict. */
  async diagnose(text: string, name?: string): Promise<Locator> {
    await this.dropText(text, name);
    return this.waitForFinalVerdict();
  }

  /** Clicks the button `buttonName` and returns the downloaded file. */
  async download(buttonName: string): Promise<{ name: string; text: string }> {
    const [download] = await Promise.all([
      this.page.waitForEvent('download'),
      this.page.getByRole('button', { name: buttonName }).click(),
    ]);
    return { name: download.suggestedFilename(), text: await readFile(await download.path(), 'utf8') };
  }

  async copyLink(): Promise<string> {
    await this.page.getByRole('button', { name: 'Copy link' }).click();
    const field = this.page.getByTestId('permalink');
    await expect(field).toHaveValue(/#./);
    return field.inputValue();
  }
}
