import { joinLines, createRandom, generateSolverSteps, createRange } from './random.ts';

/** A successful job that prints warnings throughout. */
export function generateHealthyLog(): string {
  const random = createRandom(67);
  return joinLines([
    '-'.repeat(74),
    'WARNING: There was an error initializing an OpenFabrics device.',
    '',
    '  Local host:   heron01',
    '  Local device: mlx5_0',
    '-'.repeat(74),
    '[heron01:20417] 127 more processes have sent help message help-mpi-btl-openib.txt / error in device init',
    ...generateSolverSteps(400, random),
    'Simulation completed successfully.',
    ...createRange(128).map(
      (rank) =>
        `[1772000000.${100_000 + rank * 911}] [heron0${1 + (rank >> 5)}:${20_430 + rank}:0]           mpool.c:55   UCX  WARN  object 0x2b${(0x100000 + random(0xeffff)).toString(16)}c0 was not returned to mpool ucp_requests`,
    ),
    'Note: The following floating-point exceptions are signalling: IEEE_UNDERFLOW_FLAG IEEE_DENORMAL',
  ]);
}
