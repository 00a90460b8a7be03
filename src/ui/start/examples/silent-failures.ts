/** Failures that print no error of their own, and show only in the numbers. */
import { createRandom, createRange, joinLines, padNumber } from './random.ts';

/** The Courant number passes the stability limit, and the solver prints NaN until it ends normally. */
export function generateDivergenceLog(): string {
  const random = createRandom(71);
  const [stepCount, onsetStep, nanStep, checkpointInterval] = [600, 412, 441, 100];
  const steps = createRange(stepCount).flatMap((index) => {
    const step = index + 1;
    const amplification = 2.6 ** Math.max(0, step - onsetStep + 1);
    const formatField = (value: number): string => (step < nanStep ? value.toExponential(3) : 'NaN');
    const courant = (0.45 + step / 900 + random(40) / 1000) * amplification;
    const residual = (2e-6 + 1e-2 * Math.exp(-step / 30)) * (1 + random(300) / 1000) * amplification ** 2;
    const line = `step ${padNumber(step, 3, ' ')} of ${stepCount}  cfl = ${formatField(courant)}  residual = ${formatField(residual)}  elapsed = ${(step * 4.8 + random(40) / 100).toFixed(2)} s`;
    return step % checkpointInterval === 0 ? [line, `Writing checkpoint nozzle_${step}.h5`] : [line];
  });
  return joinLines(['Starting nozzle on 256 ranks', ...steps, 'Simulation completed successfully.']);
}

/** One rank stops, and the others wait for it in the next step until the time limit. */
export function generateHangLog(): string {
  const random = createRandom(83);
  const [rankCount, ranksPerNode, stalledRank, lastStep, checkpointInterval] = [32, 8, 21, 148, 50];
  const startTime = Date.parse('2026-03-09T08:00:00Z');
  const prefixRank = (rank: number, line: string): string => `${padNumber(rank, 2, ' ')}: ${line}`;
  const steps = createRange(lastStep).flatMap((index) => {
    const step = index + 1;
    const stamp = new Date(startTime + step * 12_000).toISOString().slice(0, 19);
    const lines = createRange(rankCount)
      .filter((rank) => step < lastStep || rank !== stalledRank)
      .map((rank) => {
        const loss = 1.9 + 7 * Math.exp(-step / 35) + random(120) / 1000;
        return prefixRank(rank, `${stamp} step ${step}/2000 loss = ${loss.toFixed(4)}`);
      });
    return step % checkpointInterval === 0
      ? [...lines, prefixRank(0, `Saved checkpoint ckpt/step_${step}`)]
      : lines;
  });
  return joinLines([
    ...createRange(rankCount).map((rank) =>
      prefixRank(
        rank,
        `rank ${rank} of ${rankCount} on gpu${padNumber(1 + Math.floor(rank / ranksPerNode), 2)}`,
      ),
    ),
    ...steps,
    'slurmstepd: error: *** JOB 881204 ON gpu01 CANCELLED AT 2026-03-09T16:00:07 DUE TO TIME LIMIT ***',
  ]);
}
