/** Logs without an anomaly, each in a format of its own. */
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
  NORMAL_END,
  NO_FAILURE,
  type UserLog,
} from './user-log.ts';

export const HEALTHY_LOGS: UserLog[] = [
  {
    name: 'a last line that is torn inside the total',
    input: `${repeat(50, (step) => `step ${step} of 100`)}step 51 of 1`,
    verdict: 'incomplete',
    progress: { step: 51, totalSteps: 100 },
  },
  {
    name: 'a last line that is torn inside the step',
    input: `nsteps = 400\n${repeat(150, (step) => `dE = ${getNoise(step).toFixed(4)} at step ${step}`)}dE = 0.99 at step 1`,
    verdict: 'incomplete',
    progress: { step: 150, totalSteps: 400 },
  },
  {
    name: 'a solver that converges before its maximum, on the last progress line',
    input: `${repeat(36, (step) => `iter ${step}/500 |r| = ${(0.5 ** step).toExponential(2)}`)}iter 37/500 |r| = 7.2e-12 converged\n`,
    verdict: NO_FAILURE,
  },
  {
    name: 'a solver that reaches its tolerance and writes its result',
    input: `${repeat(37, (step) => `Newton iteration ${step} of 200: defect ${(0.5 ** step).toExponential(2)}`)}Tolerance reached, writing solution.vtu\nTotal wall time: 41.2 s\n`,
    verdict: NO_FAILURE,
  },
  {
    name: 'an instability that grows from a seed, as intended',
    input: repeat(
      120,
      (step) => `cycle=${step} t=${step / 10} E_mag=${(1e-12 * 1.35 ** step).toExponential(3)} dt=0.1`,
    ),
    verdict: NO_FAILURE,
  },
  {
    name: 'a kinetic energy that rises from rest and saturates',
    input: repeat(
      200,
      (step) =>
        `step ${step} kinetic energy ${(4e5 / (1 + Math.exp((60 - step) / 3))).toExponential(4)} cfl 0.4`,
    ),
    verdict: NO_FAILURE,
  },
  {
    name: 'a diagnostic that is NaN once its particles have left',
    input: repeat(
      80,
      (step) =>
        `Step ${step}: residual ${(1e-5 * getNoise(step)).toExponential(2)}, mean droplet diameter ${step < 60 ? (3 * getNoise(step)).toFixed(3) : 'nan'}`,
    ),
    verdict: NO_FAILURE,
  },
  {
    name: 'an auxiliary loss that is NaN throughout',
    input:
      repeat(
        60,
        (step) => `[train] step ${step} | loss ${(3 / step ** 0.3).toFixed(4)} | loss_mask nan | lr 1.0e-04`,
      ) + NORMAL_END,
    verdict: 'succeeded',
  },
  {
    name: 'a best loss that starts and stays at inf',
    input: repeat(30, (step) => `Epoch ${step}/30 train_loss=${(2 / step).toFixed(4)} best_loss=inf`),
    verdict: NO_FAILURE,
  },
  {
    name: 'a Fortran field that is too narrow for an elapsed count',
    input: repeat(
      140,
      (step) =>
        ` ITER ${pad(step, 6)}  RESID ${(1e-3 * getNoise(step)).toExponential(3)}  NFLUX ${step < 100 ? (step * 1000.5).toFixed(1) : '*******'}`,
    ),
    verdict: NO_FAILURE,
  },
  {
    name: 'a task farm whose worker finished early, at a time limit',
    input:
      repeatByRank(20, 8, (step, rank) =>
        rank === 6 && step > 11
          ? step === 12
            ? '6: all 11 frames done'
            : ''
          : `${rank}: frame ${step} rendered, rms ${getNoise(step + rank).toFixed(3)}`,
      ) + PBS_KILL,
    verdict: 'limit.time',
  },
  {
    name: 'a time limit with steady time stamps',
    input:
      repeat(
        300,
        (step) =>
          `${formatStamp(step * 12)} INFO advance: timestep ${step}/1000 mass=${getNoise(step).toFixed(5)}`,
      ) + formatKill(3609),
    verdict: 'limit.time',
    progress: { step: 300, totalSteps: 1000 },
  },
  {
    name: 'a time limit during the final output',
    input: `${repeat(100, (step) => `[${formatStamp(step * 30)}] cycle ${step} dt=0.01 cfl=0.5`)}[${formatStamp(3001)}] Time loop finished. Writing the final snapshot (840 GB)\n${formatKill(3607)}`,
    verdict: 'limit.time',
  },
  {
    name: 'a time limit in a later, quiet phase',
    input: `${repeat(25, (step) => `${formatStamp(step * 4)} SCF iteration ${step} dE ${(0.4 ** step).toExponential(2)}`)}${formatStamp(101)} SCF converged\n${formatStamp(102)} Starting CCSD(T) triples correction\n${formatKill(7215)}`,
    verdict: 'limit.time',
  },
  {
    name: 'a time limit after block-buffered output that ends inside a line',
    input: {
      'run.out': repeat(
        400,
        (step) => `${formatStamp(step * 8)} step ${step} enstrophy ${getNoise(step).toFixed(6)}`,
      ).slice(0, 16384),
      'run.err': formatKill(3200),
    },
    verdict: 'limit.time',
  },
  {
    name: 'a program that prints UTC under a scheduler in India',
    input:
      repeat(200, (step) => `${formatStamp(step * 18)} step ${step} loss ${getNoise(step).toFixed(3)}`) +
      formatKill(3600 + 19800 + 9),
    verdict: 'limit.time',
  },
  {
    name: 'steps that each take longer than the last, at a time limit',
    input:
      repeat(
        7,
        (step) =>
          `${formatStamp(2 * 4 ** step)} refinement cycle ${step}: ${8 ** step} cells, error ${(0.25 ** step).toExponential(2)}`,
      ) + formatKill(2 * 4 ** 7 + 80000),
    verdict: 'limit.time',
  },
  {
    name: 'per-rank files in which only rank 0 reports every step',
    input: {
      ...createRankFiles(6, 'out.rank', (rank) =>
        repeat(107, (step) =>
          rank === 0 || step % 10 === 0 ? `step ${step} umax ${getNoise(step).toFixed(3)}` : '',
        ),
      ),
      'slurm-81234.out': formatKill(3600),
    },
    verdict: 'limit.time',
  },
  {
    name: 'a coupled model whose I/O rank reports less often',
    input:
      repeatByRank(57, 8, (step, rank) =>
        rank === 7 && step % 10
          ? ''
          : `${rank}: ${formatStamp(step * 60)} step ${step} mass ${getNoise(step).toFixed(4)}`,
      ) + formatKill(57 * 60 + 20),
    verdict: 'limit.time',
  },
  {
    name: 'a memory pool that fills and levels off',
    input:
      repeat(
        200,
        (step) =>
          `it ${step} | rss ${Math.round(9000 - 7000 * Math.exp(-step / 25))} MB | ${(0.8 * getNoise(step)).toFixed(2)} s/it`,
      ) + NORMAL_END,
    verdict: 'succeeded',
  },
  {
    name: 'a rising total of memory written',
    input:
      repeat(
        60,
        (step) =>
          `step ${step} total allocated ${step * 120} MB, in use ${Math.round(800 * getNoise(step))} MB`,
      ) + NORMAL_END,
    verdict: 'succeeded',
  },
  {
    name: 'a rank one step behind, where the step times fill the time limit',
    input:
      repeatByRank(60, 4, (step, rank) =>
        step === 60 && rank === 1
          ? ''
          : `[${rank}] it=${step} step_time=${(120 * getNoise(step)).toFixed(1)}`,
      ) + PBS_KILL,
    verdict: 'limit.time',
  },
  {
    name: 'elapsed times in the form of a clock, at a time limit',
    input:
      repeat(
        70,
        (step) =>
          `[${formatIso(step * 7 - 28807).slice(11)}] increment ${step} force ${getNoise(step).toFixed(3)}`,
      ) + formatKill(495),
    verdict: 'limit.time',
  },
  {
    name: 'a busy job whose stamps have a zone, under a scheduler in another',
    input:
      repeat(90, (step) => `${formatIso(step * 11)}Z step=${step} loss=${getNoise(step).toFixed(3)}`) +
      formatKill(995 + 7200),
    verdict: 'limit.time',
  },
  {
    name: 'a sweep of cases, of which an early one diverges',
    input:
      repeat(
        3,
        (run) =>
          `Case ${run}\n${repeat(30, (step) => `iter ${step} residual ${run === 2 ? formatBlowUp(0.1, step, 15) : (0.7 ** step).toExponential(3)}`)}`,
      ) + NORMAL_END,
    verdict: 'succeeded',
  },
  {
    name: 'a heating run from near zero',
    input: `Step Temp KinEng\n${repeat(60, (row) => `${row * 100} ${row < 6 ? '0.0010' : ((row - 5) * 10.5).toFixed(4)} ${row < 6 ? '0.0004' : ((row - 5) * 4.2).toFixed(4)}`)}`,
    verdict: NO_FAILURE,
  },
  {
    name: 'a growing mode whose energy is labelled',
    input: repeat(
      120,
      (step) =>
        `step ${step} magnetic energy ${(1e-12 * 1.35 ** step).toExponential(3)} cfl ${(0.4 * getNoise(step)).toFixed(3)}`,
    ),
    verdict: NO_FAILURE,
  },
  {
    name: 'a table of results with a missing value in its last rows',
    input: `round  cells  error  order\n${repeat(8, (row) => `${row} ${4 ** row} ${row < 7 ? (0.1 ** row).toExponential(2) : '0.00e+00'} ${row < 7 ? '2.01' : 'nan'}`)}`,
    verdict: NO_FAILURE,
  },
  {
    name: 'a discriminator loss that jumps in the last step',
    input: repeat(
      80,
      (step) => `Epoch ${step} d_loss: ${step === 80 ? '31.2' : (0.05 * getNoise(step)).toFixed(4)}`,
    ),
    verdict: NO_FAILURE,
  },
  {
    name: 'a cancellation long after the last of all steps, without a total',
    input: `${repeat(40, (step) => `${formatStamp(step * 5)} step ${step} cfl 0.3`)}${formatStamp(201)} Done.\n${formatKill(4000, '')}`,
    verdict: 'cancelled',
  },
  {
    name: 'a counter of optimizer steps short of a stated total, with a summary',
    input: `${repeat(30, (step) => `step ${step}/200 val_loss ${getNoise(step).toFixed(3)}`)}No improvement for 10 evaluations, stopping\n`,
    verdict: NO_FAILURE,
  },
];
