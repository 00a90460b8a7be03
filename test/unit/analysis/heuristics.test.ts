/** Each heuristic has logs whose verdict is right with it and wrong without it. */
import { describe, expect, test } from 'vitest';
import { CAUSE_HEURISTICS } from '../../../src/analysis/cause/ranking.ts';
import { ENDING_DETECTORS } from '../../../src/analysis/outcome/ending.ts';
import { RECOVERY_HEURISTICS } from '../../../src/analysis/outcome/recovery/heuristics.ts';
import { analyzeText, diagnoseText } from '../../tools/local-engine.ts';

const makeSteps = (count, from = 1) =>
  Array.from(
    { length: count },
    (_, index) => `step ${from + index} residual ${(1 / (from + index)).toFixed(5)}\n`,
  ).join('');
const makeTraceback = (exception) =>
  `Traceback (most recent call last):\n  File "tool.py", line 3, in <module>\n    run()\n${exception}\n`;

const SUCCESS = 'Simulation completed successfully\n';
const SEGFAULT = 'srun: error: cn4: task 9: Segmentation fault\n';
const KILL = 'srun: error: cn4: task 9: Killed\n';
const EXIT = 'srun: error: cn4: task 9: Exited with exit code 1\n';
const ABORT = 'application called MPI_Abort(MPI_COMM_WORLD, 1) - process 9\n';
const TIME_LIMIT =
  'slurmstepd: error: *** JOB 31 ON cn1 CANCELLED AT 2026-05-04T11:00:00 DUE TO TIME LIMIT ***\n';
const CANCELLATION = 'slurmstepd: error: *** JOB 31 ON cn1 CANCELLED AT 2026-05-04T11:00:00 ***\n';
const REQUEUE = TIME_LIMIT.replace('TIME LIMIT', 'PREEMPTION');
const RETRY_ERROR = '[cn2:5:0:5] ib_mlx5_log.c:171 Transport retry count exceeded on mlx5_0:1/IB\n';
const LOST_PROXY = '[proxy:0:1@cn2] HYD_pmcd_pmip_control_cmd_cb (pmip_cb.c:878): assert (!closed) failed\n';
const READ_ONLY = 'cache: Read-only file system\n';

