import { checkAccessibility, SCREENS } from './support/accessibility.ts';
import { expect, test } from './support/fixtures.ts';

for (const screen of SCREENS) {
  test.describe(`${screen.colorScheme}, ${screen.viewport.width} px`, { tag: '@file' }, () => {
    test.use(screen);

    test('the start page, a dialog, an input error and the catalogue pass axe', async ({ app, page }) => {
      await checkAccessibility(page, 'start');
      await page.getByRole('button', { name: 'Paste text' }).click();
      await checkAccessibility(page, 'paste');
      await page.keyboard.press('Escape');
      await app.dropText('');
      await expect(page.getByRole('alert')).toBeVisible();
      await checkAccessibility(page, 'input error');
      await page.getByRole('button', { name: 'Rules' }).click();
      await page.locator('summary').first().click();
      await checkAccessibility(page, 'catalogue');
    });

    for (const example of [
      'The odd backtrace',
      'A failed InfiniBand path',
      'A solver that diverged',
      'A hang until the time limit',
      'Alarming but healthy',
    ]) {
      test(`every tab of "${example}" passes axe`, async ({ app, page }) => {
        await page.getByRole('button', { name: example }).click();
        await app.waitForFinalVerdict();
        for (const tab of await page.getByRole('tab').all()) {
          await tab.click();
          await checkAccessibility(page, await tab.innerText());
        }
      });
    }
  });
}
