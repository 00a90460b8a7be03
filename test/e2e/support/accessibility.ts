import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';

export async function checkAccessibility(page: Page, view: string) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const descriptions = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  expect.soft(descriptions, view).toEqual([]);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect.soft(overflow, `${view} overflows horizontally`).toBeLessThanOrEqual(0);
}

export const SCREENS = [
  { colorScheme: 'light', viewport: { width: 1024, height: 700 } },
  { colorScheme: 'dark', viewport: { width: 1024, height: 700 } },
  { colorScheme: 'light', viewport: { width: 360, height: 740 } },
] as const;
