// Builds the app for `npm ci`, `npm pack` and an install from a git URL.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join, sep } from 'node:path';

const { env } = process;

/**
 * Standard output is left to npm, as scripts read the archive's name from `npm pack`.
 * @param {string} command
 */
const runCommand = (command) => execSync(command, { stdio: ['ignore', 2, 2] });

/** npm clones a git dependency into its cache directory; a user's checkout is never there. */
function isTemporaryClone() {
  const cacheDirectory = env.npm_config_cache ?? '';
  return existsSync(cacheDirectory) && process.cwd().startsWith(realpathSync(cacheDirectory) + sep);
}

// To build from git, npm 11 runs `npm install` in a temporary clone, and lets that inherit `--global`. So the clone
// gets no dependencies, and a symbolic link to it replaces the directory that the built package is about to fill.
if (env.npm_config_global === 'true' && isTemporaryClone()) {
  const installPath = join(env.npm_config_global_prefix ?? '', 'lib/node_modules/firstfault');
  if (existsSync(installPath) && realpathSync(installPath) === process.cwd()) {
    unlinkSync(installPath);
    mkdirSync(installPath);
  }
}

if (!existsSync('node_modules/vite'))
  runCommand('npm ci --global=false --prefix . --include=dev --ignore-scripts');
runCommand('npm run -s build');
