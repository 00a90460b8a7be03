import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { formatExcludeOption, findSuspects } from '../../../src/batch/suspects.ts';
import { diagnoseJobs } from '../../../src/engine/batch-run.ts';
import { formatCsvCell, toCsv } from '../../../src/share/batch-csv.ts';
import { generateSteps, BATCH_LOGS } from '../../e2e/support/batch-logs.ts';
import { createLocalEngine, ruleRegistry, getSharedEngine } from '../../tools/local-engine.ts';

async function openJobs(files) {
  const inputFiles = Object.entries(files).map(([name, text]) => ({ name, blob: new Blob([text]) }));
  return (await getSharedEngine().groupJobs(inputFiles)).jobs;
}

async function runBatch(jobs, engine = getSharedEngine(), signal = new AbortController().signal) {
  const [results, failures] = [[], []];
  await diagnoseJobs(engine, jobs, {
    signal,
    onResult: (result) => results.push(result),
    onFailure: (failure) => failures.push(failure),
  });
  return { results, failures };
}

const diagnoseFiles = async (files) => runBatch(await openJobs(files));

test('a batch gives small, large and CR-terminated jobs the same diagnoses as analyzeJob', async () => {
  const jobs = await openJobs({
    ...BATCH_LOGS,
    'slurm-105.err': 'Killed\n',
    'slurm-107.err': 'step 1\rstep 2\rSegmentation fault\r',
    'slurm-106.err': generateSteps(1000).repeat(400),
  });
  const { results } = await runBatch(jobs);
  for (const job of jobs) {
    const { diagnosis } = await getSharedEngine().analyzeJob(job);
    expect(results.find(({ name }) => name === job.name).diagnosis).toEqual(diagnosis);
  }
});

test('a worker crash fails only that worker’s jobs and reports them by name', async () => {
  const engine = createLocalEngine();
  vi.spyOn(engine, 'analyzeJob').mockRejectedValue(new Error('Gone.'));
  const { results, failures } = await runBatch(
    await openJobs({ ...BATCH_LOGS, 'slurm-103.out': generateSteps(1000).repeat(400) }),
    engine,
  );
  expect(results).toHaveLength(9);
  expect(failures).toEqual([{ name: 'slurm-103.out', reason: 'Gone.' }]);
});

test('an abort does not report the remaining jobs as failures', async () => {
  expect(await runBatch(await openJobs(BATCH_LOGS), getSharedEngine(), AbortSignal.abort())).toEqual({
    results: [],
    failures: [],
  });
});

describe('suspects', () => {
  const createHostVerdict = (cause, ...hosts) => ({ cause, confidence: 'likely', hosts, links: [] });
  const createLinkVerdict = (from, to, cause = 'network.fabric') => ({
    ...createHostVerdict(cause, from, to),
    links: [[from, to]],
  });
  const getSuspectHosts = (...verdicts) =>
    findSuspects(verdicts, (verdict) => verdict).map(({ host }) => host);

  test('are recurring culprits, excluding the batch host and out-of-memory nodes', async () => {
    const suspects = findSuspects(
      (await diagnoseFiles(BATCH_LOGS)).results,
      ({ diagnosis }) => diagnosis.verdict,
    );
    expect(suspects.map(({ host, jobs }) => [host, jobs.map(({ id }) => id).sort()])).toEqual([
      ['cn017', ['102', '104', '107']],
      ['cn090', ['101', '108']],
    ]);
    expect(formatExcludeOption(suspects)).toBe("--exclude='cn[017,090]'");
  });

  test('a host common to all failed links is reported instead of its most frequent peer', () => {
    expect(
      getSuspectHosts(
        createLinkVerdict('a1', 'bad'),
        createLinkVerdict('a1', 'bad'),
        createLinkVerdict('bad', 'b2'),
      ),
    ).toEqual(['bad']);
  });

  test('two hosts that only fail together are both reported', () => {
    expect(getSuspectHosts(createLinkVerdict('a1', 'b2'), createLinkVerdict('b2', 'a1'))).toEqual([
      'a1',
      'b2',
    ]);
  });

  test('a host that only fails to connect to others is not reported', () => {
    expect(
      getSuspectHosts(
        createLinkVerdict('head', 'a1', 'network.tcp'),
        createLinkVerdict('head', 'b2', 'network.tcp'),
      ),
    ).toEqual([]);
  });

  test('short, qualified and uppercase names of one host are merged across causes', () => {
    expect(
      getSuspectHosts(
        createHostVerdict('gpu.fault', 'gpu7.example.org'),
        createHostVerdict('node.failure', 'GPU7'),
      ),
    ).toEqual(['gpu7']);
  });

  test.each([['10.0.0.1'], ['localhost'], ['$(reboot)'], ['-x'], Array.from('abcdefghi')])(
    '%s is never offered for exclusion',
    (...hosts) => {
      expect(
        getSuspectHosts(
          createHostVerdict('launch.remote', ...hosts),
          createHostVerdict('launch.remote', ...hosts),
        ),
      ).toEqual([]);
    },
  );
});

describe('CSV', () => {
  test('no cell starts a formula, with commas or semicolons between cells', async () => {
    const formulaText = fc.string({ unit: fc.constantFrom(...'=+-@＝;,"\t\r\n \u200ba1') });
    await fc.assert(
      fc.property(formulaText, (text) => {
        const cell = formatCsvCell(text);
        expect(cell).toMatch(/^"(?:[^"\r\n\t]|"")*"$/);
        for (const part of cell.split(';')) expect(part).not.toMatch(/^["\s]*[=+\-@＝]/);
      }),
      { seed: 8, numRuns: 1000 },
    );
  });

  test('has a redacted row per job', async () => {
    const missing =
      '/home/jdoe/run/solver: error while loading shared libraries: libmpi.so.40: cannot open shared object file\n';
    const { results } = await diagnoseFiles({
      '=1+1.o11': missing,
      'slurm-102.out': BATCH_LOGS['slurm-102.out'],
    });
    const csv = toCsv(results, ruleRegistry);
    expect(csv.trim().split('\r\n')).toHaveLength(3);
    expect(csv).toContain(`"'=1+1.o11","11","env.library"`);
    expect(csv).toMatch(/"slurm-102.out","102","node.failure",.*"cn017"/);
    expect(csv).not.toContain('jdoe');
  });
});
