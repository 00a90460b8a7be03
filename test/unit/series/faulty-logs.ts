/** Logs with an anomaly, each in a format of its own. */
import {
  repeat,
  repeatByRank,
  createRankFiles,
  getNoise,
  formatIso,
  formatStamp,
  pad,
  formatKill,
  formatBlowUp,
  PBS_KILL,
  OOM_KILL,
  NORMAL_END,
  type UserLog,
} from './user-log.ts';

export const FAULTY_LOGS: UserLog[] = [
  {
    name: 'a cancelled job whose last rank says something else',
    input: `${repeat(8, (number) => `${number - 1}: reading partition ${number - 1}`)}${repeat(7, (number) => `${number - 1}: mesh ready`)}${formatKill(20, '')}`,
    verdict: 'cancelled',
    anomaly: { kind: 'outlier', ranks: [7] },
  },
  {
    name: 'a column table with units and a rule, which diverges',
    input: `   n      t[s]      dt[s]    max|u|    div(u)\n${'-'.repeat(48)}\n${repeat(90, (step) => `${pad(step * 10, 5)} ${pad((step * 0.02).toFixed(3), 9)}  2.000e-03  ${formatBlowUp(1.2, step, 70)}  ${formatBlowUp(1e-9, step, 70)}`)}`,
    verdict: 'app.error',
    anomaly: { kind: 'divergence', step: 700 },
  },
  {
    name: 'a table with a text column, which diverges',
    input: `| Iter | Solver | rms[Rho] | CL |\n${repeat(70, (step) => `| ${pad(step, 5)} | GMRES | ${formatBlowUp(1e-3, step, 50)} | ${formatBlowUp(0.3, step, 52)} |`)}${NORMAL_END}`,
    verdict: 'app.error',
    anomaly: { kind: 'divergence', step: 50 },
  },
  {
    name: 'JSON lines with the step last, which diverge',
    input: repeat(
      100,
      (step) =>
        `{"train/loss": ${formatBlowUp(2, step, 81, 85)}, "train/lr": 0.0003, "global_step": ${step * 5}}`,
    ),
    verdict: 'app.error',
    anomaly: { kind: 'divergence', step: 405 },
  },
  {
    name: 'blocks of upper-case assignments, which diverge before a crash',
    input: `${repeat(45, (step) => ` NSTEP=${pad(step, 6)} TIME= ${(step / 4).toFixed(2)}\n EKIN= ${formatBlowUp(310, step, 38)} EPOT= -0.4412E+04`)}forrtl: severe (174): SIGSEGV, segmentation fault occurred\n`,
    verdict: 'app.crash',
    anomaly: { kind: 'divergence', step: 38 },
  },
  {
    name: 'semicolon-separated values with -nan(ind)',
    input: `step;time;residual;drag\n${repeat(60, (step) => `${step};${step / 100};${formatBlowUp(1e-4, step, 41).replace('NaN', '-nan(ind)')};0.31`)}`,
    verdict: 'app.error',
    anomaly: { kind: 'divergence', step: 41 },
  },
  {
    name: 'Fortran exponents of three digits without their letter',
    input: repeat(
      50,
      (step) =>
        ` Iteration ${pad(step, 4)}   Residual  ${step < 40 ? '0.1250E-03' : step < 47 ? `0.3100E+${(step - 39) * 12}` : `0.7700+${(step - 39) * 13}`}`,
    ),
    verdict: 'app.error',
    anomaly: { kind: 'divergence', step: 40 },
  },
  {
    name: 'per-rank files with time stamps, of which one stops',
    input: {
      ...createRankFiles(8, 'log.rank', (rank) =>
        repeat(
          rank === 5 ? 63 : 64,
          (step) => `${formatStamp(step * 3)} | sweep ${step} | plaquette ${getNoise(step).toFixed(5)}`,
        ),
      ),
      'slurm-81234.out': formatKill(7000),
    },
    verdict: 'hang',
    culprits: [5],
    anomaly: { kind: 'stall', ranks: [5] },
  },
  {
    name: 'a rank that stops many steps early, without time stamps',
    input:
      repeatByRank(30, 12, (step, rank) =>
        rank === 9 && step > 24
          ? ''
          : `<PE ${rank}> finished iteration ${step}, local norm ${getNoise(step + rank).toFixed(4)}`,
      ) + PBS_KILL,
    verdict: 'hang',
    culprits: [9],
    anomaly: { kind: 'stall', ranks: [9] },
  },
  {
    name: 'a silence after epoch time stamps',
    input:
      repeat(
        80,
        (step) =>
          `ts=${Date.parse(`${formatIso(step * 6)}Z`) / 1000}.25 level=info step=${step} loss=${getNoise(step).toFixed(3)}`,
      ) + formatKill(86400 + 777),
    verdict: 'hang',
    anomaly: { kind: 'stall' },
  },
  {
    name: 'a rank that never leaves a phase of its last step',
    input:
      repeatByRank(
        15,
        8,
        (step, rank) =>
          `[1,${rank}]<stdout>:${formatStamp(step * 9)} step ${step} assembling${rank === 2 && step === 15 ? '' : `\n[1,${rank}]<stdout>:${formatStamp(step * 9 + 4)} step ${step} entering allreduce`}`,
      ) + formatKill(5000),
    verdict: 'hang',
    culprits: [2],
    anomaly: { kind: 'stall' },
  },
  {
    name: 'a leak in a table with the unit in its header',
    input: `Cycle  Wall(s)  MaxRSS(GB)  Cells\n${repeat(60, (step) => `${pad(step, 5)}  ${pad((step * 3.1).toFixed(1), 7)}  ${pad((11 + step * 0.8).toFixed(2), 9)}  410000`)}${OOM_KILL}`,
    verdict: 'memory.host',
    anomaly: { kind: 'growth' },
  },
  {
    name: 'a leak of one rank, with a one-letter unit',
    input:
      repeatByRank(
        30,
        6,
        (step, rank) =>
          `task ${rank}: it ${step} mem=${(rank === 4 ? 2 + step * 0.5 : 2 * getNoise(step)).toFixed(1)}G`,
      ) + OOM_KILL,
    verdict: 'memory.host',
    anomaly: { kind: 'growth', ranks: [4] },
  },
  {
    name: 'available memory that falls until the kill',
    input: repeat(50, (step) => `step ${step}: MemAvailable ${250000 - step * 4900} MB`) + OOM_KILL,
    verdict: 'memory.host',
    anomaly: { kind: 'growth' },
  },
  {
    name: 'a slow host',
    input:
      repeatByRank(
        20,
        8,
        (step, rank) =>
          `hx0${20 + (rank >> 1)}:${rank} step ${step} force ${((rank >> 1 === 2 ? 2.3 : 1) * 410 * getNoise(step + rank)).toFixed(0)} ms`,
      ) + NORMAL_END,
    verdict: 'succeeded',
    anomaly: { kind: 'slowdown', hosts: ['hx022'] },
  },
  {
    name: 'a slow rank in a table with a rank column',
    input: `step rank t_compute t_wait\n${repeatByRank(20, 8, (step, rank) => `${pad(step, 4)} ${pad(rank, 4)} ${((rank === 3 ? 1.9 : 1) * getNoise(step + rank)).toFixed(3)} ${rank === 3 ? '0.004' : '0.901'}`)}${NORMAL_END}`,
    verdict: 'succeeded',
    anomaly: { kind: 'slowdown', ranks: [3] },
  },
  {
    name: 'a throughput that falls to a third',
    input:
      repeat(
        120,
        (step) =>
          `update ${step} | ppl ${(30 * getNoise(step)).toFixed(1)} | ${Math.round((step < 70 ? 91000 : 30000) * getNoise(step))} tokens/s`,
      ) + NORMAL_END,
    verdict: 'succeeded',
    anomaly: { kind: 'slowdown', step: 70 },
  },
  {
    name: 'stack dumps at the time limit, one outside MPI',
    input:
      formatKill(3600) +
      repeat(8, (number) =>
        [
          ...(number === 7
            ? ['__GI___libc_read (fd=9)', 'load_table ()']
            : ['opal_progress ()', 'PMPI_Bcast ()']),
          'setup ()',
          'main ()',
        ]
          .map((frame, depth) => `${number - 1}: #${depth}  0x00007f31a2c4${depth}e10 in ${frame}`)
          .join('\n'),
      ),
    verdict: 'hang',
    culprits: [6],
    anomaly: { kind: 'outlier', ranks: [6] },
  },
  {
    name: 'stack dumps at the time limit of a job that is busy, with rank 0 writing',
    input:
      repeat(100, (step) => `0: step ${step} of 400 cfl 0.5`) +
      formatKill(3600) +
      repeat(8, (number) =>
        [
          ...(number === 1 ? ['write ()', 'dump_fields ()'] : ['opal_progress ()', 'PMPI_Barrier ()']),
          'advance ()',
          'main ()',
        ]
          .map((frame, depth) => `${number - 1}: #${depth}  0x00007f31a2c4${depth}e10 in ${frame}`)
          .join('\n'),
      ),
    verdict: 'limit.time',
    anomaly: { kind: 'outlier', ranks: [0] },
  },
  {
    name: 'a silence after stamps without a date',
    input:
      repeat(
        70,
        (step) => `[${formatIso(step * 7).slice(11)}] increment ${step} force ${getNoise(step).toFixed(3)}`,
      ) + formatKill(6000),
    verdict: 'hang',
    anomaly: { kind: 'stall' },
  },
  {
    name: 'a silence after a checkpoint that is complete',
    input: `${repeat(50, (step) => `${formatStamp(step * 5)} iter ${step} loss ${getNoise(step).toFixed(3)}`)}${formatStamp(255)} Checkpoint complete\n${formatKill(9000)}`,
    verdict: 'hang',
    anomaly: { kind: 'stall' },
  },
  {
    name: 'a silence in a loop that reports convergence at every step',
    input:
      repeat(
        50,
        (step) =>
          `${formatStamp(step * 5)} time step ${step}\n${formatStamp(step * 5 + 3)} pressure solver converged, residual 1.0e-8`,
      ) + formatKill(9000),
    verdict: 'hang',
    anomaly: { kind: 'stall' },
  },
  {
    name: 'a rank that stops after its first and only report of a finished exchange',
    input:
      repeatByRank(20, 8, (step, rank) =>
        rank === 3 && step === 20
          ? '3: waiting for the halo exchange to complete'
          : `${rank}: ${formatStamp(step * 5)} step ${step} norm 0.5`,
      ) + formatKill(9000),
    verdict: 'hang',
    culprits: [3],
    anomaly: { kind: 'stall', ranks: [3] },
  },
  {
    name: 'a loss that explodes and stays finite',
    input: repeat(
      80,
      (step) => `I0503 step: ${step * 20}, total_loss: ${formatBlowUp(3, Math.min(step, 70), 60, 99)}`,
    ),
    verdict: 'app.error',
    anomaly: { kind: 'divergence', step: 1200 },
  },
  {
    name: 'a residual with the NaN of Windows',
    input: repeat(40, (step) => `ITR=${step} RES=${step < 30 ? getNoise(step).toFixed(4) : '-1.#IND00'}`),
    verdict: 'app.error',
    anomaly: { kind: 'divergence', step: 30 },
  },
  {
    name: 'an ensemble of files at their own pace, at a time limit',
    input: {
      ...createRankFiles(8, 'member.rank', (rank) =>
        repeat(
          rank === 2 ? 31 : 50,
          (step) =>
            `${formatStamp(step * (rank === 2 ? 115 : 71))} step ${step} q ${getNoise(step).toFixed(3)}`,
        ),
      ),
      'slurm-81234.out': formatKill(3600),
    },
    verdict: 'limit.time',
    anomaly: { kind: 'slowdown', ranks: [2] },
  },
  {
    name: 'py-spy dumps at a time limit, one in the data loader',
    input:
      formatKill(3600) +
      repeat(8, (number) =>
        [
          'Thread 4411 (idle): "MainThread"',
          number === 4 ? '    _next_data (dataloader.py:1329)' : '    all_reduce (distributed_c10d.py:2050)',
          '    train_step (train.py:88)',
          '    <module> (train.py:140)',
        ]
          .map((line) => `${number - 1}: ${line}`)
          .join('\n'),
      ),
    verdict: 'hang',
    culprits: [3],
    anomaly: { kind: 'outlier', ranks: [3] },
  },
  {
    name: 'GPU memory that grows until the allocator fails',
    input: `${repeat(40, (step) => `[step ${step}] loss=${getNoise(step).toFixed(3)} gpu_mem_gb=${(20 + step * 1.4).toFixed(1)}`)}torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB.\n`,
    verdict: 'memory.gpu',
    anomaly: { kind: 'growth' },
  },
];
