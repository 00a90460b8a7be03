/** Steps that read or change a job, each in the words of the scheduler or launcher that the log shows. */
import type { Advice, Template } from '../rule.ts';
import type { Cause, SCHEDULERS } from '../../model/vocabulary.ts';
import { defineRemedy } from './remedy.ts';

/** `unknown` stands for a log that names no scheduler. */
type SchedulerCommands = Partial<Record<(typeof SCHEDULERS)[number] | 'unknown', Template>>;

/** One step for each scheduler in `commands`, of which a job sees only its own. */
export function buildSchedulerAdvice(
  text: Template,
  commands: SchedulerCommands,
  who?: Advice['who'],
): Advice[] {
  return Object.entries(commands).map(([name, command]) => ({
    who,
    text,
    command,
    when: { scheduler: name === 'unknown' ? '?' : name },
  }));
}

/** How each launcher starts a program with one rank a node. */
const ONCE_PER_NODE: [launchers: string[], prefix: string][] = [
  [['hydra'], 'mpiexec -ppn 1 -n {nodes}'],
  [['pals'], 'mpiexec --ppn 1 -n {nodes}'],
  [['orte', 'prrte'], 'mpirun --map-by ppr:1:node'],
  [['srun'], 'srun --ntasks-per-node=1 --ntasks={nodes}'],
  [['aprun'], 'aprun -N 1 -n {nodes}'],
  [['flux'], 'flux run -N {nodes} --tasks-per-node=1'],
  [['osc-mpiexec'], 'mpiexec -pernode'],
];

/** Runs `command` where the ranks run, since limits, mounts and devices differ from the login node's. */
export function buildAllNodesAdvice(text: Template, command: Template): Advice[] {
  return [
    ...ONCE_PER_NODE.map(([launcher, prefix]) => ({
      text,
      command: `${prefix} ${command}`,
      when: { launcher },
    })),
    { text, command, when: { launcher: ['torchrun', '?'] } },
  ];
}

export const buildJobRecordAdvice = (text: Template, sacctFields: string): Advice[] =>
  defineRemedy(
    'job-record',
    ...buildSchedulerAdvice(text, {
      slurm: `sacct -j {jobId} -o JobID,State%24,${sacctFields}`,
      pbs: 'qstat -xf {jobId}',
      lsf: 'bhist -l {jobId}',
      sge: 'qacct -j {jobId}',
      flux: 'flux job eventlog {jobId}',
    }),
  );

/** Has a command only if the log names the hosts. */
export const buildExcludeAdvice = (text: Template): Advice[] =>
  defineRemedy(
    'exclude-hosts',
    ...buildSchedulerAdvice(text, {
      slurm: 'sbatch --exclude={hosts|nodeList} job.sh',
      flux: 'flux batch --requires=-host:{hosts|nodeList} job.sh',
    }).map((step) => ({ ...step, unless: { hosts: '?' } })),
    { text },
  );

export const AVOID_FAILED_NODE = buildExcludeAdvice(
  'Submit the job again, from its last checkpoint and without the faulty node[[ {hosts}]]. Your program needs no change.',
);

const FEWER_RANKS =
  'Put fewer ranks on each node and use more nodes, so that each rank has more to itself.[[ The job had {ranksPerNode} a node.]]';

export const FEWER_RANKS_PER_NODE = defineRemedy(
  'fewer-ranks',
  { text: `${FEWER_RANKS} The option is --nproc_per_node.`, when: { launcher: 'torchrun' } },
  {
    text: FEWER_RANKS,
    command: 'mpiexec -ppn {ranksPerNode|half} -n {worldSize} {program}',
    when: { launcher: 'hydra', ranksPerNode: '>1' },
  },
  {
    text: FEWER_RANKS,
    command: 'mpirun --map-by ppr:{ranksPerNode|half}:node {program}',
    when: { launcher: ['orte', 'prrte'], ranksPerNode: '>1' },
  },
  {
    text: FEWER_RANKS,
    command: 'sbatch --nodes={nodes|double} --ntasks-per-node={ranksPerNode|half} job.sh',
    when: { launcher: ['srun', '?'], scheduler: 'slurm', ranksPerNode: '>1' },
  },
  {
    text: 'Spread the problem over more nodes, or make it smaller: each node already runs only one rank.',
    when: { ranksPerNode: '1' },
  },
  { text: `${FEWER_RANKS} The option is mpiexec -ppn.`, when: { launcher: 'hydra' } },
  { text: `${FEWER_RANKS} The option is mpirun --map-by ppr:N:node.`, when: { launcher: ['orte', 'prrte'] } },
  { text: `${FEWER_RANKS} The option is --ntasks-per-node.`, when: { scheduler: 'slurm' } },
  { text: `${FEWER_RANKS} The option is aprun -N.`, when: { launcher: 'aprun' } },
  { text: `${FEWER_RANKS} The option is mpiexec --ppn.`, when: { launcher: 'pals' } },
  { text: `${FEWER_RANKS} The option is --tasks-per-node.`, when: { launcher: 'flux' } },
  { text: `${FEWER_RANKS} The option is -npernode.`, when: { launcher: 'osc-mpiexec' } },
  { text: FEWER_RANKS },
);

const LABEL =
  'Run again with each line labelled by its rank, and keep standard error, to see what the failing rank prints last.';

export const LABEL_OUTPUT = defineRemedy(
  'label-output',
  {
    text: LABEL,
    command: 'mpiexec -prepend-rank -print-all-exitcodes {program}',
    when: { launcher: 'hydra' },
  },
  { text: LABEL, command: 'mpirun --tag-output {program}', when: { launcher: 'orte' } },
  { text: LABEL, command: 'mpirun --output tag {program}', when: { launcher: 'prrte' } },
  { text: LABEL, command: 'srun --label --unbuffered {program}', when: { launcher: 'srun' } },
  { text: LABEL, command: 'flux run --label-io {program}', when: { launcher: 'flux' } },
  { text: LABEL, command: 'mpiexec --label {program}', when: { launcher: 'pals' } },
  { text: `${LABEL} Give torchrun --tee 3 and --log-dir.`, when: { launcher: 'torchrun' } },
  {
    text: `${LABEL} The option is --label in srun, -prepend-rank in MPICH and Intel MPI, and --tag-output in Open MPI.`,
    when: { launcher: '?', mpi: '?', scheduler: ['slurm', '?'] },
    unless: { transport: 'nccl' },
  },
  { text: LABEL },
);

export const SLURM_NODE_LOG: Advice = {
  who: 'admin',
  text: "Read slurmd's log[[ on {hosts}]] for the time of the failure[[ of job {jobId}]]: it holds the reason that the job is not told.",
  command: 'journalctl -u slurmd',
};

/** For `explains`: what the survivors report once a scheduler or the kernel has killed part of a job. */
export const AFTER_A_KILL: Cause[] = ['launch.daemon-lost', 'cancelled'];
