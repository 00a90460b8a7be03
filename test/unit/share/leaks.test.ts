/** Plants identities in logs, diagnoses them, and searches every export. */
import { readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { renderReport } from '../../../src/report/render.ts';
import { parseJobBody } from '../../../src/sessions/job-body.ts';
import { toCsv } from '../../../src/share/batch-csv.ts';
import { redactPayload } from '../../../src/share/payload.ts';
import { toReportFile } from '../../../src/share/report-file.ts';
import { analyzeText, ruleRegistry } from '../../tools/local-engine.ts';
import { exportAll, FAILURE, findLeaks } from './exports.ts';
import { LEAK_FORMS } from './leak-forms.ts';
import { SITE_LEAK_FORMS } from './leak-forms-sites.ts';

const FIXTURES = new URL('../../fixtures/leaks/', import.meta.url);

const fillForm = (form: string, identity: Record<string, string>): string =>
  form.replace(/\{([a-z]+)\}/g, (_, key: string) => identity[key]!);

/** The lines of `form` become the context of the evidence, even if no rule would quote them. */
async function exportForm(form: string, identity: Record<string, string>): Promise<string> {
  const text = fillForm(form, identity);
  const analysis = await analyzeText(`${text}\n${FAILURE}`);
  analysis.diagnosis.verdict.evidence.push({
    file: 'job.log',
    line: 9,
    text: 'failed',
    before: text.split('\n'),
  });
  return exportAll(analysis);
}

test.each(readdirSync(FIXTURES))('nothing private leaves from %s', async (name) => {
  const readFixture = (file: string) => readFileSync(new URL(`${name}/${file}`, FIXTURES), 'utf8');
  const analysis = await analyzeText(readFixture('job.log'));
  expect(findLeaks(exportAll(analysis), JSON.parse(readFixture('case.json')).must_not_leave)).toEqual([]);
});

describe('a planted identity', () => {
  const IDENTITIES = [
    { login: 'tnovak', account: 'bio_7731', secret: 'purplemonkeydish', site: 'zelkova', surname: 'Okafor' },
    { login: 'kw4821', account: '2031-88', secret: 'Xk7!fw29Lq', site: 'uni-tarvo', surname: 'Lindqvist' },
  ];

  test.each([...LEAK_FORMS, ...SITE_LEAK_FORMS])('does not leave in %s', async (form) => {
    for (const identity of IDENTITIES) {
      // Digits alone are an account only where the text says so.
      const account = /\/\{account\}|SITE_BANK|centre|team=|^4711[ |]/.test(form)
        ? 'ga-tx4417'
        : identity.account;
      const values = { ...identity, account };
      expect(findLeaks(await exportForm(form, values), Object.values(values))).toEqual([]);
    }
  });

  test('does not leave from a generated log', async () => {
    const identityArbitrary = fc.record({
      login: fc.stringMatching(/^[qxz][a-z]{2}[qjz][a-z]{1,4}\d{0,3}$/),
      account: fc.stringMatching(/^\d?[qxz][a-z]q[_-]?\d{2,4}$/),
      secret: fc.stringMatching(/^[qxzQXZ][A-Za-z]{7,14}\d{0,2}$/),
      site: fc.stringMatching(/^[qxz][a-z]{2}[qjz][a-z]{2,6}$/),
      surname: fc.stringMatching(/^[QXZ][a-z]{2}[qjz][a-z]{2,6}$/),
    });
    const formsArbitrary = fc.array(fc.constantFrom(...LEAK_FORMS), { minLength: 1, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(formsArbitrary, identityArbitrary, async (forms, identity) => {
        expect(findLeaks(await exportForm(forms.join('\n'), identity), Object.values(identity))).toEqual([]);
      }),
      { numRuns: 150 },
    );
  });
});

describe('a name that is identified far from the evidence', () => {
  const createLines = (prefix: string): string =>
    Array.from(
      { length: 30_000 },
      (_, step) => `${prefix} step ${step} residual 0.5 of the pressure equation\n`,
    ).join('');
  const log = `${createLines('first')}USER=tnovak\n${createLines('second')}tnovak has no seat\n${FAILURE}`;

  test('is redacted, also after a session is restored, and what was learnt is not exported', async () => {
    const { diagnosis } = await analyzeText(`DB_PASSWORD=purplemonkeydish\n${log}`, { verdictOnly: true });
    const exported = exportAll(parseJobBody(structuredClone({ diagnosis })));
    expect(exported).toContain('<user> has no seat');
    expect(findLeaks(exported, ['tnovak', 'purplemonkeydish', 'learntValues'])).toEqual([]);
    expect(renderReport(diagnosis, ruleRegistry)).not.toHaveProperty('learntValues');
  });
});

test('a directory of input files does not leave', async () => {
  const analysis = await analyzeText({ 'tnovak/job.log': FAILURE });
  expect(findLeaks(exportAll(analysis, 'tnovak'), ['tnovak'])).toEqual([]);
});

test.each([
  ["FileNotFoundError: [Errno 2] No such file or directory: 'model.pt'", 'model.pt'],
  ["FileNotFoundError: [Errno 2] No such file or directory: 'benzene.com'", 'benzene.com'],
  ["ModuleNotFoundError: No module named 'ase.io'", 'ase.io'],
  ['slurmstepd: error: execve(): /scratch/tnovak/build/hydrox: No such file or directory', 'hydrox'],
])('the headline of %s keeps its subject', async (line, subject) => {
  const { data } = redactPayload(
    await analyzeText(`${line}\nsrun: error: cn017: task 5: Exited with exit code 1\n`),
  );
  expect(toReportFile(data, ruleRegistry).verdict.title).toContain(subject);
});

test('the CSV keeps the time of a job', async () => {
  const { diagnosis } = await analyzeText(FAILURE);
  const time = Date.UTC(2026, 2, 3);
  const times = { first: time, last: time };
  expect(toCsv([{ name: 'job.log', diagnosis, times }], ruleRegistry)).toContain('2026-03-03');
});
