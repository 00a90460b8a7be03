/** Generates logs with one planted fault each, in formats that no rule describes. */
import type { AnomalyKind } from '../../src/model/series.ts';

interface StepState {
  step: number;
  total: number;
  rank: number;
  host: string;
  stamp: string;
  value: string;
  seconds: number;
  megabytes: number;
}

const pad = (value: number | string, width: number): string => `${value}`.padStart(width);

export const FORMATS: Record<string, (state: StepState) => string> = {
  json: (s) =>
    `{"ts": "${s.stamp}", "rank": ${s.rank}, "node": "${s.host}", "iteration": ${s.step}, "objective": ${s.value}, "iter_seconds": ${s.seconds.toFixed(3)}, "mem_mb": ${s.megabytes.toFixed(0)}}`,
  fortran: (s) =>
    `${pad(s.rank, 3)}:  NSTEP=${pad(s.step, 7)}  DIVMAX=${pad(s.value.toUpperCase(), 13)}  WALL/STEP=${pad(s.seconds.toFixed(3), 8)}  MEM(MB)=${pad(s.megabytes.toFixed(1), 9)}`,
  logger: (s) =>
    `${s.stamp.replace('T', ' ')},120 INFO [${s.host}:r${s.rank}] update ${s.step}/${s.total} - train_loss ${s.value} - ${(1000 * s.seconds).toFixed(0)} ms/step - gpu mem ${(s.megabytes / 1024).toFixed(2)} GiB`,
  tagged: (s) =>
    `[1,${s.rank}]<stdout>:Cycle ${s.step} finished in ${s.seconds.toFixed(2)} seconds (max velocity ${s.value}, heap ${s.megabytes.toFixed(0)}MB)`,
  prose: (s) =>
    `[${s.stamp}] PE ${s.rank} (${s.host}): sweep ${s.step} of ${s.total}; ||r|| = ${s.value}; kernel ${s.seconds.toFixed(3)} s; resident ${(s.megabytes * 1024).toFixed(0)} kB`,
  keyValue: (s) =>
    `host=${s.host} task=${s.rank} it=${s.step} enstrophy=${s.value} t_solve=${s.seconds.toFixed(4)} vmrss=${s.megabytes.toFixed(0)}M`,
  commaSeparated: (s) =>
    `rank=${s.rank},step=${s.step},l2_error=${s.value},step_ms=${(s.seconds * 1000).toFixed(1)},rss_kb=${(s.megabytes * 1024).toFixed(0)}`,
  hydra: (s) =>
    `[${s.rank}] Iter ${pad(s.step, 5)} | Res: ${s.value} | dt_wall: ${s.seconds.toFixed(3)}s | Mem: ${s.megabytes.toFixed(1)} MB`,
  torch: (s) =>
    `[rank${s.rank}]: ${s.stamp} epoch 1 batch ${s.step}/${s.total} loss: ${s.value} (${(1 / s.seconds).toFixed(2)} it/s) max_mem: ${s.megabytes.toFixed(0)}`,
  multiline: (s) =>
    `${s.rank}: == Time step ${s.step} ==\n${s.rank}:   kinetic energy ${s.value}\n${s.rank}:   wall time for step: ${s.seconds.toFixed(3)} sec\n${s.rank}:   memory in use: ${s.megabytes.toFixed(1)} MiB`,
  hostRank: (s) =>
    `${s.stamp} ${s.host} rank ${pad(s.rank, 3)}: n=${s.step} t=${(s.step * 0.01).toFixed(2)} umax=${s.value} cost=${s.seconds.toFixed(3)}s hwm=${s.megabytes.toFixed(0)}MB`,
  pals: (s) =>
    `${s.host}.hsn.cluster.org ${s.rank}: timestep ${s.step} done, max|p| ${s.value}, ${s.seconds.toFixed(2)} s, ${s.megabytes.toFixed(0)} MB used`,
  dict: (s) =>
    `[Worker ${s.rank}] {'global_step': ${s.step}, 'loss': ${s.value.toLowerCase()}, 'samples_per_second': ${(64 / s.seconds).toFixed(1)}, 'gpu_memory_gb': ${(s.megabytes / 1024).toFixed(3)}}`,
  procHash: (s) =>
    `Proc #${s.rank} @ ${s.host} :: generation ${s.step} :: fitness ${s.value} :: elapsed ${s.seconds.toFixed(3)} s :: VmRSS ${(s.megabytes * 1024).toFixed(0)} kB`,
  glog: (s) =>
    `I0504 ${s.stamp.slice(11)}.123456 4711 solver.cc:88] [rank ${s.rank}/${s.host}] Iteration ${s.step}, residual norm = ${s.value}, step took ${s.seconds.toFixed(3)} s, RSS ${s.megabytes.toFixed(0)} MB`,
  amr: (s) =>
    `${pad(s.rank, 2)}: STEP ${s.step} ends. TIME = ${(s.step * 1e-3).toFixed(3)} DT = 0.001 MaxMach = ${s.value} StepTime = ${s.seconds.toFixed(4)} MemHWM = ${s.megabytes.toFixed(0)}`,
  brackets: (s) =>
    `[${s.stamp}][${s.host}][Rank-${s.rank}] [${s.step}/${s.total}] loss=${s.value} time=${s.seconds.toFixed(2)}s mem=${(s.megabytes / 1024).toFixed(2)}GB`,
  semicolons: (s) =>
    `mpi_rank ${s.rank}; cycle ${s.step}; defect ${s.value}; compute time ${(s.seconds * 1000).toFixed(1)} ms; wait time 12.5 ms; allocated ${s.megabytes.toFixed(1)} MB`,
  twoLine: (s) =>
    `[${s.rank}] Starting iteration ${s.step}\n[${s.rank}] Energy: ${s.value} (solved in ${s.seconds.toFixed(3)} seconds using ${s.megabytes.toFixed(0)} MB of memory)`,
  logfmt: (s) =>
    `time=${s.stamp} level=info node=${s.host} rank=${s.rank} msg="progress" step=${s.step} cfl=${s.value} duration=${s.seconds.toFixed(3)}s heap_mb=${s.megabytes.toFixed(0)}`,
  upper: (s) =>
    ` TASK ${pad(s.rank, 4)} ITERATION ${pad(s.step, 6)} ERROR NORM ${pad(s.value.toUpperCase(), 12)} CPU SECONDS ${pad(s.seconds.toFixed(3), 8)} MEMORY ${pad(s.megabytes.toFixed(0), 6)} MB`,
  rate: (s) =>
    `${s.host}: [r${s.rank}] round #${s.step}: residual ${s.value}, ${(1e4 / s.seconds).toFixed(0)} cells/s, peak rss ${(s.megabytes / 1024).toFixed(3)} GB`,
};

