import { ASK_RECURRENCE, CHECK_LINKED_MPI, TRY_MINIMAL_PROGRAM } from '../advice/debugging.ts';
import { MATCH_PMI } from '../advice/launch.ts';
import { LAUNCH_HOSTNAME } from '../advice/mpich.ts';
import { defineRemedy, markAsFallback } from '../advice/remedy.ts';
import { buildAllNodesAdvice, buildJobRecordAdvice, buildSchedulerAdvice } from '../advice/scheduler.ts';
import type { CauseGuide } from '../rule.ts';

const VERBOSE = 'Make the launcher show each remote command and where it stops.';

export const LAUNCH_GUIDES = {
  'launch.usage': {
    label: 'Wrong option or setting',
    summary:
      'The launcher or the scheduler refused an option, a host file or a setting, so the program never ran.',
    advice: [
      ...markAsFallback(
        {
          text: 'Correct or remove the option or setting that the message names, using the manual of the installed version: options differ between launchers and between releases.',
        },
        {
          text: 'If it looks right, retype it, as long dashes and curly quotes come along from web pages, and check that no variable in it is empty.',
        },
      ),
    ],
  },
  'launch.resources': {
    label: 'Request does not fit',
    summary:
      'The launch asked for more ranks, cores, memory or GPUs than the job has, or for a layout that the nodes cannot give.',
    advice: [
      ...markAsFallback(
        {
          text: 'Make ranks times threads fit the cores: ask for more, or start fewer. Inside a job, leave out the rank count and the host list, and the launcher takes them from the scheduler.',
        },
        ...buildSchedulerAdvice('Compare what the job was given with what the launch line asks for.', {
          slurm: 'sacct -j {jobId} -X -o NNodes,NCPUS,AllocTRES%60',
          pbs: 'sort $PBS_NODEFILE | uniq -c',
          lsf: 'echo $LSB_MCPU_HOSTS',
          sge: 'cat $PE_HOSTFILE',
          flux: 'flux resource list',
          unknown: "lscpu | grep -E '^(CPU.s.|Thread|Core|Socket)'",
        }),
        {
          text: 'If several steps must run at once, give each its share with --exact and --mem, or let them share with --overlap.',
          when: { launcher: 'srun' },
        },
      ),
      {
        remedy: 'oversubscribe',
        text: 'For a test, let ranks share cores, at a cost in speed.',
        command: 'mpirun --oversubscribe --bind-to none {program}',
        when: { mpi: 'open-mpi' },
      },
    ],
  },
  'launch.remote': {
    label: 'Remote start failed',
    summary:
      'The launcher could not start its helper on another node, or the helper never called back. Your program did not run there.',
    advice: [
      ...markAsFallback(
        {
          ...ASK_RECURRENCE,
          text: 'Submit the job again. Does it fail every time, and on the same nodes? Leave out a node that keeps failing; if any nodes fail, the launch settings are at fault.',
          when: { scheduler: '*' },
        },
        ...defineRemedy(
          'launch-hostname',
          ...LAUNCH_HOSTNAME.map((step) => ({ ...step, when: { ...step.when, launcher: 'hydra' } })),
          { text: VERBOSE, command: 'mpirun --mca plm_base_verbose 10 hostname', when: { launcher: 'orte' } },
          {
            text: VERBOSE,
            command: 'mpirun --prtemca plm_base_verbose 10 hostname',
            when: { launcher: 'prrte' },
          },
          ...buildAllNodesAdvice(
            'Launch hostname on the same nodes. If that fails too, your program is not at fault, and the node that does not answer is the one to look at.',
            'hostname',
          ),
        ),
        {
          text: 'Check that ssh works between the nodes with no prompt, that their names resolve both ways, and that it finds the same MPI there.',
          command: 'ssh -o BatchMode=yes {host} which mpiexec',
          when: { scheduler: '?' },
        },
      ),
      {
        who: 'admin',
        isFallback: true,
        text: "Check name look-up, the firewall, and the log of sshd or the scheduler's node daemon[[ on {hosts}]].",
      },
    ],
  },
  'launch.pmi': {
    label: 'Start-up exchange failed',
    summary:
      "At the start, ranks learn each other's addresses from the launcher, through PMI or PMIx. That exchange failed, most often because the two speak different kinds.",
    advice: [
      ...MATCH_PMI,
      CHECK_LINKED_MPI,
      ...markAsFallback({
        ...TRY_MINIMAL_PROGRAM,
        text: 'Run a minimal MPI program on two nodes, then at full size. A failure only at size points to a timeout or to one bad node.',
      }),
    ],
  },
  'launch.daemon-lost': {
    label: 'Launcher process lost',
    summary:
      "One of the launcher's own processes died or lost its connection while the job ran. The usual reasons are a node out of memory, a crashed node or a kill from outside.",
    advice: [
      {
        ...ASK_RECURRENCE,
        text: 'Submit the job again. Does it fail every time, and on the same node? Leave out a node[[, such as {hosts},]] that keeps failing. A failure at the same step on any node points to memory: put fewer ranks on each node.',
      },
      ...buildJobRecordAdvice(
        'Ask the scheduler whether the job ran out of memory or time, or lost a node.',
        'ExitCode,MaxRSS,NodeList',
      ),
      {
        who: 'admin',
        text: 'Look[[ on {hosts}]] for a memory kill, a restart or a link that went down at that time.',
        command: 'dmesg -T; last -x reboot',
      },
    ],
  },
} satisfies Record<string, CauseGuide>;
