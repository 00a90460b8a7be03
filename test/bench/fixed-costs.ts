/** Measures the costs that do not depend on the size of a log: those of each start and of each file. */
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { measurePageResources, timeChromium, timePageLoad } from './browser.ts';
import * as commands from './commands.ts';
import { formatMegabytes, formatMilliseconds, formatRatio, formatSeconds, runRounds } from './results.ts';

const SMALL_LOG_MEGABYTES = 0.1;
const RANK_FILE_COUNT = 10_000;
const ARCHIVE_MEMBER_COUNT = 99_999;

const timePage = async (paths, options) => (await timeChromium(paths, options)).final;

export async function measureSmall({ results, store, runCount }) {
  const { path, expected } = await store.ensureFirstLog(SMALL_LOG_MEGABYTES);
  commands.assertCommandReport(path, expected);
  const getMedianOf = await runRounds(3 * runCount, { command: () => commands.timeCommand(path) });
  results.setTarget(
    'commandSmall',
    getMedianOf(({ command }) => command),
  );
}

export async function measureDrop({ results, store, runCount }) {
  const { path, expected } = await store.ensureFirstLog(SMALL_LOG_MEGABYTES);
  const getMedianOf = await runRounds(runCount, {
    early: () => timePage([path], { expected, isImmediate: true }),
    late: () => timePage([path], { expected }),
    load: timePageLoad,
  });
  results.setTarget(
    'drop',
    getMedianOf(({ early, late }) => early - late),
  );
  results.addRow('a 100 KB log in the page', formatMilliseconds(getMedianOf(({ late }) => late)));
  results.addRow(
    'opening the page, until its workers answer',
    formatMilliseconds(getMedianOf(({ load }) => load)),
  );
}

export async function measureFiles({ results, store }) {
  const { rankDirectory, rankPaths, combinedPath } = store.writeRankFiles(RANK_FILE_COUNT);
  results.setTarget('files', (await timePage(rankPaths)) - (await timePage([combinedPath])));
  results.addRow(
    '10,000 small files in the command, more than one of their size',
    formatSeconds(commands.timeCommand(rankDirectory) - commands.timeCommand(combinedPath)),
  );
}

export async function measureArchive({ results, store }) {
  const path = await store.writeArchive(ARCHIVE_MEMBER_COUNT);
  const page = await measurePageResources([path]);
  assert.equal(page.cause, 'memory.host');
  results.addRow(
    'a tar.gz of 99,999 members in the page',
    `${formatSeconds(page.ms)}; ${formatSeconds(page.cpuMs)} of CPU; ${formatMegabytes(page.megabytes)}`,
  );
  const command = await commands.measureCommandMemory(path);
  results.addRow(
    'a tar.gz of 99,999 members in the command',
    `${formatSeconds(command.ms)}; ${formatMegabytes(command.megabytes)}`,
  );
}

export async function measureDirectories({ results, realDirectories }) {
  for (const path of realDirectories) {
    const entries = readdirSync(path, { recursive: true, withFileTypes: true });
    const label = `directory ${basename(path)} (${entries.filter((entry) => entry.isFile()).length} files)`;
    // The first pass fills the page cache.
    commands.timeGrep(path);
    const grepMs = commands.timeGrep(path);
    const formatResult = (ms) => `${formatSeconds(ms)}; ${formatRatio(grepMs / ms)} \`grep -r\``;
    results.addRow(`${label} in the page`, formatResult(await timePage(path)));
    results.addRow(`${label} in the command`, formatResult(commands.timeCommand(path)));
  }
}
