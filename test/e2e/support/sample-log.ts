const steps = Array.from(
  { length: 600 },
  (_, i) => `step ${i + 1} residual ${(1 / (i + 1)).toExponential(3)}`,
);

/** A job that Slurm terminates after an OOM kill on cn042, following 600 lines of progress. */
export const SAMPLE = {
  cause: 'memory.host',
  host: 'cn042',
  text: [
    ...steps,
    'slurmstepd: error: Detected 1 oom_kill event in StepId=4711.0. Some of the step tasks have been OOM Killed.',
    'srun: error: cn042: task 17: Out Of Memory',
    'srun: Terminating StepId=4711.0',
    '',
  ].join('\n'),
};
