/** The daemons (orted, prted) that mpirun starts on the other nodes. */
import { CHECK_OWN_ADDRESS } from '../../advice/fabric.ts';
import {
  COMPARE_INSTALLATIONS,
  PICK_DAEMON_INTERFACE,
  USE_PREFIX,
  buildLauncherSettingAdvice,
} from '../../advice/open-mpi.ts';
import type { RulePack } from '../../rule.ts';

const NAME = '(?:\\[\\S+\\] )?';

export default {
  stack: 'Open MPI',
  emitter: 'launcher',
  implies: { mpi: 'open-mpi' },
  rules: [
    {
      id: 'open-mpi.no-launch-agent',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'The value of the MCA parameter .plm_[rs]sh_agent. was set to a path',
        'No available launching agents were found',
        'was unable to locate a usable .srun. command',
        'is not able to find the executable .qrsh',
      ],
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'Open MPI found no program to reach other nodes with',
      explanation:
        "mpirun looks for ssh, rsh or the scheduler's launcher when it starts, even for a job on one node. Small containers often have none.",
      advice: [
        {
          text: "Install the ssh client (openssh-client), or put the scheduler's commands on PATH.",
          command: 'which ssh srun',
        },
        ...buildLauncherSettingAdvice(
          'For a job on one node, name any harmless program as the agent.',
          'plm_rsh_agent false',
          'plm_ssh_agent false',
        ),
      ],
      replacesCauseAdvice: true,
      examples: [
        'The value of the MCA parameter "plm_rsh_agent" was set to a path\nthat could not be found:',
        'No available launching agents were found',
        'The SLURM process starter for OpenMPI was unable to locate a usable "srun" command in its path',
        'The gridengine pls component is not able to find the executable "qrsh',
      ],
    },
    {
      id: 'open-mpi.daemons-not-started',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'was unable to reliably start one or more daemons',
        'daemon has unexpectedly failed after launch and before communicating back',
        'A daemon (?:\\(pid \\S+\\) )?died unexpectedly (?:with status|on signal)',
        'process starter failed to (?:spawn a daemon|start the daemons)',
        'srun returned non-zero exit status \\(\\d+\\) from launching',
        'component was not able to find the executable .(?:orted|prted)',
        'ERROR: A daemon on node \\S+ failed to start as expected',
        'The cmd line to launch remote daemons is too long',
        'pls:tm: failed to poll for a spawned proc|(?:mpirun|mpiexec): spawn failed with errno',
        'A daemon has no recorded node',
      ],
      tier: 'wrapper',
      priority: 3,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'Open MPI could not start its daemons on the other nodes',
      explanation:
        'mpirun starts a daemon on each node, which must call back over TCP. One did not, so your program never ran.',
      unproved:
        'Which of the reasons in the box applies. The list is always printed; a line just before it often tells.',
      advice: [
        USE_PREFIX,
        {
          text: 'Launch hostname in the same way, and see what the daemons say.',
          command: 'mpirun --debug-daemons --map-by ppr:1:node hostname',
        },
        ...buildLauncherSettingAdvice(
          'Daemons start one another over ssh. If only the first node can log in to the rest, start all from there.',
          'plm_rsh_no_tree_spawn 1',
          'plm_ssh_no_tree_spawn 1',
        ),
        ...PICK_DAEMON_INTERFACE,
      ],
      examples: [
        'ORTE was unable to reliably start one or more daemons.',
        '[cn001:90] ERROR: A daemon on node cn002 failed to start as expected.',
        'An ORTE daemon has unexpectedly failed after launch and before communicating back to mpirun',
        'A daemon died unexpectedly with status',
        'The TM (PBS / Torque) process starter failed to spawn a daemon',
        'srun returned non-zero exit status (4) from launching',
        'The cmd line to launch remote daemons is too long',
        'The rsh PLS component was not able to find the executable "orted',
        '[head:4113] pls:tm: failed to poll for a spawned proc, return status = 17002',
        'A daemon has no recorded node:',
      ],
    },
    {
      id: 'open-mpi.lsf-launch-failed',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'process starter \\(lsb_launch\\) failed to start the daemons(?:%{gap}lsberrno ?: \\(\\d+\\) %{message})?',
      ],
      tier: 'crash',
      priority: -4,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: "LSF refused to start Open MPI's daemons[[: {message}]]",
      explanation: "mpirun starts its daemons through LSF's own launch call, the one behind blaunch.",
      advice: [
        {
          text: 'Test that call without MPI, in the job script. If it fails too, the fault is in LSF.',
          command: 'blaunch hostname',
        },
        ...buildLauncherSettingAdvice('Meanwhile, launch over ssh.', 'plm rsh', 'plm ssh'),
      ],
      examples: [
        'The LSF process starter (lsb_launch) failed to start the daemons on\nthe nodes in the allocation.\n Returned : -1\n lsberrno : (16) Unknown user',
      ],
    },
    {
      id: 'open-mpi.daemon-cannot-connect',
      role: 'origin',
      cause: 'network.tcp',
      match: [
        'A process or daemon was unable to complete a TCP connection',
        'An attempt was made to make a TCP connection between two hosts',
        'is unable to establish a communication connection to the specified daemon',
        'mca_oob_tcp_peer_(?:try|complete)_connect: connect(?:ion| to \\S+) failed',
      ],
      tier: 'weak',
      priority: 5,
      fatal: true,
      blame: 'nobody',
      explains: ['open-mpi.daemons-not-started'],
      title: 'A daemon could not connect to mpirun or to another daemon',
      explanation:
        "The launcher's own TCP connection failed: a firewall, an interface that the other side cannot reach, or a daemon that had already ended.",
      advice: [...PICK_DAEMON_INTERFACE, CHECK_OWN_ADDRESS],
      replacesCauseAdvice: true,
      examples: [
        'A process or daemon was unable to complete a TCP connection\nto another process:',
        '[cn002:17] mca_oob_tcp_peer_try_connect: connect to 10.0.0.1:4410 failed: No route to host (113)',
        'An attempt was made to make a TCP connection between two hosts',
        'ORTE is unable to establish a communication connection to the specified daemon',
      ],
    },
    {
      id: 'open-mpi.no-daemon-interface',
      role: 'origin',
      cause: 'network.setup',
      match: [
        'No network interfaces were found for out-of-band communications',
        'None of the (?:TCP )?networks specified to be included for',
        'communications resulted in no networks being available',
        'No sockets were able to be opened on the available protocols',
        'Unable to open a TCP socket for out-of-band communications',
        'No usable network interfaces were found on this host',
      ],
      tier: 'specific-fault',
      priority: 7,
      fatal: true,
      blame: 'nobody',
      title: 'Open MPI found no network interface for its launcher',
      explanation:
        'The daemons need one IP interface, even on a single node. None is up, or a setting such as oob_tcp_if_include names one that is not there.',
      advice: [
        {
          text: 'List the interfaces, and check that lo is up and that oob_tcp_if_include names one of them.',
          command: 'ip -brief address; env | grep if_include',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'No network interfaces were found for out-of-band communications. We require',
        'None of the TCP networks specified to be included for',
        'networks to be excluded for TCP out-of-band communications resulted in no networks being available',
        'No sockets were able to be opened on the available protocols',
        '[cn001:40] ORTE_ERROR_LOG: Unable to open a TCP socket for out-of-band communications in file oob_tcp.c at line 120',
        'No usable network interfaces were found on this host, so no TCP sockets',
      ],
    },
    {
      id: 'open-mpi.daemon-lost',
      role: 'origin',
      cause: 'launch.daemon-lost',
      match: [
        `has lost communication with a remote daemon(?:[\\s\\S]{0,300}?Remote daemon: ${NAME}on node %{host})?`,
        'has lost communication with its daemon located on node:(?: hostname: %{host})?',
        'has detected that a required daemon terminated during execution',
      ],
      tier: 'weak',
      priority: 4,
      fatal: true,
      blame: 'host',
      explains: ['open-mpi.daemons-not-started'],
      title: 'mpirun lost its daemon[[ on {host}]]',
      explanation:
        "The daemon that looks after that node's ranks died, or its connection broke. mpirun then ends the job.",
      unproved:
        'Why: the node may have run out of memory, crashed or lost its network, or the scheduler may have killed the daemon.',
      examples: [
        'ORTE has lost communication with a remote daemon.\n\n  HNP daemon   : [[61,0],0] on node cn001\n  Remote daemon: [[61,0],3] on node cn004',
        'ORTE has lost communication with its daemon located on node:\n\n  hostname:  cn004',
        'mpirun has detected that a required daemon terminated during execution',
      ],
    },
    {
      id: 'open-mpi.daemon-silent',
      role: 'origin',
      cause: 'launch.daemon-lost',
      match: [
        'mca_oob_tcp_msg_(?:recv|send_handler): (?:readv|writev) failed: (?:Connection timed out|No route to host)',
      ],
      tier: 'weak',
      priority: 4,
      fatal: true,
      blame: 'nobody',
      title: 'A daemon stopped answering',
      explanation: 'The connection was not closed but went dead, as when a node hangs or loses its network.',
      examples: [
        '[cn001:33] [[12,0],0]-[[12,0],5] mca_oob_tcp_msg_recv: readv failed: Connection timed out (110)',
      ],
    },
    {
      id: 'open-mpi.no-route',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'does not know how to route a message to the specified daemon(?: located on the indicated node: my node: \\S+ target node: %{peer})?',
      ],
      tier: 'weak',
      priority: 3,
      fatal: true,
      confidence: 'possible',
      blame: 'peer',
      title: 'mpirun had no way to reach its daemon[[ on {peer}]]',
      explanation:
        'That daemon never started, or had ended. Despite the wording, this is seldom a bug in Open MPI.',
      advice: [
        ...buildLauncherSettingAdvice(
          'Start and reach every daemon directly from mpirun.',
          'routed direct --mca plm_rsh_no_tree_spawn 1',
          'plm_ssh_no_tree_spawn 1',
        ),
      ],
      examples: [
        'ORTE does not know how to route a message to the specified daemon\nlocated on the indicated node:\n\n  my node:   cn001\n  target node:  cn004',
      ],
    },
    {
      id: 'open-mpi.data-unpack',
      role: 'origin',
      cause: 'env.library',
      match: [
        '(?:ORTE_ERROR_LOG|PRTE ERROR): (?:Data unpack (?:had inadequate space|would read past end|failed)|Pack data mismatch|Unknown data type|Buffer type \\(described)',
      ],
      unless: 'show_help\\.c|pmi_module\\.c',
      tier: 'specific-fault',
      priority: 3,
      fatal: true,
      blame: 'host',
      explains: ['open-mpi.launcher-crash', 'shell.launcher-crashed', 'app.crash'],
      title: "Open MPI's daemons[[ {daemons}]][[ on {hosts}]] probably run another version than mpirun",
      explanation:
        'They could not decode a message from mpirun. Its layout changes between releases, so this is the mark of two installations in one job. A crash of mpirun afterwards follows from it.',
      unproved: 'The version on those nodes: the log never prints it.',
      advice: [COMPARE_INSTALLATIONS, USE_PREFIX],
      replacesCauseAdvice: true,
      examples: [
        '[cn019:3301] [[512,0],18] ORTE_ERROR_LOG: Data unpack had inadequate space in file base/odls_base_default_fns.c at line 410',
      ],
      counterExamples: [
        '[cn001:3301] [[512,0],0] ORTE_ERROR_LOG: Data unpack would read past end of buffer in file util/show_help.c at line 501',
      ],
    },
    {
      id: 'open-mpi.version-mismatch',
      role: 'origin',
      cause: 'env.library',
      match: [
        '(?:Open MPI|PRTE) detected a mismatch in versions between two processes',
        '\\b(?:orted|prted): Error: unknown option',
        'tcp_peer_recv_connect_ack: (?:invalid header type|received different version)',
        'OPAL dss:unpack: got type \\d+ when expecting type',
      ],
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'The nodes run different versions of Open MPI',
      explanation:
        'All processes of a job must come from the same installation. Another node found a different one first on its PATH.',
      advice: [COMPARE_INSTALLATIONS, USE_PREFIX],
      replacesCauseAdvice: true,
      examples: [
        'orted: Error: unknown option "--hnp-topo-sig"',
        '[cn001:40] tcp_peer_recv_connect_ack: invalid header type: 0',
        '[cn001:40] OPAL dss:unpack: got type 9 when expecting type 27',
        'Open MPI detected a mismatch in versions between two processes',
      ],
    },
    {
      id: 'open-mpi.mixed-architectures',
      role: 'origin',
      cause: 'env.library',
      match: [
        'without support for heterogeneous architectures',
        'was not compiled with heterogeneous support',
        'does not currently support multi-endian operations',
      ],
      tier: 'specific-fault',
      priority: 7,
      fatal: true,
      blame: 'nobody',
      title: 'The nodes differ in word size or byte order',
      explanation: 'This Open MPI was built for jobs in which all nodes, and all programs, are of one kind.',
      advice: [
        {
          text: 'Use nodes of one kind, and check that the program is built alike on each.',
          command: 'mpirun --map-by ppr:1:node uname -m',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'This installation of Open MPI was configured without support for\nheterogeneous architectures, but at least one node in the allocation',
        'The build of Open MPI running on host cn002 was not compiled with heterogeneous support',
        'Open MPI does not currently support multi-endian operations',
      ],
    },
    {
      id: 'open-mpi.daemon-connection-closed',
      role: 'knock-on',
      cause: 'launch.daemon-lost',
      match: [
        'mca_oob_tcp_msg_(?:recv|send_handler|send_bytes): (?:readv|writev|write) failed',
        'routed:\\w+: Connection to lifeline',
        'A critical communication path was lost',
        'send a message to a process whose address is unknown',
        'to be sent to a process whose contact information is unknown',
        'oob-tcp: Communication retries exceeded',
        'tcp_peer_send_blocking: send\\(\\) to socket \\d+ failed',
      ],
      title: "A connection between Open MPI's own processes closed",
      explanation: 'The process at the other end, often mpirun, had already ended.',
      examples: [
        '[cn002:17] tcp_peer_send_blocking: send() to socket 9 failed: Broken pipe (32)',
        '[cn019:3301] [[512,0],18]-[[512,0],0] mca_oob_tcp_msg_recv: readv failed: Connection reset by peer (104)',
        '[cn019:3301] [[512,0],18] routed:binomial: Connection to lifeline lost',
        '[cn019:3301] ORTE_ERROR_LOG: A message is attempting to be sent to a process whose contact information is unknown in file rml_oob_send.c at line 105',
        '[cn019:3301] oob-tcp: Communication retries exceeded.  Can not communicate with peer',
        'A critical communication path was lost to',
        'An attempt was made to send a message to a process whose address is unknown',
      ],
    },
    {
      id: 'open-mpi.error-log',
      role: 'knock-on',
      match: ['(?:ORTE_ERROR_LOG|PRTE ERROR|OPAL ERROR): .{1,100} in file'],
      unless: 'show_help\\.c',
      title: 'Open MPI logged an internal status',
      explanation:
        'Each layer that passes a failure on prints such a line. The first one, or a box nearby, says more.',
      examples: [
        '[cn001:40] [[512,0],0] ORTE_ERROR_LOG: Not found in file base/plm_base_launch_support.c at line 81',
      ],
    },
  ],
} satisfies RulePack;
