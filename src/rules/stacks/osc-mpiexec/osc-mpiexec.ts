/** The Ohio Supercomputer Center's mpiexec, which starts tasks through the TM interface of PBS and Torque. */
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'OSC mpiexec',
  emitter: 'launcher',
  implies: { launcher: 'osc-mpiexec', scheduler: 'pbs' },
  rules: [
    {
      id: 'osc-mpiexec.task-not-started',
      role: 'origin',
      cause: 'launch.remote',
      // With -v, the next line describes the same event. Event numbers are not ranks.
      match: [
        'evt \\d+ remote system error(?:\\.? mpiexec: process_start_event: evt \\d+ task %{rank} on %{host})?',
      ],
      tier: 'specific-fault',
      fatal: true,
      title: 'Torque could not start a task[[: task {rank} on {host}]]',
      explanation:
        "mpiexec asks the batch system's daemon on each node, pbs_mom, to start the tasks, and one answered with a system error. The other ranks waited for that task, and then lost the launcher.",
      unproved: 'Why pbs_mom failed. Only its own log says.',
      advice: [
        {
          text: 'In a job of the same size, start a trivial task on every core through the same interface.',
          command: 'pbsdsh hostname',
        },
        {
          who: 'admin',
          text: 'Read the pbs_mom log[[ on {host}]] for the time of the job, and trace the job.',
          command: 'tracejob {jobId}',
        },
        { text: 'Until it is mended, try fewer tasks on each node, with mpiexec -npernode.' },
        { who: 'admin', text: 'If the failure comes and goes on large jobs, update Torque.' },
      ],
      examples: [
        'mpiexec: Warning: poll_or_block_event: evt 34 remote system error.\nmpiexec: process_start_event: evt 34 task 32 on cn009.',
      ],
    },
    {
      id: 'osc-mpiexec.tm-failed',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'mpiexec: Error: .{0,60}\\btm_(?:init|spawn|poll|nodeinfo)',
        'mpiexec: Error: .{0,40}pbs_(?:connect|statjob)',
      ],
      tier: 'specific-fault',
      priority: -10,
      fatal: true,
      blame: 'nobody',
      title: 'mpiexec could not talk to the batch system',
      explanation:
        "The launcher starts tasks through the node's pbs_mom, which refused or dropped the request.",
      advice: [
        { text: 'Test the same interface without MPI.', command: 'pbsdsh hostname' },
        { who: 'admin', text: "Check that pbs_mom runs on the job's nodes, and read its log." },
      ],
      examples: [
        'mpiexec: Error: poll_or_block_event: tm_poll: tm: no event.',
        'mpiexec: Error: get_hosts: pbs_connect: Unauthorized Request.',
      ],
    },
    {
      id: 'osc-mpiexec.outside-job',
      role: 'origin',
      cause: 'launch.usage',
      match: ['mpiexec: Error: PBS_JOBID not set in environment'],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'mpiexec was run outside a batch job',
      explanation: 'This mpiexec works only inside a PBS job.',
      advice: [{ text: 'Submit the script with qsub, or start an interactive job.', command: 'qsub -I' }],
      examples: ['mpiexec: Error: PBS_JOBID not set in environment.  Code must be run from a'],
    },
    {
      id: 'osc-mpiexec.too-many-tasks',
      role: 'origin',
      cause: 'launch.resources',
      match: [
        'mpiexec: Error: (?:constrain_nodes|argcv_config|parse_config): .{0,60}(?:only \\d+|not enough|no processors)',
      ],
      tier: 'root-cause',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'mpiexec was asked for more tasks than the job has processors',
      explanation: 'It starts at most one task on each processor that PBS allocated.',
      advice: [{ text: 'Lower -n, or ask for more with -l nodes=N:ppn=M.' }],
      examples: [
        'mpiexec: Error: constrain_nodes: argument -n specifies 16 processors, but only 8 are available.',
      ],
    },
    {
      id: 'osc-mpiexec.task-ended',
      role: 'origin',
      cause: 'unknown',
      match: [
        'mpiexec: Warning: tasks? %{ranks} died with signal %{signal}',
        'mpiexec: Warning: tasks? %{ranks} exited with status %{status}',
      ],
      fatal: true,
      ending: 'exit',
      title: '{who} ended abnormally',
      explanation: "mpiexec lists how the job's tasks ended.",
      examples: [
        'mpiexec: Warning: task 5 died with signal 11 (Segmentation fault).',
        'mpiexec: Warning: tasks 0-3 exited with status 1.',
      ],
    },
    {
      id: 'osc-mpiexec.pmi-broken',
      role: 'knock-on',
      cause: 'launch.pmi',
      match: [
        'mpiexec: Error: (?:handle_pmi|accept_pmi_conn|read_keyvals)',
        'exited (?:before completing MPI startup|oddly---report bug)',
      ],
      title: 'mpiexec lost a task during start-up',
      explanation: 'A task was gone when the launcher tried to answer it.',
      examples: [
        'mpiexec: Error: handle_pmi: response cmd=barrier_out: Bad file descriptor.',
        'mpiexec: Warning: task 2 exited before completing MPI startup.',
      ],
    },
    {
      id: 'osc-mpiexec.killing',
      role: 'teardown',
      match: ['mpiexec: (?:kill_tasks|killall):', 'too fast, no obit'],
      title: 'mpiexec ended the remaining tasks',
      explanation: 'The tasks and hosts in these lines are only being cleaned up.',
      examples: [
        'mpiexec: kill_tasks: killing all tasks.',
        'mpiexec: process_start_event: task 7 on cn002 too fast, no obit.',
      ],
    },
  ],
} satisfies RulePack;
