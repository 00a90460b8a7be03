/** The launcher of Intel MPI 2019 and later, a rewrite of Hydra with messages of its own. */
import { CHOOSE_BOOTSTRAP, LAUNCH_HOSTNAME, LAUNCH_TREE } from '../../advice/mpich.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Intel MPI',
  emitter: 'launcher',
  implies: { mpi: 'intel-mpi', launcher: 'hydra' },
  rules: [
    {
      id: 'intel-mpi.rank-ended',
      role: 'origin',
      cause: 'unknown',
      match: [
        'RANK %{rank} PID %{pid} RUNNING AT %{host} (?:= )?(?<key>KILLED BY SIGNAL: %{signal})',
        'RANK %{rank} PID %{pid} RUNNING AT %{host} (?:= )?(?<key>EXIT STATUS: %{status})',
      ],
      unless: 'EXIT STATUS: (?:c0000|-107374)',
      fatal: true,
      ending: 'exit',
      title: '{who} ended abnormally',
      explanation:
        'Intel MPI prints one box for each rank that ended badly, in rank order. Most boxes with signal 9 come from its own clean-up.',
      examples: [
        '=   RANK 5 PID 4410 RUNNING AT cn042\n=   KILLED BY SIGNAL: 11 (Segmentation fault)',
        '=   RANK 0 PID 912 RUNNING AT cn001\n=   EXIT STATUS: 3',
      ],
    },
    {
      id: 'intel-mpi.windows-crash',
      role: 'origin',
      cause: 'app.crash',
      match: [
        'RANK %{rank} PID %{pid} RUNNING AT %{host} (?:= )?(?<key>EXIT STATUS: (?:-107374\\d+ \\()?(?<code>c0000[0-9a-f]{3}))',
      ],
      tier: 'crash',
      fatal: true,
      confidence: 'certain',
      title: '{who} crashed with Windows status {code}',
      explanation:
        'Windows ended the process. c0000005 is a bad memory access, c00000fd a stack overflow and c0000374 a damaged heap.',
      advice: [
        {
          text: 'Run a debug build on one rank. For c00000fd, link with a larger /STACK or compile Fortran with /heap-arrays.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['=   RANK 2 PID 7120 RUNNING AT DESK7\n=   EXIT STATUS: -1073741819 (c0000005)'],
    },
    {
      id: 'intel-mpi.proxy-not-started',
      role: 'origin',
      cause: 'launch.remote',
      match: ['[Uu]nable to run (?:bstrap_)?proxy(?: on %{peer}(?::\\d+)?)? \\(pid'],
      tier: 'program-error',
      priority: 2,
      fatal: true,
      confidence: 'certain',
      blame: 'peer',
      title: 'The launcher could not start its proxy[[ on {peer}]]',
      explanation:
        "The command that starts Intel MPI's helper on a node (ssh, srun, blaunch or pbsdsh) failed. Exit code 65280 is ssh's own failure, and 32512 a command not found. The numbered reasons below it are a fixed list.",
      unproved: 'Why that command failed, unless its own message stands above.',
      advice: [
        ...CHOOSE_BOOTSTRAP,
        ...LAUNCH_HOSTNAME,
        {
          text: 'Check that the node answers without a password and sees the same installation.',
          command: 'ssh {peer} which hydra_bstrap_proxy',
        },
        {
          who: 'admin',
          text: 'If a firewall stands between the nodes, open a range of ports and name it in I_MPI_PORT_RANGE.',
        },
      ],
      examples: [
        '[mpiexec@cn001] Error: Unable to run bstrap_proxy on cn004 (pid 2211, exit code 65280)',
        '[mpiexec@cn001] Error: Unable to run bstrap_proxy on cn004:8 (pid 2211, exit code 65280)',
        '[mpiexec@cn001] check_exit_codes (hydra_demux_poll.c:114): unable to run proxy on cn002 (pid 41)',
      ],
    },
    {
      id: 'intel-mpi.bootstrap-failed',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        '[Ee]rror setting up the (?:boot?strap|bstrap) proxies',
        '(?:error launching bstrap proxy|error sending proxy ID upstream|cannot launch (?:hydra_)?bstrap_proxy on)',
      ],
      tier: 'wrapper',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'The launcher could not set up its proxies',
      explanation: "Intel MPI's helpers did not all start and call back, so the program never ran.",
      advice: [...CHOOSE_BOOTSTRAP, ...LAUNCH_TREE, ...LAUNCH_HOSTNAME],
      examples: [
        '[mpiexec@cn001] Error setting up the bootstrap proxies',
        '[mpiexec@cn001] HYD_bstrap_setup (i_hydra_bstrap.c:554): error launching bstrap proxy',
      ],
    },
    {
      id: 'intel-mpi.possible-reasons',
      role: 'harmless',
      match: [
        '(?:Host is unavailable\\. Please check that all hosts|Cannot launch hydra_bstrap_proxy or it crashed|Firewall refused connection|bootstrap cannot launch processes on remote host)',
      ],
      title: "Intel MPI's standard list of possible reasons, not a diagnosis",
      explanation: 'The launcher prints the same list whatever went wrong, so it is no evidence.',
      examples: ['[mpiexec@cn001] 3. Firewall refused connection.'],
    },
    {
      id: 'intel-mpi.startup-timeout',
      role: 'origin',
      cause: 'launch.remote',
      match: ['job ending due to startup timeout'],
      tier: 'wrapper',
      priority: -7,
      fatal: true,
      blame: 'nobody',
      title: 'The launcher gave up waiting for the job to start',
      explanation: 'Some proxy never called back. Intel MPI also prints this when srun dies under it.',
      advice: [
        ...LAUNCH_HOSTNAME,
        {
          text: 'If start-up is merely slow, allow more seconds.',
          command: 'export I_MPI_JOB_STARTUP_TIMEOUT=600',
        },
        ...CHOOSE_BOOTSTRAP,
      ],
      examples: ['I_MPI_JOB_STARTUP_TIMEOUT = 60 second(s): job ending due to startup timeout'],
    },
    {
      id: 'intel-mpi.neighbour-proxy-lost',
      role: 'origin',
      cause: 'launch.daemon-lost',
      match: ['[Dd]ownstream from host %{peer} (?:exited abnormally|was killed by signal)'],
      from: ['daemon'],
      tier: 'weak',
      priority: 5,
      fatal: true,
      blame: 'peer',
      explains: ['intel-mpi.proxy-lost'],
      title: 'The proxy on {peer} vanished',
      explanation:
        'Intel MPI runs a helper, the proxy, on each node. The one on {peer} went without reporting, so it crashed, was killed or lost its node.',
      unproved: 'Why the proxy went.',
      advice: [
        {
          remedy: 'recurrence',
          text: 'Run again without {peer}, to see whether the fault follows the node. Nodes that run out of memory often lose their proxy.',
        },
        {
          who: 'admin',
          text: 'Check {peer} for an out-of-memory kill or a reboot.',
          command: 'dmesg -T | tail -50; uptime',
        },
      ],
      examples: [
        '[proxy:0:16@cn017] proxy_check_downstream_work_complition (proxy_cb.c:347): downstream from host cn019 exited abnormally',
      ],
    },
    {
      id: 'intel-mpi.proxy-lost',
      role: 'origin',
      cause: 'launch.daemon-lost',
      match: ['[Dd]ownstream from host %{peer} (?:exited abnormally|was killed by signal)'],
      from: ['launcher', 'none'],
      tier: 'weak',
      priority: 4,
      fatal: true,
      blame: 'peer',
      title: 'mpiexec lost the proxy on {peer}',
      explanation:
        'Intel MPI runs a helper, the proxy, on each node. The one on {peer} went without reporting, so it crashed, was killed or lost its node.',
      unproved:
        'Why it went. On many nodes, the host named may only head the branch of the launch tree that failed.',
      advice: [
        {
          remedy: 'recurrence',
          text: 'Run again without {peer}, to see whether the fault follows the node. Nodes that run out of memory often lose their proxy.',
        },
        {
          who: 'admin',
          text: 'Check {peer} for an out-of-memory kill or a reboot.',
          command: 'dmesg -T | tail -50; uptime',
        },
      ],
      examples: ['[mpiexec@cn001] Error: Downstream from host cn003 exited abnormally'],
    },
    {
      id: 'intel-mpi.proxy-status',
      role: 'knock-on',
      cause: 'launch.daemon-lost',
      match: ['downstream from host \\S+ exited with status', '[Oo]ne of the downstreams exited abnormally'],
      title: 'A proxy ended with an error',
      explanation: 'The launcher lists these while it ends the job, and often names healthy hosts.',
      examples: [
        '[mpiexec@cn001] wait_proxies_to_terminate (i_mpiexec.c:554): downstream from host cn017 exited with status 255',
        '[mpiexec@cn001] Error: One of the downstreams exited abnormally',
      ],
    },
    {
      id: 'intel-mpi.windows-service',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        '\\.c:\\d+\\): (?:(?:unable to|[Cc]annot) connect to (?:the )?(?:hydra )?service|unable to logon by user)',
      ],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      blame: 'nobody',
      title: 'mpiexec could not use the launch service on Windows',
      explanation:
        'On Windows, ranks are started by a service that needs your stored password. It is not running, or refused the account.',
      advice: [
        { text: 'On one machine, bypass the service with mpiexec -localonly.' },
        {
          text: 'Otherwise install it as administrator and store your password.',
          command: 'hydra_service -install; mpiexec -register',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[mpiexec@DESK7] bstrap_launch (service_launch.c:317): unable to connect to service at DESK7:8680',
      ],
    },
  ],
} satisfies RulePack;
