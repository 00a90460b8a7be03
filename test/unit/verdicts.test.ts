import { describe, expect, test } from 'vitest';
import { DAMAGES, LINE_DAMAGES } from '../tools/damage.ts';
import { analyzeText, diagnoseText } from '../tools/local-engine.ts';
import { MAILED_RETRY_ERRORS, makeProgressLines, SAMPLE_JOBS } from '../tools/sample-jobs.ts';

const verdictOf = async (input, options) => (await diagnoseText(input, options)).verdict;
const remarksOf = ({ remarks }) => remarks.map(({ rule }) => rule);
const adviceOf = ({ advice }) => advice.map(({ text, command = '' }) => `${text} ${command}`).join('\n');
const ABORT = 'application called MPI_Abort(MPI_COMM_WORLD, 1) - process 3\n';
const TIME_LIMIT =
  'slurmstepd: error: *** JOB 31 ON cn1 CANCELLED AT 2026-05-04T11:00:00 DUE TO TIME LIMIT ***\n';

describe.each(Object.entries(SAMPLE_JOBS))('%s', (_, { text, ...answer }) => {
  test('clean', async () => expect(await verdictOf(text)).toMatchObject(answer));

  test.each(Object.keys(DAMAGES))('%s', async (damage) => {
    const verdict = await verdictOf(DAMAGES[damage](text));
    expect(verdict).toMatchObject(answer);
    if (damage in LINE_DAMAGES)
      expect(verdict.evidence[0].line).toBe((await verdictOf(text)).evidence[0].line);
  });

  test('in the middle of a long log', async () => {
    const verdict = await verdictOf(makeProgressLines(9000) + text + makeProgressLines(9000));
    expect(verdict.cause).toBe(answer.cause);
    expect(verdict.evidence[0].line).toBe(9000 + (await verdictOf(text)).evidence[0].line);
  });
});

describe('what the threads of a mailing list need', () => {
  test('a cascade folds into one trace, and low CPU time is remarked', async () => {
    const { details, diagnosis } = await analyzeText(SAMPLE_JOBS.proxyCascade.text);
    expect(details.messages[0]).toMatchObject({ count: 9, hosts: { count: 9, folded: 'r1n[00-08]' } });
    expect(details.messages[0].lines).toHaveLength(4);
    expect(remarksOf(diagnosis.verdict)).toContain('general.low-cpu');
  });

  test('torn lines are put under their ranks as knock-on', async () => {
    const { chain } = await diagnoseText(SAMPLE_JOBS.tornPmi.text);
    expect(chain.find(({ role }) => role === 'knock-on').ranks.folded).toBe('7,12,30');
  });

  test('interleaved pieces give each link its own ends', async () => {
    const verdict = await verdictOf(MAILED_RETRY_ERRORS);
    expect(verdict.links).toEqual([
      ['a14', 'a20'],
      ['a11', 'a23'],
    ]);
    expect(adviceOf(verdict)).toContain('btl_mvapi_ib_timeout');
    expect(MAILED_RETRY_ERRORS.slice(...verdict.evidence[0].columns)).toMatch(/^\[0,1,9\].*to: a20 $/);
  });
});

describe('reasoning', () => {
  test.each([
    [
      'the unknown words before an abort',
      `mesh has a negative volume\n${ABORT}`,
      { cause: 'app.error', ranks: [3], evidence: [{ line: 1 }, { line: 2 }] },
    ],
    [
      'an errno with its call',
      `save: No space left on device\n${ABORT}`,
      { cause: 'storage.full', ranks: [3] },
    ],
    [
      'a fault that the job outlived',
      `save: No space left on device\n${makeProgressLines(200)}`,
      { cause: 'none' },
    ],
    [
      'knock-on errors alone',
      '[proxy:0:1@cn2] HYD_pmcd_pmip_control_cmd_cb (pmip_cb.c:878): assert (!closed) failed\n',
      { cause: 'unknown', hosts: [] },
    ],
    [
      'a crash before the time limit',
      `srun: error: cn4: task 9: Segmentation fault\n${TIME_LIMIT}`,
      { cause: 'app.crash', ranks: [9], hosts: ['cn4'] },
    ],
    [
      'a network error after the time limit',
      `${TIME_LIMIT}[cn2:5:0:5] ib_mlx5_log.c:171 Transport retry count exceeded on mlx5_0:1/IB\n`,
      { cause: 'limit.time' },
    ],
    [
      'ranks that all fail alike',
      'srun: error: cn1: tasks 0-3: Segmentation fault\nsrun: error: cn2: tasks 4-7: Segmentation fault\n',
      { cause: 'app.crash', ranks: [], hosts: [] },
    ],
    [
      'a rank named by its file',
      {
        'rsl.error.0000': 'step 1\n',
        'rsl.error.0001': 'step 1\n',
        'rsl.error.0002': 'forrtl: severe (174): SIGSEGV, segmentation fault occurred\n',
      },
      { cause: 'app.crash', ranks: [2] },
    ],
  ])('%s', async (_, input, answer) => expect(await verdictOf(input)).toMatchObject(answer));

  test('the odd signal among thousands is found, wherever it stands', async () => {
    const box = (rank) =>
      `=   RANK ${rank} PID ${9000 + rank} RUNNING AT cn${rank >> 6}\n=   KILLED BY SIGNAL: ${rank === 4000 ? '11 (Segmentation fault)' : '9 (Killed)'}\n`;
    const text = Array.from({ length: 8000 }, (_, rank) => box(rank)).join('');
    expect(await verdictOf(text)).toMatchObject({ cause: 'app.crash', ranks: [4000], hosts: ['cn62'] });
  });

  test('the silence before a kill is measured where there are time stamps', async () => {
    const [silence] = (await verdictOf(`2026-05-04 09:00:00 step 7\n${TIME_LIMIT}`)).remarks;
    expect(silence).toMatchObject({ rule: 'general.silence', values: { silence: '7200' } });
    expect(remarksOf(await verdictOf(`step 7\n${TIME_LIMIT}`))).toEqual(['general.slow-or-hung']);
  });

  test('a message that the good run printed too is discounted', async () => {
    const noise = 'cache: Read-only file system\n';
    const { templateIds } = await analyzeText(noise + makeProgressLines(100));
    expect((await verdictOf(noise + TIME_LIMIT)).cause).toBe('storage.io');
    expect((await verdictOf(noise + TIME_LIMIT, { baseline: templateIds })).cause).toBe('limit.time');
  });

  test('two runs in one file are remarked', async () => {
    const run = `Solver 2.1 starting\n${SAMPLE_JOBS.hydraKill.text}`;
    expect(remarksOf(await verdictOf(run))).not.toContain('general.several-runs');
    expect(remarksOf(await verdictOf(run + run))).toContain('general.several-runs');
  });

  test('aborts all through a long log blame nobody, though few of them are kept', async () => {
    const text = Array.from(
      { length: 12 },
      (_, rank) => makeProgressLines(4000) + ABORT.replace('3', rank + 40),
    ).join('');
    expect(await verdictOf(text + makeProgressLines(4000))).toMatchObject({ cause: 'app.error', ranks: [] });
  });

  test('backtraces merge from their outermost frame', async () => {
    const { details } = await analyzeText(SAMPLE_JOBS.segfault.text);
    expect(details.backtraces).toMatchObject([
      { frame: 'main (flow)', children: [{ frame: 'halo_swap (flow)' }] },
    ]);
  });
});