const CASES = {
  excludeUncheckedRecords: [
    [
      {
        'job.log': SEGFAULT,
        'dmesg.txt': '[8812.443120] EDAC MC1: 1 UE memory read error on DIMM#0\n[8812.5] eth0: link up\n',
      },
      { cause: 'app.crash', ranks: [9] },
    ],
  ],
  noteGoodRunMessages: [[READ_ONLY + TIME_LIMIT, { cause: 'limit.time' }, READ_ONLY + makeSteps(100)]],
  noteEarlierRuns: [
    [REQUEUE + makeSteps(100) + SUCCESS, { outcome: 'succeeded' }],
    [REQUEUE + makeSteps(100) + SEGFAULT, { cause: 'app.crash', ranks: [9] }],
    [{ 'slurm-48.out': TIME_LIMIT + makeSteps(100) + SEGFAULT }, { cause: 'app.crash' }],
  ],
  noteKnownNoise: [
    [
      'Exception ignored in: <function Loader.__del__ at 0x7f>\n  File "a.py", line 1, in __del__\nTypeError: no handle\n',
      { cause: 'none' },
    ],
  ],
  noteQuotedText: [
    [
      `answer: "my solver dies with Segmentation fault (core dumped) today"\n${makeSteps(30)}`,
      { cause: 'none' },
    ],
  ],
  noteRequestedShutdown: [
    ['server: shutdown requested\nRuntimeError: the event loop is closed\n', { cause: 'none' }],
  ],
  noteFailedSetupCommand: [
    [makeTraceback("KeyError: 'VERSION'") + makeSteps(30) + SUCCESS, { outcome: 'succeeded' }],
  ],
  noteHandledFaults: [
    [
      `CUDA out of memory. Tried to allocate 2.00 GiB; reducing the batch\n${makeSteps(5)}${SUCCESS}`,
      { outcome: 'succeeded' },
    ],
    [
      `CUDA out of memory. Tried to allocate 2.00 GiB; reducing the batch\n${makeSteps(20)}${TIME_LIMIT}`,
      { cause: 'limit.time' },
    ],
  ],
  noteExitNoise: [
    [`${makeSteps(5)}${SUCCESS}job.sh: line 9: 411 Terminated ./server\n`, { outcome: 'succeeded' }],
  ],
  noteStartUpErrors: [
    [`job.sh: line 3: cmake: command not found\n${KILL}`, { cause: 'memory.host', ranks: [9] }],
    ['/home/ada/.bashrc: line 3: fortune: command not found\n', { cause: 'none' }],
    [
      { 'job.err': "ERROR: Unable to locate a modulefile for 'gcc/9'\n", 'job.out': makeSteps(30) },
      { cause: 'none' },
    ],
  ],
  noteSurvivedErrors: [
    [READ_ONLY + makeSteps(100), { cause: 'none' }],
    [
      `${makeSteps(5)}Simulation complete.\nslurmstepd: error: plugin_fini: lock is held\n`,
      { cause: 'none' },
    ],
    [READ_ONLY + makeSteps(20) + SEGFAULT, { cause: 'app.crash' }],
    [{ 'job.err': READ_ONLY, 'job.out': makeSteps(5) + SUCCESS }, { outcome: 'succeeded' }],
  ],
  demoteLaterCommands: [
    [LOST_PROXY + makeTraceback('IndexError: list index out of range'), { cause: 'unknown' }],
    [`${EXIT}job.sh: line 9: gnuplot: command not found\n`, { cause: 'app.error', ranks: [9] }],
    [
      { 'job.err': makeTraceback('FileNotFoundError: result.dat not found.'), 'job.out': SEGFAULT },
      { cause: 'app.crash', ranks: [9] },
    ],
  ],
  demoteExplained: [
    [
      `Received 15 death signal, shutting down workers\n${makeTraceback('SignalException: Process 44 got signal: 15')}`,
      { cause: 'cancelled' },
    ],
  ],
  demoteTeardown: [
    [TIME_LIMIT + makeTraceback('RuntimeError: interrupted'), { cause: 'limit.time' }],
    [
      `${CANCELLATION}=   RANK 3 PID 77 RUNNING AT cn2\n=   KILLED BY SIGNAL: 9 (Killed)\n`,
      { cause: 'cancelled', hosts: [] },
    ],
  ],
  demoteVictims: [
    [`${SEGFAULT}a\nb\n${RETRY_ERROR}`, { cause: 'app.crash', ranks: [9] }],
    [
      {
        'rank.0.log': `2026-05-04 09:05:00 ${RETRY_ERROR}`,
        'rank.1.log': '2026-05-04 09:00:00 forrtl: severe (174): SIGSEGV, segmentation fault occurred\n',
      },
      { cause: 'app.crash', ranks: [1] },
    ],
  ],
  demoteLaterSteps: [
    [
      `${SEGFAULT}${makeSteps(20)}CUDA error: an illegal memory access was encountered\n${EXIT}`,
      { cause: 'app.crash', confidence: 'likely' },
    ],
  ],
  demoteCrashAfterAbort: [[ABORT + SEGFAULT, { cause: 'app.error', ranks: [9] }]],
  demoteEndAfterFailure: [[ABORT + TIME_LIMIT, { cause: 'app.error', ranks: [9] }]],
  demoteLateErrors: [[`${LOST_PROXY}[cn3:71] halo: ERROR: no answer\n`, { cause: 'unknown' }]],
  findMissingEnd: [[`LAMMPS (2 Aug 2023)\n${makeSteps(9)}`, { outcome: 'incomplete', cause: 'unknown' }]],
  findSuccess: [[makeSteps(9) + SUCCESS, { outcome: 'succeeded', confidence: 'certain' }]],
  findScriptEnd: [
    [`${makeSteps(9)}Total execution time: 93.4 s\n`, { outcome: 'succeeded', confidence: 'likely' }],
  ],
  findTrailingBacktrace: [
    ['#0  0x4011a2 in relax\n#1  0x4013f0 in main\n', { outcome: 'failed', cause: 'unknown' }],
  ],
  findTrailingError: [
    [`${makeSteps(9)}the mesh cannot be split\n`, { outcome: 'failed', cause: 'app.error' }],
  ],
  findCutOutput: [[makeSteps(400).slice(0, 8192), { outcome: 'incomplete' }]],
  findClosingWords: [[`${makeSteps(9)}solve took 4.1 s\n`, { outcome: 'succeeded', confidence: 'possible' }]],
  findOnlyWarnings: [
    ['bash: no job control in this shell\n', { outcome: 'undetermined', rule: 'general.only-warnings' }],
  ],
};

