/** `npm run bench`: see docs/performance.md. */
import { mkdirSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { measureComparison, measureJobs } from './batch.ts';
import {
  measureArchive,
  measureDirectories,
  measureDrop,
  measureFiles,
  measureSmall,
} from './fixed-costs.ts';
import { DEFAULT_KINDS, LogStore } from './inputs.ts';
import { measureInteractions } from './interactions.ts';
import { Results } from './results.ts';
import { measureCompressed, measureLogs, measureMemory } from './throughput.ts';

/** `command`, `page` and `firefox` share their rounds and their peers' times. */
const MEASUREMENTS = [
  [['command', 'page', 'firefox'], measureLogs],
  [['small'], measureSmall],
  [['compressed'], measureCompressed],
  [['drop'], measureDrop],
  [['files'], measureFiles],
  [['memory'], measureMemory],
  [['archive'], measureArchive],
  [['directories'], measureDirectories],
  [['jobs'], measureJobs],
  [['compare'], measureComparison],
  [['after'], measureInteractions],
];
const ROWS = MEASUREMENTS.flatMap(([names]) => names);

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    megabytes: { type: 'string', default: '1000' },
    runs: { type: 'string', default: '3' },
    rows: { type: 'string', default: ROWS.filter((row) => row !== 'firefox').join() },
    kinds: { type: 'string', default: DEFAULT_KINDS.join() },
    'tenfold-memory': { type: 'boolean', default: false },
    keep: { type: 'string' },
  },
});
const rows = new Set(options.rows.split(','));
for (const row of rows)
  if (!ROWS.includes(row)) throw new Error(`--rows: "${row}" is not one of ${ROWS.join(', ')}.`);
for (const name of ['megabytes', 'runs'])
  if (!(Number(options[name]) > 0))
    throw new Error(`--${name}: "${options[name]}" is not a positive number.`);

const directory = options.keep ?? mkdtempSync(join(tmpdir(), 'firstfault-bench-'));
mkdirSync(directory, { recursive: true });
if (!options.keep) process.on('exit', () => rmSync(directory, { recursive: true }));
process.on('SIGINT', () => process.exit(130));

const isDirectory = (path) => statSync(path).isDirectory();
const store = new LogStore(directory, Number(options.megabytes), {
  kinds: options.kinds.split(',').filter(Boolean),
  realPaths: positionals.filter((path) => !isDirectory(path)),
});
store.assertFreeSpace(options['tenfold-memory'] ? 10 : 0);

const initialLoad = loadavg()[0];
const results = new Results();
const context = {
  rows,
  results,
  store,
  runCount: Number(options.runs),
  realDirectories: positionals.filter(isDirectory),
  hasTenfoldMemory: options['tenfold-memory'],
};
for (const [names, measure] of MEASUREMENTS) {
  const label = names.filter((name) => rows.has(name)).join();
  if (label) await results.capture(label, () => measure(context));
}

console.log(
  `${availableParallelism()} cores of ${cpus()[0].model.trim()}, Node.js ${process.versions.node}; ` +
    `logs of ${options.megabytes} MB; median of ${options.runs}; load average at the start ${initialLoad.toFixed(1)}; ` +
    `${Math.round(process.uptime())} s in all.\n`,
);
console.log(results.formatMarkdown());
if (results.failures.length > 0) process.exitCode = 1;
