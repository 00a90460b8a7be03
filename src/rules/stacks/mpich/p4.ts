/** The p4 device of MPICH 1, which old programs still bundle. */
import { FIND_DEAD_PEER } from '../../advice/debugging.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'MPICH 1',
  emitter: 'library',
  implies: { mpi: 'mpich' },
  rules: [
    {
      id: 'p4.signal',
      role: 'origin',
      cause: 'unknown',
      match: ['p%{rank}_\\d+: (?:\\([\\d.]+\\) )?p4_error: interrupt SIG(?:SEGV|FPE|BUS): %{signal}'],
      fatal: true,
      ending: 'exit',
      title: '{who} ended with {signal|signal}',
      explanation: 'p4 catches the signal and ends the job.',
      examples: ['p3_7120:  p4_error: interrupt SIGSEGV: 11'],
    },
    {
      id: 'p4.peer-gone',
      role: 'knock-on',
      match: [
        '(?:p4_error: (?:net_recv (?:read|recv)|net_send write|interrupt SIG(?:x|INT)|socket_recv_on_fd|Found a dead connection)|net_send: could not write to fd)',
      ],
      title: 'A process lost contact with another',
      explanation: 'The other end had already gone.',
      advice: [FIND_DEAD_PEER],
      examples: ['p2_7120:  p4_error: net_recv read:  probable EOF on socket: 1'],
    },
    {
      id: 'p4.not-started',
      role: 'origin',
      cause: 'launch.remote',
      match: ['(?:Timeout in|Child process exited while) making connection to remote process on %{peer}'],
      tier: 'crash',
      priority: 5,
      fatal: true,
      blame: 'peer',
      title: 'A process could not be started on {peer}',
      explanation: 'p4 starts ranks through rsh or ssh, and this one never called back.',
      advice: [
        {
          text: 'Check that the remote shell works without a password, and choose it with P4_RSHCOMMAND.',
          command: 'ssh {peer} true',
        },
      ],
      examples: [
        'p0_7120:  p4_error: Child process exited while making connection to remote process on cn002: 0',
      ],
    },
    {
      id: 'p4.cannot-call-back',
      role: 'origin',
      cause: 'network.tcp',
      match: [
        'p4_error: (?:rm_start: net_conn_to_listener failed|Could not gethostbyname|Timeout in establishing connection to remote)',
      ],
      tier: 'program-error',
      fatal: true,
      blame: 'nobody',
      title: 'A process could not connect to the first one',
      explanation: 'It started, but a firewall or a wrong address for a host name kept it from calling back.',
      advice: [
        {
          text: "Check that no host's name stands for 127.0.0.1 in /etc/hosts, and that no firewall runs between the nodes.",
        },
      ],
      replacesCauseAdvice: true,
      examples: ['rm_3311:  p4_error: rm_start: net_conn_to_listener failed: 40211'],
    },
    {
      id: 'p4.shared-memory',
      role: 'origin',
      cause: 'limit.shm',
      match: [
        '(?:p4_error: (?:alloc_p4_msg failed|semget failed|OOPS: (?:shmget|shmat|semop))|p4_shmalloc returning NULL)',
      ],
      tier: 'specific-fault',
      priority: 7,
      fatal: true,
      title: 'p4 ran out of shared memory or semaphores',
      explanation: 'Its fixed pool is too small, or crashed jobs have left semaphores behind.',
      advice: [
        {
          text: 'Enlarge the pool, and remove what ipcs lists under your name with ipcrm.',
          command: 'export P4_GLOBMEMSIZE=268435456',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['p0_7120:  p4_error: semget failed for setnum: 0'],
    },
  ],
} satisfies RulePack;
