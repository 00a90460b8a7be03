/** Example logs are generated deterministically on demand, which keeps them out of the bundle. */

/** Returns an integer in [0, `limit`) (Park–Miller generator). */
export type Random = (limit: number) => number;

export function createRandom(seed: number): Random {
  let state = seed;
  return (limit) => (state = (state * 48_271) % 0x7fff_ffff) % limit;
}

export const createRange = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

export const padNumber = (number: number, width: number, fill = '0'): string =>
  String(number).padStart(width, fill);

/** Merges `streams` as a launcher does: order is preserved within a stream, and a few streams overlap at a time. */
export function interleaveStreams(streams: string[][], random: Random): string[] {
  const timed = streams.flatMap((lines) => {
    let time = random(streams.length * 10);
    return lines.map((line) => ({ line, time: (time += 1 + random(20)) }));
  });
  return timed.sort((a, b) => a.time - b.time).map(({ line }) => line);
}

export const joinLines = (lines: string[]): string => `${lines.join('\n')}\n`;

/** Generates `count` lines of solver progress, one per step. */
export const generateSolverSteps = (count: number, random: Random): string[] =>
  createRange(count).map(
    (step) =>
      `step ${padNumber(step + 1, 5, ' ')}  t = ${((step + 1) * 0.025).toFixed(3)}  residual = ${1 + random(9)}.${padNumber(random(1000), 3)}e-07  iterations = ${12 + random(30)}`,
  );
