/** Small job logs for the tests and benchmarks of batches, run comparison and site rules. */

export const generateSteps = (count: number): string =>
  Array.from({ length: count }, (_, i) => `step ${i + 1} residual ${(1 / (i + 1)).toExponential(3)}\n`).join(
    '',
  );

export const formatNodeFailure = (id: number, host: string): string =>
  `slurmstepd: error: *** JOB ${id} ON batch01 CANCELLED AT 2026-03-02T10:00:00 DUE TO NODE FAILURE, SEE SLURMCTLD LOG FOR DETAILS ***\n` +
  `srun: error: Node failure on ${host}\n`;

export const formatOutOfMemory = (id: number, host: string): string =>
  `slurmstepd: error: Detected 1 oom_kill event in StepId=${id}.0. Some of the step tasks have been OOM Killed.\n` +
  `srun: error: ${host}: task 17: Out Of Memory\n`;

export const formatTimeLimit = (id: number): string =>
  `slurmstepd: error: *** JOB ${id} ON batch01 CANCELLED AT 2026-03-02T10:00:00 DUE TO TIME LIMIT ***\n`;

/** cn017 fails three times and cn090 twice. cn042 only runs out of memory, and batch01 only reports. */
export const BATCH_LOGS: Record<string, string> = Object.fromEntries(
  [
    formatNodeFailure(101, 'cn090'),
    formatNodeFailure(102, 'cn017'),
    formatOutOfMemory(103, 'cn042'),
    formatNodeFailure(104, 'cn017'),
    formatOutOfMemory(105, 'cn042'),
    formatTimeLimit(106),
    formatNodeFailure(107, 'cn017'),
    formatNodeFailure(108, 'cn090'),
    formatNodeFailure(109, 'cn200'),
    'Simulation completed successfully\n',
  ].map((finalLines, index) => [`slurm-${101 + index}.out`, generateSteps(20) + finalLines]),
);

const formatStartup = (version: string, hosts: string[]): string =>
  `Solver version ${version}\nReading the mesh\n` +
  hosts.map((host) => `[${host}:4242] Rank ready\n`).join('') +
  'ERROR: cannot open optional table tuning.dat\n';

export const GOOD_RUN = `${formatStartup('4.1.5', ['cn001', 'cn002'])}${generateSteps(1000)}Writing the restart file\nSimulation completed successfully\n`;
export const FAILED_RUN = `${formatStartup('4.2.0', ['cn002', 'cn003', 'cn004'])}${generateSteps(312)}Halo buffer grown again\n${formatOutOfMemory(7, 'cn003')}`;
