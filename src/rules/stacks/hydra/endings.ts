/** How Hydra reports the end of a process or a job, and the traces that follow. */
import { LABEL_RANKS } from '../../advice/mpich.ts';
import type { RulePack } from '../../rule.ts';

/** Some pastes lose the box's left edge. */
const EDGE = '(?:= )?';

export default {
  stack: 'Hydra',
  emitter: 'launcher',
  implies: { launcher: 'hydra' },
  rules: [
    {
      id: 'hydra.bad-termination',
      role: 'origin',
      cause: 'unknown',
      match: [
        `(?:PID %{pid} RUNNING AT %{host} ${EDGE}|APPLICATION PROCESSES ${EDGE}|= )(?<key>EXIT CODE: %{status})`,
      ],
      fatal: true,
      ending: 'wait-status',
      explains: ['hydra.exit-string'],
      title: 'A process[[ on {host}]] ended with code {status}',
      explanation: 'Hydra prints this box when a process ends abnormally, and then kills the rest.',
      unproved:
        "The box names the first abnormal process in a node's list, which need not be the first that failed.",
      advice: [LABEL_RANKS],
      examples: [
        '=   BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES\n=   PID 4410 RUNNING AT cn042\n=   EXIT CODE: 139\n=   CLEANING UP REMAINING PROCESSES',
        '=   BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES\n=   EXIT CODE: 11',
      ],
      counterExamples: ['My job dies on two nodes (EXIT CODE: 9)'],
    },
    {
      id: 'hydra.exit-string-fault',
      role: 'origin',
      cause: 'unknown',
      // mpiexec decodes the bitwise OR of all statuses. These values cannot come from its own clean-up.
      match: ['TERMINATED WITH THE EXIT STRING: [A-Za-z ]{1,40}\\(signal (?<signal>4|5|6|7|8|11|24|25)\\)'],
      fatal: true,
      ending: 'exit',
      blame: 'nobody',
      title: 'A process ended with {signal|signal}',
      explanation: "mpiexec sums up how the job's processes ended. It names no rank or host.",
      advice: [LABEL_RANKS],
      examples: ['YOUR APPLICATION TERMINATED WITH THE EXIT STRING: Segmentation fault (signal 11)'],
      counterExamples: ['YOUR APPLICATION TERMINATED WITH THE EXIT STRING: Terminated (signal 15)'],
    },
    {
      id: 'hydra.exit-string',
      role: 'origin',
      cause: 'unknown',
      match: ['TERMINATED WITH THE EXIT STRING: Killed \\(signal (?<signal>9)\\)'],
      fatal: true,
      ending: 'exit',
      blame: 'nobody',
      confidence: 'possible',
      title: 'A process was killed',
      explanation: "mpiexec sums up how the job's processes ended, mixing in the kills of its own clean-up.",
      advice: [LABEL_RANKS],
      examples: ['APPLICATION TERMINATED WITH THE EXIT STRING: Killed (signal 9)'],
    },
    {
      id: 'hydra.rank-signalled',
      role: 'origin',
      cause: 'cancelled',
      // Old releases print the box for exit statuses too, so the exit string must name the same number.
      match: [2, 3, 10, 12, 14].map(
        (signal) =>
          `EXIT CODE: (?<signal>${signal}) = CLEANING UP%{gap}EXIT STRING: [A-Za-z\\d ]{1,30}\\(signal ${signal}\\)`,
      ),
      tier: 'weak',
      priority: 3,
      fatal: true,
      confidence: 'possible',
      blame: 'nobody',
      explains: ['hydra.bad-termination'],
      title: 'A rank was stopped by {signal|signal}',
      explanation:
        'The number in the box is a signal that a person, a script, a timer or the scheduler sends. It is not an exit status of the program.',
      unproved: 'Who sent the signal.',
      examples: [
        '=   EXIT CODE: 2\n=   CLEANING UP REMAINING PROCESSES\nYOUR APPLICATION TERMINATED WITH THE EXIT STRING: Interrupt (signal 2)',
      ],
      counterExamples: [
        '=   EXIT CODE: 2\n=   CLEANING UP REMAINING PROCESSES\nYOUR APPLICATION TERMINATED WITH THE EXIT STRING: Hangup (signal 1)',
      ],
    },
    {
      id: 'hydra.cleanup',
      role: 'teardown',
      match: [
        'BAD TERMINATION OF ONE OF YOUR',
        'CLEANING UP REMAINING PROCESSES',
        'YOU CAN IGNORE THE BELOW CLEANUP',
        'ONE OF THE PROCESSES TERMINATED BADLY',
        'TERMINATED WITH THE EXIT STRING: (?:Hangup|Interrupt|Quit|Terminated|Broken pipe|Unknown|Trace|User|Alarm|Real)',
        'This typically refers to a problem with your application',
        'Please see the FAQ page for debugging suggestions',
        '[Tt]rying to close other downstreams',
      ],
      title: 'Hydra ended the remaining processes',
      explanation:
        'Once one process has failed, the launcher kills the others. The signal in its summary mixes in those kills.',
      examples: [
        '=   CLEANING UP REMAINING PROCESSES',
        'YOUR APPLICATION TERMINATED WITH THE EXIT STRING: Hangup (signal 1)',
        '=   BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES',
        '=   YOU CAN IGNORE THE BELOW CLEANUP MESSAGES',
        'ONE OF THE PROCESSES TERMINATED BADLY: CLEANING UP',
        'This typically refers to a problem with your application.',
        'Please see the FAQ page for debugging suggestions',
        '[mpiexec@cn001] Trying to close other downstreams',
      ],
    },
    {
      id: 'hydra.timeout',
      role: 'origin',
      cause: 'limit.time',
      match: [
        'APPLICATION TIMED OUT(?:, TIMEOUT = %{seconds:int})?',
        '(?:JOB_TIMEOUT = %{seconds:int} second\\(s\\): )?job ending due to application timeout',
        'job ending due to timeout = %{seconds:int}',
      ],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'mpiexec ended the job at its own time limit[[ of {seconds|duration}]]',
      explanation: 'A time-out was set for the launcher itself, apart from any limit of the scheduler.',
      unproved: 'Whether the program was slow or hung.',
      advice: [
        {
          text: 'If the program was still making progress, raise or unset MPIEXEC_TIMEOUT (Intel MPI: I_MPI_JOB_TIMEOUT). Test harnesses often set it.',
          command: "env | grep -E 'MPIEXEC_TIMEOUT|I_MPI_JOB_TIMEOUT'",
        },
      ],
      examples: [
        '[mpiexec@cn001] APPLICATION TIMED OUT, TIMEOUT = 600s',
        'I_MPI_JOB_TIMEOUT = 90 second(s): job ending due to application timeout',
        '[mpiexec@cn001] job ending due to timeout = 90',
      ],
    },
    {
      id: 'hydra.interrupted',
      role: 'origin',
      cause: 'cancelled',
      match: ['Sending Ctrl-C to processes as requested'],
      tier: 'weak',
      priority: 4,
      fatal: true,
      blame: 'nobody',
      title: 'mpiexec was interrupted',
      explanation: 'The launcher received an interrupt, as from Ctrl-C, and passed it on to the ranks.',
      unproved: 'Why the job was interrupted. If it seemed stuck, the hang is the real fault.',
      examples: ['[mpiexec@cn001] Sending Ctrl-C to processes as requested'],
    },
    {
      id: 'hydra.signal-caught',
      role: 'knock-on',
      cause: 'cancelled',
      match: ['Ctrl-C caught\\.\\.\\. cleaning up', '[Pp]ress Ctrl-C again to force abort'],
      title: 'mpiexec was told to stop',
      explanation: 'Older releases print this for SIGTERM from a scheduler too, so it proves no key press.',
      examples: ['Ctrl-C caught... cleaning up processes', '[press Ctrl-C again to force abort]'],
    },
    {
      id: 'hydra.proxy-lost',
      role: 'origin',
      cause: 'launch.daemon-lost',
      match: [
        '\\bcontrol_cb ?\\([^()]{1,160}\\): assert \\(!closed\\) failed',
        '\\bcontrol_cb ?\\([^()]{1,160}\\): unable to read command from proxy',
      ],
      tier: 'weak',
      priority: -4,
      fatal: true,
      blame: 'nobody',
      title: 'mpiexec lost contact with one of its proxies',
      explanation:
        "Hydra runs a helper, the proxy, on each node. One closed its connection without reporting, so it crashed, was killed or lost its node. The host in this line is mpiexec's own.",
      unproved: 'Which node it was, and why its proxy went.',
      advice: [
        {
          text: 'Run again with mpiexec -verbose and see which node falls silent. Nodes that run out of memory often lose their proxy.',
        },
        {
          who: 'admin',
          text: "Check the job's nodes for an out-of-memory kill or a reboot at that time.",
          command: 'dmesg -T | tail -50; uptime',
        },
      ],
      examples: [
        '[mpiexec@cn001] control_cb (pm/pmiserv/pmiserv_cb.c:208): assert (!closed) failed',
        '[mpiexec@cn001] control_cb (ui.c:81): unable to read command from proxy',
      ],
      counterExamples: [
        '[proxy:0:1@cn002] HYD_pmcd_pmip_control_cmd_cb (pm/pmiserv/pmip_cb.c:887): assert (!closed) failed',
      ],
    },
    {
      id: 'hydra.proxy-connection-lost',
      role: 'origin',
      cause: 'launch.daemon-lost',
      match: ['connection to proxy %{int} at host %{peer} failed'],
      tier: 'weak',
      priority: -1,
      fatal: true,
      blame: 'peer',
      title: 'mpiexec lost its connection to the proxy on {peer}',
      explanation: "The launcher's helper on that node crashed, was killed or became unreachable.",
      unproved: 'Why the proxy went.',
      advice: [
        { text: 'Run again without {peer}, to see whether the fault follows the node.' },
        {
          who: 'admin',
          text: 'Check {peer} for an out-of-memory kill or a reboot.',
          command: 'dmesg -T | tail -50; uptime',
        },
      ],
      examples: [
        '[mpiexec@cn001] control_cb (../../pm/pmiserv/pmiserv_cb.c:798): connection to proxy 3 at host cn004 failed',
      ],
    },
    {
      id: 'hydra.proxy-orphaned',
      role: 'knock-on',
      match: [
        '(?:control_cmd_cb|cmd_bcast_non_root|upstream_cb|stdoe_cb|stdio_cb|pmi_cb) ?\\([^()]{1,160}\\): assert \\(!\\*?closed\\) failed',
        '(?:send_cmd_downstream|HYD_pmcd_pmiserv_send_signal|cmd_bcast_root|send_hdr_downstream) ?\\([^()]{1,160}\\): assert',
      ],
      title: 'A healthy proxy found its connection closed',
      explanation: 'When mpiexec gives up, each surviving proxy reports this. Its host is a bystander.',
      examples: [
        '[proxy:0:1@cn002] HYD_pmcd_pmip_control_cmd_cb (pm/pmiserv/pmip_cb.c:887): assert (!closed) failed',
        '[mpiexec@cn001] cmd_bcast_root (ui.c:81): assert (!closed) failed',
      ],
    },
    {
      id: 'hydra.error-trace',
      role: 'knock-on',
      match: [
        'callback returned error status',
        '(?:demux engine )?error waiting for event',
        '(?:launcher|bootstrap device|bootstrap server) returned error waiting for completion',
        'process manager (?:error waiting for completion|returned error launching processes)',
        '(?:HYDU?_sock_(?:write|read)) ?\\([^()]{1,160}\\): (?:write|read) err(?:or|no)',
        '(?:unable to write data to proxy|unable to send (?:signal downstream|SIGUSR1 downstream|response downstream|PMI header upstream))',
        '(?:error sending PMI response|PMI handler returned error|unable to handle PMI command|error writing PMI line)',
        '(?:create process returned error|launch_procs returned error|poll for event error|check exit codes error)',
        '(?:error forwarding cmd downstream|error pushing generic command downstream|error waiting for proxies to terminate)',
        '(?:argument matching returned error|error parsing input array|unable to parse user arguments|error parsing parameters)',
      ],
      title: 'Hydra passed an error up',
      explanation:
        "Hydra prints one line for each function that an error passes through. Only a trace's first line says what happened.",
      examples: [
        '[proxy:0:1@cn002] HYDT_dmxu_poll_wait_for_event (tools/demux/demux_poll.c:76): callback returned error status',
        '[proxy:0:1@cn002] main (pmip.c:64): demux engine error waiting for event',
        '[mpiexec@cn001] HYDT_bsci_wait_for_completion (ui.c:81): launcher returned error waiting for completion',
        '[mpiexec@cn001] main (ui.c:81): process manager error waiting for completion',
        '[mpiexec@cn001] HYDU_sock_write (ui.c:81): write error (Broken pipe)',
        '[mpiexec@cn001] ui_cmd_cb (ui.c:81): unable to send signal downstream',
        '[proxy:0:1@cn002] pmi_cb (pmip.c:64): PMI handler returned error',
        '[proxy:0:1@cn002] launch_procs (pmip.c:64): create process returned error',
        '[mpiexec@cn001] main (ui.c:81): error forwarding cmd downstream',
        '[mpiexec@cn001] parse_args (ui.c:81): error parsing input array',
      ],
    },
    {
      id: 'hydra.child-ended-badly',
      role: 'knock-on',
      match: ['one of the processes terminated badly; aborting'],
      from: ['launcher', 'none'],
      title: 'mpiexec saw one of its children fail',
      explanation:
        'A process that mpiexec had started, usually ssh or srun carrying a proxy, returned an error. This follows almost any failure.',
      examples: [
        '[mpiexec@cn001] HYDT_bscu_wait_for_completion (tools/bootstrap/utils/bscu_wait.c:75): one of the processes terminated badly; aborting',
      ],
    },
    {
      id: 'hydra.notice',
      role: 'harmless',
      match: [
        'cache_put_flush ?\\([^()]{1,160}\\): assert \\(s\\) failed',
        'WARNING: too many ssh connections to',
        'add to kvs: duplicate key',
        "we don't understand (?:this command|the response)",
      ],
      title: 'A notice from Hydra',
      explanation: 'The launcher carries on after this line.',
      examples: [
        '[mpiexec@cn001] WARNING: too many ssh connections to cn002; waiting 6 seconds',
        '[proxy:0:1@cn002] cache_put_flush (pmip.c:64): assert (s) failed',
        '[mpiexec@cn001] add to kvs: duplicate key',
        "[proxy:0:1@cn002] we don't understand this command put; forwarding upstream",
      ],
    },
  ],
} satisfies RulePack;
