import type { ReadingStep } from './reading.ts';

const UINT32_RANGE = 2 ** 32;

/** Some Open MPI releases print a 32-bit rank with a 64-bit format, so its upper half is arbitrary. */
export const truncateOverflowedRanks: ReadingStep = (readings) =>
  readings.map((reading) => {
    const { rank = '' } = reading.values;
    if (!reading.rule.id.startsWith('open-mpi.') || !(Number(rank) >= UINT32_RANGE)) return reading;
    return { ...reading, values: { ...reading.values, rank: `${BigInt.asUintN(32, BigInt(rank))}` } };
  });