const LISTS = [RECOVERY_HEURISTICS, CAUSE_HEURISTICS, ENDING_DETECTORS];

async function getVerdict(input, goodRun) {
  const baseline = goodRun && (await analyzeText(goodRun)).templateIds;
  return (await diagnoseText(input, { baseline })).verdict;
}

test('every heuristic has a case', () => {
  expect(Object.keys(CASES).sort()).toEqual(
    LISTS.flat()
      .map(({ name }) => name)
      .sort(),
  );
});

describe.each(
  LISTS.flatMap((list) => list.map((heuristic, index) => ({ name: heuristic.name, list, index }))),
)('$name', ({ name, list, index }) => {
  test.each(CASES[name].map((testCase, number) => [number, ...testCase]))(
    'case %i',
    async (_, input, expected, goodRun) => {
      expect(await getVerdict(input, goodRun)).toMatchObject(expected);
      const removed = list.splice(index, 1);
      try {
        expect(await getVerdict(input, goodRun)).not.toMatchObject(expected);
      } finally {
        list.splice(index, 0, ...removed);
      }
    },
  );
});

test('the reasoning lists the steps, and why each candidate won or lost', async () => {
  const { reasoning } = await diagnoseText(
    `job.sh: line 3: cmake: command not found\n${SEGFAULT}${makeTraceback('FileNotFoundError: result.dat not found.')}`,
  );
  expect(reasoning.steps.map(({ kind, outcome }) => `${kind} ${outcome}`)).toEqual([
    'start-up succeeded',
    'launch failed',
    'command failed',
  ]);
  expect(reasoning.candidates.slice(0, 3)).toMatchObject([
    { rule: 'general.segv', effect: 'cause', reason: 'strongest' },
    { rule: 'python.missing-file', effect: 'consequence', reason: 'later-command' },
    { rule: 'shell.command-not-found', effect: 'note', reason: 'start-up' },
  ]);
});

describe('silence before a kill', () => {
  const getRemark = async (input) => (await getVerdict(input)).remarks[0];

  test('is not invented by a zone offset', async () => {
    expect((await getRemark(`2026-05-04T10:59:58+02:00 step 7\n${TIME_LIMIT}`)).rule).not.toBe(
      'general.silence',
    );
  });

  test('is measured from the latest file, whatever the names', async () => {
    const files = {
      'a.out': '2026-05-04 10:59:50 step 7\n',
      'b.err': TIME_LIMIT,
      'z.out': '2026-05-04 08:00:00 mesh read\n',
    };
    expect(await getRemark(files)).toMatchObject({
      rule: 'general.busy-to-the-end',
      values: { silence: '10' },
    });
  });

  test('is read from glog stamps', async () => {
    const remark = await getRemark(`W0504 10:00:00.100000 512 run.py:774] starting\n${TIME_LIMIT}`);
    expect(remark).toMatchObject({ rule: 'general.silence', values: { silence: '3600' } });
  });
});

describe('attribution counts the whole log', () => {
  test('nobody is named where all per-rank files crash alike', async () => {
    const files = Array.from({ length: 512 }, (_, rank) => [
      `rsl.error.${String(rank).padStart(4, '0')}`,
      `${makeSteps(200)}Program received signal SIGSEGV: Segmentation fault - invalid memory reference.\n${'#0  0x4011a2 in relax\n'.repeat(250)}`,
    ]);
    expect(await getVerdict(Object.fromEntries(files))).toMatchObject({
      cause: 'app.crash',
      ranks: [],
      hosts: [],
    });
  });
});
