/** Measures the command and the page on large logs. */
import { execFile } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { promisify } from 'node:util';
import { measurePageResources, timeChromium, timeFirefox, timeReadOnly } from './browser.ts';
import * as commands from './commands.ts';
import { flushWrites, GENERATOR_KINDS } from './inputs.ts';
import { formatMegabytes, formatRatio, formatShare, getGeometricMean, runRounds } from './results.ts';

const formatInteger = (value) => Math.round(value).toLocaleString('en');

/** Returns the median ratios for one log. A ratio is NaN if either side was not measured. */
async function measureLog({ rows, results, store, runCount }, { name, path, expected }) {
  const [hasCommand, hasPage] = [rows.has('command'), rows.has('page')];
  commands.warmPageCache(path);
  if (hasCommand) commands.assertCommandReport(path, expected);
  const getMedianOf = await runRounds(runCount, {
    grep: () => commands.timeGrep(path),
    command: hasCommand && (() => commands.timeCommand(path)),
    ripgrep: commands.RIPGREP && (() => commands.timeRipgrep(path)),
    page: hasPage && (async () => (await timeChromium([path], { expected })).final),
    read: hasPage && (() => timeReadOnly(path)),
    lnav:
      hasPage &&
      commands.LNAV &&
      GENERATOR_KINDS.includes(name) &&
      (() => commands.timeLnav(path, store.directory)),
    firefox: rows.has('firefox') && (() => timeFirefox(path)),
  });
  const addSpeed = (tool) => {
    const speed = getMedianOf((round) => expected.bytes / 1000 / round[tool]);
    results.setInputCell(name, `${tool}, MB/s`, speed, formatInteger);
  };
  const addRatio = (tool, peer, format = formatRatio) => {
    const ratio = getMedianOf((round) => round[peer] / round[tool]);
    results.setInputCell(name, `${tool} / ${peer}`, ratio, format);
    return ratio;
  };
  ['command', 'page', 'firefox'].forEach(addSpeed);
  return {
    commandGrep: addRatio('command', 'grep'),
    commandRipgrep: addRatio('command', 'ripgrep'),
    pageGrep: addRatio('page', 'grep'),
    pageRipgrep: addRatio('page', 'ripgrep'),
    pageLnav: addRatio('page', 'lnav'),
    pageRead: addRatio('page', 'read', formatShare),
  };
}

export async function measureLogs(context) {
  const { results, store } = context;
  const [generated, real] = [[], []];
  for (const log of await store.ensureLogs()) {
    await results.capture(log.name, async () => {
      const ratios = await measureLog(context, log);
      if (GENERATOR_KINDS.includes(log.name)) generated.push(ratios);
      if (log.isReal) real.push(ratios);
    });
  }
  const listRatios = (logs, name) => logs.map((ratios) => ratios[name]);
  for (const name of ['commandGrep', 'commandRipgrep', 'pageGrep', 'pageRead'])
    results.setTarget(name, getGeometricMean(listRatios(generated, name)));
  results.setTarget('pageLnav', Math.min(...listRatios(generated, 'pageLnav')));
  results.setTarget('commandReal', Math.min(...listRatios(real, 'commandGrep')));
  results.setTarget('pageReal', Math.min(...listRatios(real, 'pageRead')));
}

export async function measureCompressed({ results, store }) {
  const { path, expected } = await store.ensureFirstLog();
  const formats = [
    ['commandGzip', 'gzip', `${path}.gz`],
    ['commandZstd', commands.ZSTD, `${path}.zst`],
  ].filter(([, program]) => program);
  await Promise.all(
    formats.map(
      ([, program, output]) => existsSync(output) || promisify(execFile)(program, ['-3', '-k', path]),
    ),
  );
  flushWrites();
  for (const [target, program, compressedPath] of formats) {
    commands.assertCommandReport(compressedPath, expected);
    results.setTarget(
      target,
      commands.timePipedGrep(program, compressedPath) / commands.timeCommand(compressedPath),
    );
  }
}

export async function measureMemory({ results, store, hasTenfoldMemory }) {
  const peaks = [];
  for (const log of await store.ensureLogs()) {
    const page = (await measurePageResources([log.path])).megabytes;
    const command = (await commands.measureCommandMemory(log.path)).megabytes;
    results.setInputCell(log.name, 'command memory', command, formatMegabytes);
    results.setInputCell(log.name, 'page memory', page, formatMegabytes);
    peaks.push({ log, page, command });
  }
  results.setTarget('pageMemory', Math.max(...peaks.map(({ page }) => page)));
  results.setTarget('commandMemory', Math.max(...peaks.map(({ command }) => command)));
  if (!hasTenfoldMemory) return;
  const [{ log: worstLog }] = peaks.toSorted((a, b) => b.page + b.command - a.page - a.command);
  const path = store.writeRepeated(worstLog.path, 10);
  try {
    results.setTarget('pageMemoryTenfold', (await measurePageResources([path])).megabytes);
    results.setTarget('commandMemoryTenfold', (await commands.measureCommandMemory(path)).megabytes);
  } finally {
    rmSync(path);
  }
}
