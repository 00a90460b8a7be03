/** Ranks that could not be started on their node. */
import { FIX_EXECUTABLE } from '../../advice/launch.ts';
import { FREE_SHARED_MEMORY, RAISE_FILE_LIMIT } from '../../advice/limits.ts';
import { LOCAL_TMPDIR, NO_SINGLE_COPY } from '../../advice/open-mpi.ts';
import type { RulePack } from '../../rule.ts';

const CANNOT_RUN =
  'was unable to launch the specified application as it (?:could not (?:access or execute|access|find) an|lacked permissions to execute an) executable';

export default {
  stack: 'Open MPI',
  emitter: 'launcher',
  implies: { mpi: 'open-mpi' },
  rules: [
    {
      id: 'open-mpi.program-not-found',
      role: 'origin',
      cause: 'env.executable',
      match: [
        'was unable to find the specified executable file(?:[\\s\\S]{0,500}?Executable: %{path})?',
        `${CANNOT_RUN}:?(?: Executable: %{path})?`,
        'Failed to find (?:or execute )?the following executable:(?: Host: \\S+ Executable: %{path})?',
        'Could not execute the executable "%{path}',
        'tried to fork a new process via the .execve. system call but failed(?:[\\s\\S]{0,600}?Application name: %{path} Error: (?<reason>Exec format error|Permission denied))?',
      ],
      unless: 'Executable: [-–—]',
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'mpirun could not find or run the program[[ {path}]][[: {reason}]]',
      explanation:
        'The file is missing, is not executable, or is not on PATH. mpirun takes the first word that is not one of its options to be the program.',
      advice: [
        ...FIX_EXECUTABLE,
        {
          text: 'Check the file. If the name is not that of your program, an option before it is misspelt or lacks its value.',
          command: 'ls -lL {path}',
          unless: { evidence: ['~Exec format error', '~Permission denied'] },
        },
      ],
      examples: [
        'mpirun was unable to find the specified executable file, and therefore\ndid not launch the job.\n\nNode:       cn001\nExecutable: solver',
        'mpirun was unable to launch the specified application as it could not access\nor execute an executable:\n\nExecutable: ./solver\nNode: cn001',
        'Failed to find the following executable:\n\nHost:       cn001\nExecutable: solver',
        'Could not execute the executable "./solver": Exec format error',
        'Open MPI tried to fork a new process via the "execve" system call but failed(?:[\\s\\S]{0,600}?Application name: %{path} Error: (?<reason>Exec format error|Permission denied))?',
        'prterun was unable to launch the specified application as it could not\naccess an executable:\n\n   Executable: ./solver',
      ],
    },
    {
      id: 'open-mpi.program-missing-on-node',
      role: 'origin',
      cause: 'env.executable',
      match: [
        `${CANNOT_RUN}: Executable: %{path} Node: %{host} while attempting to start process rank (?<rank>[1-9]\\d*)`,
      ],
      tier: 'root-cause',
      priority: 1,
      fatal: true,
      confidence: 'certain',
      title: '{path} cannot be run on {host}',
      explanation:
        'The first rank to fail is not rank 0, so the program is probably on some nodes only. mpirun does not copy it.',
      advice: [
        {
          text: 'Put the program on a file system that all nodes share, or copy it to the same path on each. For one small file, --preload-binary does that.',
          command: 'ssh {host} ls -lL {path}',
        },
      ],
      examples: [
        'mpirun was unable to launch the specified application as it could not access\nor execute an executable:\n\nExecutable: ./solver\nNode: cn002\n\nwhile attempting to start process rank 16.',
      ],
      counterExamples: [
        'mpirun was unable to launch the specified application as it could not access\nor execute an executable:\n\nExecutable: ./solver\nNode: cn001\n\nwhile attempting to start process rank 0.',
      ],
    },
    {
      id: 'open-mpi.option-taken-for-program',
      role: 'origin',
      cause: 'launch.usage',
      match: [
        'was unable to find the specified executable file[\\s\\S]{0,500}?Executable: (?<option>[-–—]\\S*)',
      ],
      tier: 'root-cause',
      priority: 1,
      fatal: true,
      blame: 'nobody',
      title: 'mpirun took {option} for the program',
      explanation:
        'That word is not an option that this mpirun knows. A long dash, copied from a web page, does this.',
      examples: [
        'mpirun was unable to find the specified executable file, and therefore\ndid not launch the job.\n\nNode:       cn001\nExecutable: –np',
      ],
    },
    {
      id: 'open-mpi.no-working-directory',
      role: 'origin',
      cause: 'env.executable',
      match: [
        '(?:change to|could not (?:find|access)) the specified working directory:?(?: Working directory: %{path} Node: %{host})?',
        'Failed to change to the working directory: Host: %{host} Directory: %{path}',
      ],
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      blame: 'host',
      title: 'The working directory[[ {path}]] cannot be used[[ on {host}]]',
      explanation:
        'Each rank starts in the same directory as mpirun, or in the one given with --wdir. It is missing or closed to you there.',
      advice: [{ text: 'Run from a directory that all nodes share, or name one with --wdir.' }],
      examples: [
        'mpirun was unable to launch the specified application as it could not\nchange to the specified working directory:\n\nWorking directory: /data/run7\nNode: cn002',
        'Failed to change to the working directory:\n\nHost:      cn002\nDirectory: /data/run7',
      ],
    },
    {
      id: 'open-mpi.too-many-files',
      role: 'origin',
      cause: 'limit.files',
      match: [
        '(?:PMIX|PRTE)_ERR_SYS_LIMITS_(?:PIPES|SOCKETS|FILES)',
        'system limit (?:on|exceeded on) number of (?:pipes|network connections|files)',
        'A pipe could not be setup between a daemon and one of its local',
        'pipe function call failed when setting up I/O forwarding',
        'mca_oob_tcp_accept: accept\\(\\) failed: Too many open files',
        'accept\\(3\\) system call failed on a TCP socket[\\s\\S]{0,700}?Errno: 2[34]',
        '\\[(?:warn|err)\\] (?:evutil|evsig|epoll)\\w*: .{0,20}Too many open files',
        'accept\\(\\) failed with errno 2[34]\\b',
      ],
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'Open MPI ran out of file descriptors',
      explanation:
        'The launcher holds several pipes for every rank on its node, and a socket for every daemon. The limit on open files was too low for that.',
      advice: [
        RAISE_FILE_LIMIT,
        {
          text: 'Or let mpirun raise it on every node.',
          command: 'mpirun --mca opal_set_max_sys_limits 1 {program}',
          when: { launcher: 'orte' },
        },
        {
          text: 'Or let mpirun raise it on every node.',
          command: 'mpirun --prtemca prte_set_max_sys_limits 1 {program}',
          when: { launcher: 'prrte' },
        },
      ],
      examples: [
        '[cn017:3531] PMIX ERROR: PMIX_ERR_SYS_LIMITS_PIPES in file base/iof_base_setup.c at line 130',
        '[cn001:52] [[9,0],0] ORTE_ERROR_LOG: The system limit on number of pipes a process can open was reached in file odls_default_module.c at line 330',
        '[cn001:52] ORTE_ERROR_LOG: A pipe could not be setup between a daemon and one of its local processes in file odls_default_module.c at line 330',
        '[cn001:52] mca_oob_tcp_accept: accept() failed: Too many open files (24).',
        'WARNING: The accept(3) system call failed on a TCP socket.\n\n  Local host: cn001\n  PID: 52\n  Errno: 24 (Too many open files)',
        'Error: pipe function call failed when setting up I/O forwarding',
        '[err] evsig_init_: socketpair: Too many open files',
        'mca_btl_tcp_component_accept] accept() failed with errno 24.',
      ],
    },
    {
      id: 'open-mpi.too-many-processes',
      role: 'origin',
      cause: 'limit.processes',
      match: [
        '(?:PMIX|PRTE)_ERR_SYS_LIMITS_CHILDREN',
        'system limit on number of children a process can have was reached',
        'system limit exceeded on number of processes that can be started(?: Node: %{host})?',
      ],
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      blame: 'host',
      title: 'Open MPI could not start another process[[ on {host}]]',
      explanation:
        'The system refused to fork. Open MPI blames the process limit for any such refusal, also one for lack of memory.',
      examples: [
        '[cn017:3531] PMIX ERROR: PMIX_ERR_SYS_LIMITS_CHILDREN in file odls_default_module.c at line 571',
        '[cn001:52] [[9,0],0] ORTE_ERROR_LOG: The system limit on number of children a process can have was reached in file odls_default_module.c at line 640',
        'Error: system limit exceeded on number of processes that can be started Node',
      ],
    },
    {
      id: 'open-mpi.start-failed',
      role: 'knock-on',
      cause: 'launch.remote',
      match: [
        'was unable to (?:start|launch) the specified application as it encountered an error(?:: Error (?:code|name): .{0,80}(?: Error name: .{1,80})?)?',
      ],
      title: 'mpirun could not start the ranks',
      explanation: 'The reason is in the lines around this one.',
      examples: [
        'mpirun was unable to start the specified application as it encountered an\nerror on node cn002.',
      ],
    },
    {
      id: 'open-mpi.session-directory',
      role: 'origin',
      cause: 'storage.io',
      match: [
        'call to mkdir was unable to create the desired directory:(?: Directory: %{path} Error: (?<message>[A-Z][a-z /-]{5,40}))?',
        'opal_os_dirpath_create: Error: Unable to create',
        '(?:orte|prte)_session_dir failed',
        '(?:ORTE_ERROR_LOG|PRTE ERROR): .{1,40} in file \\S{0,200}session_dir\\.c',
        'temporary directories required by \\w+(?: MPI)? is on the list of prohibited',
        'unable to set a directory to the desired mode',
        'restriction for Unix.s socket.s path-length',
        'PMIx has detected a temporary directory name that results in a path that is too long',
        'ORTE_ERROR_LOG: Bad parameter in file \\S*orted/pmix/pmix_server\\.c',
      ],
      unless: 'No space left|quota exceeded',
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      blame: 'host',
      title: 'Open MPI could not set up its session directory[[ on {host}]]',
      explanation:
        "Each job keeps sockets and shared files under TMPDIR. That place is missing, read-only, someone else's, or has too long a path.",
      advice: [
        LOCAL_TMPDIR,
        {
          text: 'If several jobs start at once on a node, give each its own directory, as one may remove what another is using.',
          command: 'export TMPDIR=$(mktemp -d)',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'A call to mkdir was unable to create the desired directory:\n\n  Directory: /scratch/tmp/ompi.cn002.1000\n  Error:     Permission denied',
        '[cn002:71] opal_os_dirpath_create: Error: Unable to create the sub-directory (/scratch/tmp)',
        '[cn002:71] [[9,0],1] ORTE_ERROR_LOG: Error in file util/session_dir.c at line 107',
        '  orte_session_dir failed\n  --> Returned value Error (-1) instead of ORTE_SUCCESS',
        'PMIx has detected a temporary directory name that results\nin a path that is too long for the Unix domain socket:',
        '[mac:71] [[9,0],0] ORTE_ERROR_LOG: Bad parameter in file orted/pmix/pmix_server.c at line 262',
        'The specified location for the temporary directories required by Open MPI is on the list of prohibited locations',
        'While working through a directory tree, we were unable to set a directory to the desired mode',
        "a rendezvous file due to your system's restriction for Unix's socket's path-length",
      ],
    },
    {
      id: 'open-mpi.session-directory-full',
      role: 'origin',
      cause: 'storage.full',
      match: [
        'call to mkdir was unable to create the desired directory: Directory: %{path} Error: (?:No space left|Disk quota exceeded)',
      ],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      blame: 'host',
      title: "There is no room for Open MPI's session directory {path}",
      explanation: 'Each job keeps small files under TMPDIR, and that file system is full.',
      advice: [
        {
          text: 'Check that file system, and point TMPDIR at one with room.',
          command: 'df -h {path|dirname}',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'A call to mkdir was unable to create the desired directory:\n\n  Directory: /tmp/ompi.cn002.1000\n  Error:     No space left on device',
      ],
    },
    {
      id: 'open-mpi.unknown-user',
      role: 'origin',
      cause: 'launch.usage',
      match: [
        'was unable to obtain the username in order to create a path',
        'is unknown to the system \\(i\\.e\\. there is no corresponding entry',
      ],
      tier: 'specific-fault',
      blame: 'nobody',
      title: 'Open MPI could not look up your user name',
      explanation:
        'Your user id has no entry in the password database there, as happens in containers or when a directory server is slow.',
      advice: [
        {
          text: 'Check the look-up. In a container, add the user to /etc/passwd.',
          command: 'getent passwd $(id -u)',
        },
      ],
      examples: [
        'Open MPI was unable to obtain the username in order to create a path\nfor its required temporary directories.',
        'The user (4) is unknown to the system (i.e. there is no corresponding entry',
      ],
    },
    {
      id: 'open-mpi.shared-memory-full',
      role: 'origin',
      cause: 'limit.shm',
      match: [
        'It appears as if there is not enough space for %{path}(?: [\\s\\S]{0,220}?Local host: %{host})?',
      ],
      tier: 'specific-fault',
      priority: 9,
      blame: 'host',
      title: 'There is no room for the shared-memory file {path}',
      explanation:
        'Ranks on one node talk through a file in /dev/shm or the session directory. It did not fit.',
      advice: [
        {
          text: 'Check the free space there. In a container, enlarge /dev/shm with --shm-size; for a file in /tmp, point TMPDIR elsewhere.',
          command: 'df -h {path|dirname}',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'It appears as if there is not enough space for /dev/shm/vader_segment.cn002.7 (the shared-memory backing\nfile). It is likely that your MPI job will now either abort or experience\nperformance degradation.\n\n  Local host:  cn002',
      ],
    },
    {
      id: 'open-mpi.shared-memory-failed',
      role: 'origin',
      cause: 'limit.shm',
      // Lighter than an abort, since files vanish when their owner dies.
      match: [
        'A system call failed during (?:vader )?(?:shared memory|sm)(?: BTL)? initialization(?:[\\s\\S]{0,200}?(?:Local host: %{host} )?System call: \\w+)?',
        'unable to create shared memory BTL coordinating',
        'mca_common_sm_mmap_init: \\w+ .{0,160}failed with errno',
      ],
      unless: 'System call: unlink',
      tier: 'wrapper',
      priority: -1,
      blame: 'host',
      title: 'Open MPI could not set up shared memory[[ on {host}]]',
      explanation:
        'A file that ranks share could not be made, opened or mapped. This also happens after another rank has died and its files were removed.',
      advice: [
        ...FREE_SHARED_MEMORY,
        LOCAL_TMPDIR,
        {
          text: 'As a test, run without the shared-memory transport.',
          command: "mpirun --mca btl '^vader,sm' {program}",
        },
      ],
      examples: [
        'A system call failed during shared memory initialization that should\nnot have.\n\n  Local host:  cn002\n  System call: mmap(2)',
        '[cn002:71] create_and_attach: unable to create shared memory BTL coordinating structure :: size 134217728',
        '[cn002:71] mca_common_sm_mmap_init: ftruncate /tmp/pool failed with errno=28',
      ],
    },
    {
      id: 'open-mpi.shared-memory-bus-error',
      role: 'origin',
      cause: 'limit.shm',
      match: ['Signal: Bus error \\(7\\)', 'Caught signal 7 \\(Bus error'],
      near: '(?:mca_btl_(?:vader|sm)\\w*|mca_mpool_sm\\w*|mca_osc_sm\\w*|mca_coll_sm\\w*|opal_free_list_grow\\w*|uct_mm_\\w+|uct_posix_\\w+)(?:\\.so|\\+0x|\\(\\))',
      tier: 'program-error',
      priority: -4,
      fatal: true,
      blame: 'host',
      title: 'Shared memory ran out while {who} was using it',
      explanation:
        'A bus error inside the shared-memory transport means that a file in /dev/shm or the session directory could not grow.',
      unproved: 'That it was full: the log shows only the signal and the backtrace.',
      examples: [
        '[cn002:71] Signal: Bus error (7)\n[cn002:71] [ 1] /opt/lib/openmpi/mca_btl_vader.so(+0x4f10)[0x7f10]',
        '[cn002:71:0:71] Caught signal 7 (Bus error: nonexistent physical address)\n 1 0x0000000000015c3e uct_mm_iface_recv_desc_init()',
      ],
      counterExamples: ['[cn002:71] Signal: Bus error (7)\n[cn002:71] [ 1] ./solver(main+0x40)[0x401200]'],
    },
    {
      id: 'open-mpi.shared-file-gone',
      role: 'harmless',
      match: ['System call: unlink\\(2\\).{0,300} Error: No such file or directory'],
      title: 'A shared-memory file was already gone at exit',
      explanation:
        'The session directory had been removed first. This is common on macOS, and the results are not affected.',
      examples: [
        '  System call: unlink(2) /tmp/ompi.mac.501/pid.70/1/vader_segment.mac.3\n  Error:       No such file or directory (errno 2)',
      ],
    },
    {
      id: 'open-mpi.single-copy-denied',
      role: 'harmless',
      match: [
        'Read -1, expected \\d+, errno = (?:1|38)\\b',
        'CMA support was requested via the',
        'single_copy_mechanism CMA is not available',
        'Open MPI failed to open the /dev/knem device',
        'Could not generate an xpmem segment id',
      ],
      title: 'Direct copies between processes are not permitted',
      explanation:
        'Containers and some kernels forbid them. Open MPI then uses a slower way; btl_vader_single_copy_mechanism=none silences the message.',
      examples: [
        '[box:52] Read -1, expected 40000, errno = 1',
        'Linux kernel CMA support was requested via the',
        'The default btl_vader_single_copy_mechanism CMA is not available',
        'WARING: Open MPI failed to open the /dev/knem device',
        'WARNING: Could not generate an xpmem segment id',
      ],
    },
    {
      id: 'open-mpi.single-copy-bad-address',
      role: 'origin',
      cause: 'app.crash',
      match: [
        '(?:Read|Wrote) -1, expected \\d+, errno = 14\\b',
        'mca_btl_tcp_frag_(?:recv: readv|send: writev) error \\([^)]{1,40}\\)\\s+Bad address',
      ],
      tier: 'crash',
      priority: -5,
      confidence: 'possible',
      title: 'A copy between two ranks hit an invalid address',
      explanation:
        'The buffer was shorter than its count, was freed too early, or lies on a GPU that this Open MPI cannot read.',
      advice: [
        {
          text: 'Check that each buffer is as long as its count, and lives until the transfer is complete. GPU buffers need a CUDA-aware build.',
        },
        NO_SINGLE_COPY,
      ],
      examples: [
        '[cn002:52] Read -1, expected 80000, errno = 14',
        '[cn002][[7,1],1][btl_tcp_frag.c:130:send] mca_btl_tcp_frag_send: writev error (0x7f00, 80000)\n\tBad address(1)',
      ],
    },
  ],
} satisfies RulePack;
