import { describe, expect, test } from 'vitest';
import { diagnoseText } from '../../tools/local-engine.ts';
import {
  formatRankSteps,
  formatResidual,
  formatStamp,
  formatSteps,
  formatTimeLimit,
  readFixture,
} from './logs.ts';

const DIVERGING = formatSteps(90, (step) => `step ${step} res_u = ${formatResidual(step, 50)}`);
const NORMAL_END = 'Simulation completed successfully\n';
const formatStall = (rankCount: number, stalledRank: number): string =>
  formatRankSteps(12, rankCount, (step, rank) =>
    rank === stalledRank && step === 12 ? '' : `${rank}: ${formatStamp(step * 5)} step ${step} residual 0.1`,
  );

describe('captured MPICH runs', () => {
  test.each<[string, object[], object]>([
    ['healthy', [], { outcome: 'succeeded' }],
    ['hang', [{ kind: 'stall', ranks: [3] }], { cause: 'hang', ranks: [3] }],
    [
      'leak',
      [{ kind: 'growth', ranks: [2] }],
      { cause: 'memory.host', title: expect.stringContaining('3 MiB a step') },
    ],
    [
      'slow',
      [{ kind: 'slowdown', ranks: [4] }],
      { outcome: 'succeeded', remarks: [{ rule: 'anomaly.slow-process' }] },
    ],
    ['diverge', [{ kind: 'divergence', step: 20, ranks: [] }], { outcome: 'failed', cause: 'app.error' }],
  ])('%s', async (name, anomalies, verdict) => {
    expect(await diagnoseText(readFixture(name))).toMatchObject({ anomalies, verdict });
  });
});

describe('divergence', () => {
  test('a run that ends in NaN has failed despite its normal end', async () => {
    expect(await diagnoseText(DIVERGING + NORMAL_END)).toMatchObject({
      verdict: { outcome: 'failed', cause: 'app.error' },
      anomalies: [{ kind: 'divergence', line: 50 }],
    });
  });

  test('a Courant number of 1e18 is a failure', async () => {
    expect((await diagnoseText(readFixture('courant'))).verdict.cause).toBe('app.error');
  });

  test('explains a crash, keeps its cause and replaces the advice on debuggers', async () => {
    const { verdict } = await diagnoseText(
      `${DIVERGING}srun: error: cn02: task 5: Floating point exception\n`,
    );
    expect(verdict).toMatchObject({
      cause: 'app.crash',
      ranks: [5],
      title: expect.stringContaining('diverged from step 50'),
    });
    expect(verdict.advice[0]?.text).toContain('last good step is 49');
    expect(JSON.stringify(verdict.advice)).not.toContain('gdb');
  });
});

describe('stall', () => {
  test.each([8, 4000])(
    'before a time limit is a hang of the rank that is behind, among %i',
    async (rankCount) => {
      expect(await diagnoseText(formatStall(rankCount, 5) + formatTimeLimit(5000))).toMatchObject({
        verdict: { cause: 'hang', confidence: 'likely', ranks: [5] },
        alternatives: [{ cause: 'limit.time' }],
      });
    },
  );

  test('a rank that is a step behind while the job still prints is no stall', async () => {
    expect(await diagnoseText(formatStall(8, 5) + formatTimeLimit(62))).toMatchObject({
      verdict: { cause: 'limit.time' },
      anomalies: [],
    });
  });

  test('a long silence is a hang that names nobody', async () => {
    expect((await diagnoseText(formatStall(8, -1) + formatTimeLimit(5000))).verdict).toMatchObject({
      cause: 'hang',
      ranks: [],
    });
  });

  test('a silence of whole hours may be a difference of time zones', async () => {
    expect((await diagnoseText(formatStall(8, -1) + formatTimeLimit(7200 + 62))).verdict.cause).toBe(
      'limit.time',
    );
  });

  test('ranks that work at their own pace have not stalled', async () => {
    const log = formatRankSteps(30, 8, (tick, rank) => `${rank}: step ${tick * (rank + 5)} residual 0.1`);
    expect((await diagnoseText(log + formatTimeLimit(0))).verdict.cause).toBe('limit.time');
  });

  test('block-buffered ranks end at different steps by chance', async () => {
    const log = formatSteps(6, (number) =>
      formatSteps(number === 3 ? 20 : 30, (step) => `${number - 1}: step ${step} residual 0.1`).trimEnd(),
    );
    expect((await diagnoseText(log + formatTimeLimit(0))).verdict.cause).toBe('limit.time');
  });

  test('the rank that has enqueued fewer collectives is the culprit, not the one that reports the timeout', async () => {
    const timeout =
      '[rank0]:[E302 08:10:00.1 ProcessGroupNCCL.cpp:616] [Rank 0] Watchdog caught collective operation timeout: WorkNCCL(SeqNum=91, OpType=ALLREDUCE, NumelIn=8, NumelOut=8, Timeout(ms)=600000) ran for 600010 milliseconds before timing out.\n';
    const counters = formatRankSteps(
      1,
      8,
      (_, rank) =>
        `[rank${rank}]:[E302 08:10:00.2 ProcessGroupNCCL.cpp:1785] [PG ID 0 PG GUID 0(default_pg) Rank ${rank}] Last enqueued NCCL work: ${rank === 6 ? 90 : 91}, last completed NCCL work: 90.`,
    );
    expect((await diagnoseText(timeout + counters)).verdict).toMatchObject({ cause: 'hang', ranks: [6] });
  });
});

