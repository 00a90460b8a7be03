import {
  interleaveStreams,
  joinLines,
  padNumber,
  createRandom,
  generateSolverSteps,
  createRange,
} from './random.ts';

/** The kernel kills one rank of 4,096 for lack of memory, and all the others lose their peers. */
export function generateOutOfMemoryLog(): string {
  const random = createRandom(37);
  const [rankCount, ranksPerNode, killedRank] = [4096, 32, 2931];
  const formatHost = (rank: number): string => `cn${padNumber(Math.floor(rank / ranksPerNode) + 1, 3)}`;
  const prefixRank = (rank: number, line: string): string => `${padNumber(rank, 4, ' ')}: ${line}`;
  const peerRanks = createRange(rankCount).filter((rank) => rank !== killedRank);
  const errorsByRank = peerRanks.map((rank) => [
    prefixRank(
      rank,
      `[${formatHost(rank)}][[5120,0],${rank}][btl_tcp_frag.c:242:mca_btl_tcp_frag_recv] mca_btl_tcp_frag_recv: readv failed: Connection reset by peer (104)`,
    ),
  ]);
  const errorLines = interleaveStreams(errorsByRank, random);
  errorLines.splice(
    1480,
    0,
    'slurmstepd: error: Detected 1 oom_kill event in StepId=7741902.0. Some of the step tasks have been OOM Killed.',
    `srun: error: ${formatHost(killedRank)}: task ${killedRank}: Out Of Memory`,
  );
  return joinLines([
    'SLURM_JOB_ID=7741902',
    `SLURM_NTASKS=${rankCount}`,
    ...generateSolverSteps(3000, random).map((line) => prefixRank(0, line)),
    prefixRank(killedRank, 'refining patch 88: 41943040 cells'),
    ...errorLines,
    'srun: Terminating StepId=7741902.0',
    'slurmstepd: error: *** STEP 7741902.0 ON cn001 CANCELLED AT 2026-03-09T03:12:44 ***',
    'srun: Job step aborted: Waiting up to 32 seconds for job step to finish.',
  ]);
}

/** Several hosts exceed the retry count to the same peer. */
export function generateFailedLinkLog(): string {
  const random = createRandom(41);
  const reports = [3, 6, 12, 14].map((node) => [
    `[[30217,1],${node * 16 + random(16)}][btl_openib_component.c:3689:handle_wc] from ib${padNumber(node + 1, 2)} to: ib09 error polling LP CQ with status RETRY EXCEEDED ERROR status number 12 for wr_id ${(0x1a2b00 + random(4096)).toString(16)} opcode 0  vendor error 129 qp_idx 0`,
  ]);
  return joinLines([
    ...generateSolverSteps(240, random),
    ...interleaveStreams(reports, random),
    '-'.repeat(74),
    'Primary job  terminated normally, but 1 process returned',
    'a non-zero exit code. Per user-direction, the job has been aborted.',
    '-'.repeat(74),
  ]);
}

/** One rank crashes, and all others print the same backtrace on SIGTERM. */
export function generateOutlierBacktraceLog(): string {
  const random = createRandom(53);
  const crashedRank = 41;
  const outerFrames = ['advance_', 'MAIN__'];
  const traces = createRange(64).map((rank) => {
    const innerFrames =
      rank === crashedRank ? ['limit_slope_', 'compute_flux_'] : ['pmpi_allreduce_', 'global_timestep_'];
    return [
      rank === crashedRank
        ? 'forrtl: severe (174): SIGSEGV, segmentation fault occurred'
        : 'forrtl: error (78): process killed (SIGTERM)',
      'Image              PC                Routine            Line        Source',
      ...[...innerFrames, ...outerFrames].map(
        (routine) =>
          `blast              ${padNumber(routine.length * 40_713, 16)}  ${routine.padEnd(18)} ${padNumber(routine.length * 17, 10, ' ')}  ${routine.replace(/_+$/, '').toLowerCase()}.f90`,
      ),
    ].map((line) => `${padNumber(rank, 2, ' ')}: ${line}`);
  });
  return joinLines([
    ...generateSolverSteps(180, random).map((line) => ` 0: ${line}`),
    ...interleaveStreams(traces, random),
    `srun: error: wren3: task ${crashedRank}: Exited with exit code 174`,
    'srun: Terminating StepId=90417.0',
  ]);
}
