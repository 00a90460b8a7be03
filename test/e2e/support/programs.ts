import { chromium } from '@playwright/test';
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Returns the executable named by the environment variable `variableName`, or else the first of `names` on PATH. */
export function findProgram(variableName: string, names: string[]): string | undefined {
  const configured = process.env[variableName];
  const directories = (process.env.PATH ?? '').split(delimiter);
  const listPathCandidates = (name: string) => directories.map((directory) => join(directory, name));
  const executable = (
    configured ? [configured, ...listPathCandidates(configured)] : names.flatMap(listPathCandidates)
  ).find(existsSync);
  if (configured && !executable)
    throw new Error(`${variableName} names ${configured}, which does not exist.`);
  return executable;
}

function findChromium(): string | undefined {
  const names = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
  return findProgram('FIRSTFAULT_CHROMIUM', names) ?? [chromium.executablePath()].find(existsSync);
}

function listInstallCommands(): string[] {
  const viaPlaywright = 'npx playwright install chromium --no-shell';
  const canUseApt = process.getuid?.() === 0 && existsSync('/usr/bin/apt-get');
  const viaApt = 'apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium';
  return canUseApt ? [viaApt, viaPlaywright] : [viaPlaywright];
}

/** Returns the path of Chromium, from FIRSTFAULT_CHROMIUM or PATH. Installs it if it is missing. */
export function ensureChromium(): string {
  let executable = findChromium();
  for (const command of listInstallCommands()) {
    if (executable) break;
    console.error(`No Chromium found. Running: ${command}`);
    spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] });
    executable = findChromium();
  }
  if (executable) return executable;
  throw new Error(
    'The browser tests need Chromium, and it could not be installed. Install it (Debian: sudo apt-get install chromium), ' +
      'or name a Chromium or Chrome: FIRSTFAULT_CHROMIUM=/path/to/chrome npm test',
  );
}
