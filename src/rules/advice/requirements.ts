import type { Condition } from '../rule.ts';

/** A built-in step whose command matches `pattern` is shown only where `condition` holds. */
export const COMMAND_REQUIREMENTS: [pattern: RegExp, condition: Condition][] = [
  [/(?:^|[ ;])(?:sbatch|srun|sacct|sinfo|scontrol|squeue) /, { scheduler: ['slurm', '?'] }],
  [/^(?:qsub|qstat) /, { scheduler: ['pbs', 'sge', '?'] }],
  [/^(?:bsub|bhist|bqueues) /, { scheduler: ['lsf', '?'] }],
  [/^(?:export )?I_MPI_/, { transport: ['intel-mpi', '?'] }],
  [/^export MV2_/, { transport: ['mvapich', '?'] }],
  [/^export MPICH_/, { transport: ['cray-mpich', 'mpich', '?'] }],
  [/--(?:prte)?mca |^export OMPI_|^ompi_info/, { mpi: ['open-mpi', '?'] }],
];
