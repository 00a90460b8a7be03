import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { finalizeHtml } from '../../tooling/finalize-html.ts';
import { expect, test } from './support/fixtures.ts';

test.describe('an unsupported browser gets an error message', { tag: '@file' }, () => {
  const missingFeatures = {
    'too old': () => Reflect.deleteProperty(Array.prototype, 'toSorted'),
    'WebAssembly, which is switched off': () => Reflect.deleteProperty(window, 'WebAssembly'),
    SIMD: () => (WebAssembly.validate = () => false),
  };
  for (const [expectedMessage, removeFeature] of Object.entries(missingFeatures)) {
    test(expectedMessage, async ({ app, page, problems }) => {
      await page.addInitScript(removeFeature);
      await app.open();
      await expect(page.getByRole('alert')).toContainText(expectedMessage);
      await expect(page.locator('input')).toHaveCount(0);
      // The app's script may throw because of the missing feature.
      problems.length = 0;
    });
  }

  test("when it cannot parse the app's script", async ({ page, problems }, info) => {
    const file = info.outputPath('index.html');
    writeFileSync(
      file,
      finalizeHtml('<meta charset="utf-8"><script type="module">syntax of the future</script>'),
    );
    await page.goto(pathToFileURL(file).href);
    await expect(page.getByRole('alert')).toContainText('Firefox 115, Chrome 111');
    expect(problems.splice(0)).toEqual([expect.stringContaining('uncaught')]);
  });

  test.describe(() => {
    test.use({ javaScriptEnabled: false });

    test('without JavaScript', async ({ app }) => {
      const notice = app.page.locator('noscript p');
      await expect(notice).toBeVisible();
      expect(await notice.textContent()).toContain('needs JavaScript');
    });
  });
});
