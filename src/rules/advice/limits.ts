/** Steps that raise a limit of the job or of its processes. */
import type { Advice } from '../rule.ts';
import { defineRemedy } from './remedy.ts';
import { buildSchedulerAdvice } from './scheduler.ts';

const MEMLOCK = 'Lift the locked-memory limit in the job script, before the launcher.';

export const RAISE_MEMLOCK = defineRemedy(
  'memlock',
  {
    text: `${MEMLOCK} Submit with --propagate=NONE too, or Slurm copies the login node's lower limit into the job.`,
    command: 'ulimit -l unlimited',
    when: { scheduler: 'slurm' },
  },
  {
    text: `${MEMLOCK} For Docker, pass --ulimit memlock=-1.`,
    command: 'ulimit -l unlimited',
    when: { scheduler: '?' },
  },
  { text: MEMLOCK, command: 'ulimit -l unlimited' },
);

export const RAISE_FILE_LIMIT: Advice = {
  remedy: 'file-limit',
  text: 'Raise the limit on open files to its maximum, in the job script before the launcher. For ranks started by ssh, do so in your shell start-up file.',
  command: 'ulimit -n $(ulimit -Hn)',
};

export const RAISE_PROCESS_LIMIT: Advice = {
  remedy: 'process-limit',
  text: 'Raise the limit on processes and threads before the launcher, and end processes left over from earlier runs.',
  command: 'ulimit -u $(ulimit -Hu)',
};

export const LIMIT_THREADS: Advice = {
  remedy: 'thread-count',
  text: "Stop every rank from starting a thread for every core: ranks times threads must be at most the node's cores.",
  command: 'export OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 MKL_NUM_THREADS=1',
};

export const FREE_SHARED_MEMORY = defineRemedy(
  'shared-memory',
  {
    text: 'Make room in /dev/shm. A container has only 64 MB there: pass --shm-size=8g or --ipc=host to Docker, or mount an emptyDir with medium Memory in Kubernetes. Elsewhere, remove what crashed jobs left.',
    command: 'df -h /dev/shm; ls -l /dev/shm',
    when: { scheduler: '?' },
  },
  {
    text: 'Make room in /dev/shm: inside a job, remove the files that your crashed jobs left there, or put fewer ranks on the node. A container may need --shm-size.',
    command: 'df -h /dev/shm; ls -l /dev/shm',
  },
);

const MORE_MEMORY = '[[ The job had {memLimit|size}; try {memLimit|double|size}.]]';

export const REQUEST_MEMORY = defineRemedy(
  'request-memory',
  {
    text: `Ask for more memory, with --mem (for a node) or --mem-per-cpu.${MORE_MEMORY} The command below asks for all the memory of each node.`,
    command: 'sbatch --mem=0 --exclusive job.sh',
    when: { scheduler: 'slurm' },
  },
  {
    text: `Raise mem= in the script's own select line (with nodes=, add -l mem=SIZE).${MORE_MEMORY}`,
    when: { scheduler: 'pbs' },
  },
  ...buildSchedulerAdvice(`Ask for more memory, in place of SIZE.${MORE_MEMORY}`, {
    lsf: "bsub -M SIZE -R 'rusage[mem=SIZE]' < job.sh",
    sge: 'qsub -l h_vmem=SIZE job.sh',
  }),
);

const buildTimeRequests = (text: string, clock: string, minutes: string): Advice[] =>
  buildSchedulerAdvice(text, {
    slurm: `sbatch --time=${clock} job.sh`,
    pbs: `qsub -l walltime=${clock} job.sh`,
    lsf: `bsub -W ${minutes} < job.sh`,
    sge: `qsub -l h_rt=${clock} job.sh`,
    flux: `flux batch --time-limit=${minutes}m job.sh`,
  });

export const REQUEST_TIME = defineRemedy(
  'request-time',
  ...buildTimeRequests(
    'Ask for more time. The job had {allowedTime|duration}; this asks for twice that.',
    '{allowedTime|double|clock}',
    '{allowedTime|double|minutes}',
  ).map((step) => ({ ...step, unless: { allowedTime: '?' } })),
  ...buildTimeRequests('Ask for more time, with a margin over what the run needs.', 'HH:MM:SS', '<minutes>'),
  {
    text: "Raise the limit that ended the run: the scheduler's (--time, walltime), the launcher's (MPIEXEC_TIMEOUT, --timeout) or the shell's (ulimit -t).",
  },
);