test.each([
  [90, [{ kind: 'stall', ranks: [6], hosts: ['10.0.0.7'] }]],
  [92, []],
])("in NCCL's RAS report, a rank at operation %i of its peers' 91", async (operation, anomalies) => {
  const log = `#0-0 (27a079b828ff1a75) MISMATCH
  Communicator ranks have different AllReduce operation counts
  7 ranks have launched up to operation 91
  Rank 6 has launched up to operation ${operation} -- GPU 2 managed by process 4411 on node 10.0.0.7
`;
  expect((await diagnoseText(log)).anomalies).toMatchObject(anomalies);
});

describe('outlier', () => {
  test('the rank outside MPI is the lead where all dump their stacks at the time limit', async () => {
    const stacks = formatRankSteps(1, 8, (_, rank) =>
      [rank === 2 ? 'read_mesh' : 'PMPI_Allreduce', 'advance', 'main']
        .map((name, depth) => `${rank}: #${depth} 0x4005d${depth} in ${name} ()`)
        .join('\n'),
    );
    expect(await diagnoseText(formatTimeLimit(0) + stacks)).toMatchObject({
      verdict: { cause: 'hang', ranks: [2] },
      anomalies: [{ kind: 'outlier', ranks: [2] }],
    });
  });

  test('a different last message is the lead in a silent hang', async () => {
    const log = `${formatStall(8, -1)}4: opening the table of opacities\n${formatTimeLimit(5000)}`;
    expect((await diagnoseText(log)).verdict).toMatchObject({ cause: 'hang', ranks: [4] });
  });
});

test('an environment variable that holds a rank does not label a last message', async () => {
  const log = formatSteps(6, (rank) => (rank === 3 ? `SLURM_PROCID = ${rank}` : `rank ${rank} is ready`));
  expect((await diagnoseText(log + formatTimeLimit(0))).anomalies).toEqual([]);
});

describe('slowdown and growth', () => {
  test('names the host whose ranks are slow', async () => {
    const log = formatRankSteps(
      10,
      12,
      (step, rank) =>
        `rank ${rank} on cn0${rank >> 2} step ${step} took ${(rank >> 2 === 1 ? 2 : 1) + (step % 3) / 50} s`,
    );
    expect((await diagnoseText(log)).anomalies).toMatchObject([
      { kind: 'slowdown', hosts: ['cn01'], ranks: [4, 5, 6, 7] },
    ]);
  });

  test('finds the step from which everything slowed', async () => {
    const log = formatSteps(100, (step) => `step ${step} step_time=${step < 60 ? 1.1 : 3.2}`);
    expect((await diagnoseText(log)).anomalies).toMatchObject([{ kind: 'slowdown', line: 60, ranks: [] }]);
  });

  test('finds a time per step that keeps rising', async () => {
    const log = formatSteps(100, (step) => `step ${step} step_time=${1 + step / 16}`);
    expect((await diagnoseText(log)).anomalies).toMatchObject([{ kind: 'growth' }]);
  });
});

test.each<[string, string]>([
  [
    'warm-up',
    formatSteps(
      80,
      (step) => `step ${step} step_time=${step < 9 ? 9.5 : 1.5} rss=${Math.min(step, 20) * 100} MB`,
    ),
  ],
  [
    'restarts of a residual',
    formatSteps(81, (step) => `step ${step} residual=${100 * 10 ** -((step - 1) % 10)}`),
  ],
  [
    'counters that only rise',
    formatSteps(
      80,
      (step) => `step ${step} tokens=${step ** 5} written=${step * 90} MB elapsed=${step * 1.5}s`,
    ),
  ],
  [
    'a skipped step',
    formatSteps(
      80,
      (step) => `step ${step} loss=${step === 40 ? 'nan' : 2.5} grad_norm=${step === 80 ? 'inf' : 1.5}`,
    ),
  ],
  ['a benchmark table', `# Size Latency\n${formatSteps(30, (row) => `${2 ** row} ${1.5 * 2 ** row}`)}`],
  ['a rank 0 that prints more', `${formatStall(8, -1)}0: writing the results\n`],
])('%s is no anomaly', async (_, log) => {
  expect((await diagnoseText(log)).anomalies).toEqual([]);
});

describe('progress in the verdict', () => {
  const log = formatSteps(
    19,
    (step) =>
      `${formatStamp(step * 480)} step ${step * 100}/3000${step === 15 ? '\nWriting checkpoint out/state_1500.h5' : ''}`,
  );

  test('a time limit states the step, the checkpoint and a sufficient limit', async () => {
    const { verdict } = await diagnoseText(log + formatTimeLimit(19 * 480 + 90));
    expect(verdict.title).toContain(
      'Stopped at step 1,900 of 3,000, at 4.8 s a step, with a checkpoint at step 1,500',
    );
    expect(verdict.advice[0]?.command).toBe('sbatch --time=04:45:00 job.sh');
    expect(verdict.advice[1]?.text).toContain('out/state_1500.h5');
    expect(JSON.stringify(verdict.advice)).not.toContain('HH:MM');
  });

  test('a counter that stops short of its total is incomplete', async () => {
    expect((await diagnoseText(log)).verdict).toMatchObject({ outcome: 'incomplete', cause: 'unknown' });
  });

  test('a counter that ends within one printed interval of its total is not', async () => {
    expect(
      (await diagnoseText(formatSteps(10, (step) => `step ${step * 10 - 10}/100`))).verdict.outcome,
    ).toBe('undetermined');
  });
});
