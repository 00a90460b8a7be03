import { test as base } from '@playwright/test';
import { serveDirectory } from '../../../src/cli/static-server.ts';
import { DIST } from './dist.ts';

export { expect } from '@playwright/test';

/** Fixture that serves the built app, without starting a browser. */
export const test = base.extend<object, { servedUrl: string }>({
  servedUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's dependencies from this pattern
    async ({}, use) => {
      // A sub-path, so that every test shows that the app does not assume the root.
      const server = await serveDirectory(DIST, { base: '/tools/firstfault/' });
      await use(server.url);
      server.close();
    },
    { scope: 'worker' },
  ],
});
