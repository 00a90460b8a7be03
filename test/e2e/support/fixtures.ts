import { App } from './app.ts';
import { DIST_FILE_URL } from './dist.ts';
import { test as base, expect } from './served.ts';

export { App, expect };

export interface Options {
  openedFrom: 'server' | 'file';
}

interface Fixtures {
  /** The built app, open on its start page. */
  app: App;
  /**
   * Uncaught errors, Content-Security-Policy violations and cross-origin requests, from every tab.
   * The test fails if any remain at its end; a test that expects some removes them.
   */
  problems: string[];
}

function isSameOrigin(request: URL, pageUrl: string): boolean {
  return !/^(http|ws)s?:$/.test(request.protocol) || request.origin === new URL(pageUrl).origin;
}

export const test = base.extend<Options & Fixtures>({
  openedFrom: ['server', { option: true }],

  problems: [
    async ({ context }, use) => {
      const problems: string[] = [];
      context.on('weberror', (error) => problems.push(`uncaught: ${error.error().message}`));
      context.on('console', (message) => {
        if (/Content.Security.Policy/i.test(message.text())) problems.push(`policy: ${message.text()}`);
      });
      context.on('request', (request) => {
        if (request.isNavigationRequest()) return;
        const sender = request.serviceWorker()?.url() ?? request.frame().url();
        if (!isSameOrigin(new URL(request.url()), sender)) problems.push(`request: ${request.url()}`);
      });
      await use(problems);
      expect(problems).toEqual([]);
    },
    { auto: true },
  ],

  app: async ({ page, openedFrom, servedUrl }, use) => {
    const app = new App(page, openedFrom === 'file' ? DIST_FILE_URL : servedUrl);
    await app.open();
    await use(app);
  },
});
