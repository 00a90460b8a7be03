/** The lines with which MPICH and its descendants (Intel MPI, MVAPICH, Cray MPICH) end a process. */
import { ADDRESS_SANITIZER, FIND_DEAD_PEER } from '../../advice/debugging.ts';
import { TRY_TCP } from '../../advice/fabric.ts';
import { TRY_OTHER_RELEASE } from '../../advice/mpich.ts';
import { LABEL_OUTPUT } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

/** MPICH calls the world rank "node"; the rank in brackets is relative to a communicator. */
const ON_NODE = 'on node %{rank} \\(rank \\d+ in comm \\d+\\): ';
const INIT = '(?:PMPI_|MPI_|internal_)(?:Init|Init_thread|Session_init)';

export default {
  stack: 'MPICH',
  emitter: 'library',
  rules: [
    {
      id: 'mpich.abort',
      role: 'origin',
      cause: 'app.error',
      // "process N" counts within the communicator that is named.
      match: [
        `${ON_NODE}application called MPI_Abort\\([^(),]{1,40}, %{code:int}\\)`,
        'application called MPI_Abort\\([A-Z0-9]{1,12}_COMM_WORLD, %{code:int}\\) - process %{rank}',
        'application called MPI_Abort\\((?:[^(),]{1,40}, %{code:int}\\))?',
      ],
      tier: 'wrapper',
      fatal: true,
      marks: 'abort',
      unless: 'MPI_Abort\\([^,]+, (?:59|501\\d\\d059)\\)',
      title: '{who} stopped the job with MPI_Abort[[ (code {code})]]',
      explanation:
        "The program itself decided to give up. MPI only carries that out; the reason is normally in what the same rank printed just before, or in the program's own log file.",
      unproved: 'Why the program gave up.',
      advice: [
        {
          text: 'Find the reason in what the program printed before it called MPI_Abort, on standard output too or in its own log file[[ for rank {rank}]], and correct what it names.',
        },
        ...LABEL_OUTPUT,
      ],
      examples: [
        'Abort(3) on node 17 (rank 17 in comm 0): application called MPI_Abort(MPI_COMM_WORLD, 3) - process 17',
        'application called MPI_Abort(comm=0x84000002, 1) - process 0',
      ],
    },
    {
      id: 'mpich.init-failed',
      role: 'origin',
      cause: 'network.setup',
      // Ranks that fail before they learn their number all call themselves 0.
      match: [`(?:on node (?<rank>[1-9]\\d*) \\(rank \\d+ in comm \\d+\\): )?Fatal error in ${INIT}\\b`],
      tier: 'wrapper',
      priority: -2,
      fatal: true,
      confidence: 'possible',
      title: 'MPI could not start up',
      explanation:
        'MPI_Init failed before the program did any work. The last line of the error stack is the innermost reason; most often no network could be set up.',
      unproved: 'The reason, where the stack is empty or cut off.',
      advice: [
        ...TRY_TCP,
        { text: 'Run a minimal MPI program on one node, then on two, to see where it starts to fail.' },
        {
          text: 'Run again with start-up diagnostics.',
          command: 'export I_MPI_DEBUG=10 FI_LOG_LEVEL=warn',
          when: { mpi: 'intel-mpi' },
        },
      ],
      examples: [
        'Abort(1090191) on node 12 (rank 12 in comm 0): Fatal error in PMPI_Init: Other MPI error, error stack:',
      ],
    },
    {
      id: 'mpich.call-failed',
      role: 'knock-on',
      match: [
        `(?:${ON_NODE})?Fatal error in (?<call>(?:PMPI|MPI|MPIX|internal|internalX)_\\w+): (?:Other MPI error|Unknown error class|See the MPI_ERROR|Error message texts|A process has failed|Internal MPI error)`,
      ],
      unless: `Fatal error in ${INIT}\\b`,
      title: '{who} failed in {call}',
      explanation:
        'The heading only names the call. The last line of the error stack gives the reason, which is often that another rank had already gone.',
      advice: [FIND_DEAD_PEER],
      examples: ['Fatal error in PMPI_Allreduce: Other MPI error, error stack:'],
    },
    {
      id: 'mpich.peer-gone',
      role: 'knock-on',
      match: [
        '(?:MPI[DRCU]\\w*|dequeue_and_set_error|state_\\w+_handler|handle_\\w+) ?\\(\\d+\\)\\.*: (?:Communication error with rank|Communication error$|socket closed|Process failed|Failure during collective|Process was aborted)',
        '(?:read from socket failed|writev? to socket failed|[Ww]rite to socket failed|Unable to write (?:an iovec )?to a socket)',
        '(?:connection closed by peer|connection failure) \\(set=\\d',
        'active connection unexpectedly (?:closed|terminated)',
        'an error occurred while (?:handling an event returned by MPI|the device was waiting for all open)',
        '(?:Communication object revoked|Request pending due to failure|Error while cleaning up failed connection)',
      ],
      unless: 'Connection refused|No route to host|Connection timed out|Network is unreachable',
      explains: ['python.uncaught'],
      title: '{who} lost contact with another rank',
      explanation:
        'The other end closed its connection, which almost always means that it had died first. The rank that prints this is a victim.',
      advice: [FIND_DEAD_PEER],
      examples: [
        'MPID_nem_tcp_recv_handler(1600)..: read from socket failed - Connection reset by peer',
        'dequeue_and_set_error(596)......: Communication error with rank 5',
        'MPID_Finalize(206)..: an error occurred while the device was waiting for all open connections to close',
        'MPIDU_Socki_handle_read(212)...: connection closed by peer (set=0,sock=2)',
        'connection_recv_fail(212)...: active connection unexpectedly closed',
        'MPID_Recv(212)...: Communication object revoked',
      ],
    },
    {
      id: 'mpich.assertion',
      role: 'origin',
      cause: 'runtime.bug',
      match: ['Assertion failed in file (?<path>\\S{1,250}) at line \\d+(?:: %{message}|$)'],
      unless: 'POLLERR|memcpy|_ranges_overlap|dapl_\\w+\\.c at line \\d+: 0',
      tier: 'crash',
      priority: 2,
      fatal: true,
      blame: 'nobody',
      title: 'An internal check of the MPI library failed[[ in {path|basename}]]',
      explanation:
        "MPI found its own state to be impossible[[ ({message})]]. That is a bug in the library, unless the program has overwritten MPI's memory.",
      unproved: 'Whether the program corrupted memory first.',
      advice: [
        {
          text: "Intel MPI's shared-memory heap may be too small. Enlarge it (in MB), or bypass it with I_MPI_FABRICS=ofi.",
          command: 'export I_MPI_SHM_HEAP_VSIZE=8192',
          when: { mpi: 'intel-mpi', path: '~shm' },
        },
        TRY_OTHER_RELEASE,
        {
          ...ADDRESS_SANITIZER,
          text: 'Rule out memory errors in the program by building it with -g -fsanitize=address.',
        },
      ],
      examples: ['Assertion failed in file src/mpid/ch4/src/ch4_progress.h at line 88: made_progress >= 0'],
    },
    {
      id: 'mpich.socket-error',
      role: 'origin',
      cause: 'network.tcp',
      match: ['socksm\\.c at line \\d+: .{0,40}POLLERR'],
      tier: 'weak',
      priority: 2,
      fatal: true,
      confidence: 'possible',
      blame: 'nobody',
      title: 'A TCP connection between ranks failed',
      explanation:
        'poll() reported an error on a socket, and the TCP module treats that as a failed assertion.',
      unproved: 'That the other rank was still alive.',
      advice: [FIND_DEAD_PEER],
      examples: [
        'Assertion failed in file netmod/tcp/socksm.c at line 1826: (it_plfd->revents & POLLERR) == 0',
      ],
    },
    {
      id: 'mpich.internal-error',
      role: 'origin',
      cause: 'runtime.bug',
      match: [
        'INTERNAL ERROR: (?:invalid error code|Invalid error class|unexpected value in case statement)',
        '(?:Internal MPI error!|Unknown error\\. Please file a bug report|Yaksa library returned an error)',
        '(?:received packet of unknown? type|Invalid packet type|invalid vc state|Bad control type: 0x)',
      ],
      // In MPI_Init, the innermost frame of the error stack says more than the error class.
      tier: 'wrapper',
      priority: 3,
      fatal: true,
      title: 'The MPI library met an internal error',
      explanation:
        'MPI reached a state that it has no proper message for. Overwritten memory, or libraries from different releases, can cause that too.',
      advice: [TRY_OTHER_RELEASE],
      examples: [
        'INTERNAL ERROR: invalid error code ffffffff (Ring Index out of range) in MPIDI_OFI_progress:88',
        'Fatal error in PMPI_Wait: Internal MPI error!, error stack:',
        'MPIDI_CH3U_Handle_ordered_recv_pkt(212)...: received packet of unknown type (77)',
      ],
    },
    {
      id: 'mpich.abort-notice',
      role: 'teardown',
      match: ['aborting job:'],
      title: 'MPI is ending the job',
      explanation: 'This follows an error that the same rank has just reported.',
      examples: ['[cli_2]: aborting job:'],
    },
    {
      id: 'mpich.internal-abort',
      role: 'origin',
      cause: 'runtime.bug',
      match: ['internal ABORT - process %{rank}', 'Abort\\(\\d+\\) on node %{rank}: Internal error'],
      tier: 'weak',
      priority: -5,
      fatal: true,
      marks: 'abort',
      title: 'MPI gave up on an internal error in {who}',
      explanation: 'This follows an error that the same rank has just reported.',
      examples: ['internal ABORT - process 4', 'Abort(1) on node 3: Internal error'],
    },
    {
      id: 'mpich.unsupported',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        '\\(\\d+\\)\\.*: (?<message>Function \\w+ not implemented|The function is currently not supported with ucx netmod|Stream is not supported in ch3|User set collective algorithm is not usable|Algorithm selected is not supported|No name publishing service available)',
      ],
      tier: 'program-error',
      fatal: true,
      title: 'This MPI build does not support what was asked of it: {message}',
      explanation: 'Some features depend on the device or network for which MPI was built.',
      advice: [
        {
          text: 'Avoid the feature, or use an MPI build or network provider that has it. Unset any variable that forces a collective algorithm.',
        },
      ],
      examples: ['MPID_Open_port(71)..: Function MPID_Open_port not implemented'],
    },
    {
      id: 'mpich.spawn-failed',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        '(?:Error in spawn call|PMI_Spawn_multiple returned|PMIx_Spawn failed|pmi_spawn_mult failed)',
        '(?:Named port .{0,200}does not exist|spawned process group was unable to connect back|Lookup failed for service name)',
      ],
      tier: 'crash',
      priority: 5,
      fatal: true,
      blame: 'nobody',
      title: 'MPI could not spawn or connect to other processes',
      explanation:
        "MPI_Comm_spawn and its relatives need the launcher's help and free slots. Many schedulers' launchers do not support them.",
      advice: [
        {
          text: "Start the program with this MPI's own mpiexec, and leave room in the allocation for the new processes.",
        },
        {
          text: "Switch on Intel MPI's support for dynamic processes.",
          command: 'export I_MPI_SPAWN=on FI_MLX_NS_ENABLE=1',
          when: { mpi: 'intel-mpi' },
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'MPIDI_Comm_spawn_multiple(225): Error in spawn call',
        'MPID_Comm_connect(212)...: Named port tag#0$ does not exist',
      ],
    },
    {
      id: 'mpich.progress-timeout',
      role: 'origin',
      cause: 'hang',
      match: ['Progress TIMEOUT(?: due to MPIR_CVAR_PROGRESS_TIMEOUT|\\. Check MPIR_CVAR)'],
      tier: 'crash',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: "An MPI call waited longer than MPICH's time-out",
      explanation:
        'The rank that prints this was waiting for another, which is stuck, slow or in a different call.',
      advice: [
        {
          text: 'Find the rank that did not time out. If it was merely busy, raise MPIR_CVAR_PROGRESS_TIMEOUT.',
        },
      ],
      examples: [
        'MPIR_Wait_state(912): Progress TIMEOUT due to MPIR_CVAR_PROGRESS_TIMEOUT set to 60 seconds',
      ],
    },
    {
      id: 'mpich.leak-notice',
      role: 'harmless',
      match: [
        'yaksa: \\d+ leaked handle',
        'MPICH: (?:Builtin communicator \\w+ has pending|freeing inactive persistent request)',
        'In (?:direct|indirect) memory block for handle type',
      ],
      title: 'MPI noticed objects that were never freed',
      explanation:
        'At MPI_Finalize some datatypes, requests or communicators were still allocated. Results are not affected.',
      examples: [
        '[WARNING] yaksa: 4 leaked handle pool objects',
        'MPICH: Builtin communicator 44000000 has pending 2 references',
        'In direct memory block for handle type COMM, 2 handles are still allocated',
      ],
    },
    {
      id: 'mpich.version',
      role: 'context',
      match: [
        'MPICH2? Version: %{mpiVersion:version}',
        '/mpich2?[-/](?<mpiVersion>[1-5]\\.\\d+(?:\\.\\d+)?)',
      ],
      implies: { mpi: 'mpich' },
      title: 'MPICH {mpiVersion}',
      explanation: 'A banner or a path shows the release.',
      examples: ['MPICH Version:      4.2.1', '/opt/mpich-4.1.2/bin/mpiexec -n 4 ./solver'],
      counterExamples: ['/opt/cray/pe/mpich/8.1.28/ofi/gnu/12.3/lib/libmpi_gnu.so'],
    },
  ],
} satisfies RulePack;