export const FAULTS = ['none', 'divergence', 'stall', 'growth', 'slowdown', 'outlier'] as const;

export interface PlantedLog {
  text: string;
  kind?: AnomalyKind;
  rank?: number;
  onsetStep?: number;
}

export function plantFault(
  formatStep: (state: StepState) => string,
  fault: (typeof FAULTS)[number],
  seed: number,
): PlantedLog {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  const getRandom = (): number => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const rankCount = 4 << Math.floor(getRandom() * 4);
  const stepCount = 60 + Math.floor(getRandom() * 300);
  const faultRank = 1 + Math.floor(getRandom() * (rankCount - 1));
  const onsetStep = stepCount - 15 - Math.floor(getRandom() * 25);
  const [growthFactor, slowFactor] = [1.5 + 3 * getRandom(), 1.5 + 2 * getRandom()];
  const isHang = fault === 'stall' || fault === 'outlier';
  const formatStamp = (seconds: number): string =>
    new Date(Date.UTC(2026, 4, 4, 9, 0, seconds)).toISOString().slice(0, 19);
  const lines: string[] = [];
  for (let step = 1; step <= stepCount; step++) {
    const excess = fault === 'divergence' ? growthFactor ** Math.max(0, step - onsetStep + 1) : 1;
    const value = (0.5 + 2 / step) * (0.95 + 0.1 * getRandom()) * excess;
    for (let rank = 0; rank < rankCount; rank++) {
      const isFaulty = rank === faultRank;
      if (fault === 'stall' && isFaulty && step === stepCount) continue;
      lines.push(
        formatStep({
          step,
          total: isHang ? 1000 : stepCount,
          rank,
          host: `n${100 + (rank >> 1)}`,
          stamp: formatStamp(3 * step),
          value: fault === 'divergence' && step > stepCount - 3 ? 'NaN' : value.toExponential(4),
          seconds:
            (step < 4 ? 5 : 0.8) *
            (0.93 + 0.14 * getRandom()) *
            (fault === 'slowdown' && isFaulty ? slowFactor : 1),
          megabytes:
            900 +
            40 * Math.min(step, 8) +
            10 * getRandom() +
            (fault === 'growth' && isFaulty ? 12 * step : 0),
        }),
      );
    }
  }
  if (isHang)
    lines.push(
      `slurmstepd: error: *** JOB 9 ON n100 CANCELLED AT ${formatStamp(3 * stepCount + 2500)} DUE TO TIME LIMIT ***`,
    );
  for (let rank = 0; fault === 'outlier' && rank < rankCount; rank++) {
    const frames = [
      ...(rank === faultRank ? ['__lll_lock_wait', 'flush_tracers'] : ['opal_progress', 'PMPI_Waitall']),
      'evolve',
      'main',
    ];
    lines.push(
      `--- stack of rank ${rank} ---`,
      ...frames.map((name, depth) => `#${depth}  0x00007f12ab3${depth} in ${name} ()`),
    );
  }
  const text = `${lines.join('\n')}\n`;
  if (fault === 'none') return { text };
  return fault === 'divergence' ? { text, kind: fault, onsetStep } : { text, kind: fault, rank: faultRank };
}
