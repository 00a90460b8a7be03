import { spawn, type ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { findProgram } from '../e2e/support/programs.ts';

// Playwright drives only its own build of Firefox, so a stock one is driven through geckodriver:
// https://www.w3.org/TR/webdriver2/

const ELEMENT_KEY = 'element-6066-11e4-a52e-4f735466cecf';
const TIMEOUT_MS = 90_000;
export const ENTER = '\uE007';
export const ESCAPE = '\uE00C';

/** A name for the loopback interface that Firefox does not treat as a secure context. */
export const INSECURE_HOST = 'login1.test';

const PREFERENCES = {
  'network.dns.localDomains': INSECURE_HOST,
  'network.proxy.type': 0,
  // As on a login node, which has no graphics card.
  'webgl.disabled': true,
  // Enabled by default for users, but geckodriver disables it.
  'security.fileuri.strict_origin_policy': true,
};

/** The paths of Firefox and its driver, from FIRSTFAULT_FIREFOX and FIRSTFAULT_GECKODRIVER or PATH. */
export function findFirefox(): { firefox: string; geckodriver: string } | undefined {
  const firefox = findProgram('FIRSTFAULT_FIREFOX', ['firefox-esr', 'firefox']);
  const geckodriver = findProgram('FIRSTFAULT_GECKODRIVER', ['geckodriver']);
  return firefox && geckodriver ? { firefox, geckodriver } : undefined;
}

async function sendCommand<T>(method: string, url: string, body?: object): Promise<T> {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`Firefox: ${value.error}: ${value.message}`);
  return value;
}

function waitForDriverUrl(driver: ChildProcess & { stdout: NodeJS.ReadableStream }): Promise<string> {
  return new Promise((resolve, reject) => {
    driver
      .on('error', reject)
      .on('exit', (code) => reject(new Error(`geckodriver exited with code ${code}.`)));
    createInterface(driver.stdout).on('line', (line) => {
      const address = /Listening on (\S+)/.exec(line)?.[1];
      if (address) resolve(`http://${address}`);
    });
  });
}

/** A headless Firefox with a new profile. Selectors are CSS, or XPath if they start with "/"; each waits for its element. */
export class Firefox {
  readonly version: string;
  private readonly driver: ChildProcess;
  private readonly sessionUrl: string;

  private constructor(driver: ChildProcess, sessionUrl: string, version: string) {
    this.driver = driver;
    this.sessionUrl = sessionUrl;
    this.version = version;
  }

  static async launch(): Promise<Firefox> {
    const programs = findFirefox();
    if (!programs) {
      throw new Error(
        'Put firefox and geckodriver on PATH, or set FIRSTFAULT_FIREFOX and FIRSTFAULT_GECKODRIVER.',
      );
    }
    const driver = spawn(programs.geckodriver, ['--port', '0'], { stdio: ['ignore', 'pipe', 'ignore'] });
    try {
      const address = await waitForDriverUrl(driver);
      const alwaysMatch = {
        timeouts: { implicit: TIMEOUT_MS, script: TIMEOUT_MS },
        'moz:firefoxOptions': { binary: programs.firefox, args: ['-headless'], prefs: PREFERENCES },
      };
      type Session = { sessionId: string; capabilities: { browserVersion: string } };
      const session = await sendCommand<Session>('POST', `${address}/session`, {
        capabilities: { alwaysMatch },
      });
      return new Firefox(
        driver,
        `${address}/session/${session.sessionId}`,
        session.capabilities.browserVersion,
      );
    } catch (error) {
      driver.kill();
      throw error;
    }
  }

  /** Loads `url` via about:blank, since a fragment-only navigation would not reload the page. */
  async open(url: string): Promise<void> {
    await sendCommand('POST', `${this.sessionUrl}/url`, { url: 'about:blank' });
    await sendCommand('POST', `${this.sessionUrl}/url`, { url });
  }

  async reload(): Promise<void> {
    await sendCommand('POST', `${this.sessionUrl}/refresh`, {});
  }

  /** Returns the element's WebDriver URL. */
  async waitForElement(selector: string): Promise<string> {
    const query = { using: selector.startsWith('/') ? 'xpath' : 'css selector', value: selector };
    const element = await sendCommand<Record<string, string>>('POST', `${this.sessionUrl}/element`, query);
    return `${this.sessionUrl}/element/${element[ELEMENT_KEY]}`;
  }

  async click(selector: string): Promise<void> {
    await sendCommand('POST', `${await this.waitForElement(selector)}/click`, {});
  }

  async type(selector: string, text: string): Promise<void> {
    await sendCommand('POST', `${await this.waitForElement(selector)}/value`, { text });
  }

  async getProperty(selector: string, name: string): Promise<string> {
    return sendCommand('GET', `${await this.waitForElement(selector)}/property/${name}`);
  }

  /** Runs `script` as a function body in the page and returns its awaited result. */
  async evaluate<T>(script: string, ...args: unknown[]): Promise<T> {
    return sendCommand('POST', `${this.sessionUrl}/execute/sync`, { script, args });
  }

  async dropFiles(absolutePaths: string[]): Promise<void> {
    await this.type('input[type="file"]', absolutePaths.join('\n'));
  }

  /** Waits for the final verdict and returns its cause. */
  async waitForFinalCause(): Promise<string> {
    const verdict = await this.waitForElement('[data-testid="verdict"][data-final="true"]');
    return sendCommand('GET', `${verdict}/attribute/data-cause`);
  }

  async close(): Promise<void> {
    await sendCommand('DELETE', this.sessionUrl).finally(() => this.driver.kill());
  }
}
