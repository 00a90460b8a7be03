/** The PMIx library, through which ranks and launcher exchange addresses. Status names gained a prefix in version 4. */
import { CHECK_LINKED_MPI } from '../../advice/debugging.ts';
import { LOCAL_TMPDIR, PMIX_HASH_STORE } from '../../advice/open-mpi.ts';
import type { RulePack } from '../../rule.ts';

const ERROR = 'PMIX ERROR: (?:PMIX_(?:ERR_)?)?';

export default {
  stack: 'PMIx',
  emitter: 'library',
  rules: [
    {
      id: 'pmix.data-store',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        `${ERROR}(?:ERROR|NOT.FOUND|OUT.OF.RESOURCE|NOMEM|BAD.PARAM|INIT|FILE.OPEN.FAILURE) in file \\S{0,200}(?:gds_ds\\d+|gds_shmem|dstore_|pmix_esh|pmix_dstore)`,
      ],
      unless: 'ERROR in file \\S*_lock_pthread',
      tier: 'specific-fault',
      priority: -7,
      blame: 'nobody',
      title: 'PMIx could not use its shared data store',
      explanation:
        'PMIx keeps job data in files that the launcher and the ranks share. They were out of reach, had no room, or are of another PMIx version.',
      advice: [PMIX_HASH_STORE, LOCAL_TMPDIR],
      replacesCauseAdvice: true,
      examples: ['[cn001:40] PMIX ERROR: OUT-OF-RESOURCE in file dstore_segment.c at line 196'],
    },
    {
      id: 'pmix.client-failed',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        `${ERROR}[A-Z_-]+ in file \\S{0,200}(?:pmix_client\\.c|ptl_tcp\\.c|ptl_usock\\.c|ptl_base_connect\\.c|ptl_client\\.c)`,
      ],
      unless: 'UNREACH\\w* in file \\S*pmix_client',
      tier: 'specific-fault',
      priority: -8,
      blame: 'nobody',
      title: "A rank could not connect to the launcher's PMIx server",
      explanation:
        "The two use PMIx versions that do not fit, or the rank cannot see the server's socket, as in a container. The status word, such as OUT-OF-RESOURCE, says little.",
      advice: [CHECK_LINKED_MPI, PMIX_HASH_STORE],
      examples: ['[cn001:40] PMIX ERROR: NOT-SUPPORTED in file client/pmix_client.c at line 235'],
    },
    {
      id: 'pmix.versions-differ',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        `${ERROR}(?:UNPACK.(?:PAST.END|READ.PAST|INADEQUATE|FAILURE)|PACK.MISMATCH|UNKNOWN.DATA.TYPE)`,
        'A version of PMIx was detected that is too old',
        'An unexpected version of PMIx was loaded',
        'has detected that the host RM failed to provide all the job-level',
        'We were unable to find any usable plugins for the \\w+ framework',
        'A received msg header indicates a size that is too large',
      ],
      tier: 'specific-fault',
      priority: -5,
      blame: 'nobody',
      title: "The launcher and the ranks do not understand each other's PMIx",
      explanation: 'They were built with different PMIx libraries, or one of them loads the wrong one.',
      advice: [
        {
          text: 'Compare the PMIx of the program with that of the launcher.',
          command: 'ldd {program} | grep pmix; ompi_info | grep -i pmix',
        },
        PMIX_HASH_STORE,
      ],
      examples: [
        '[cn001:40] PMIX ERROR: UNPACK-INADEQUATE-SPACE in file event/pmix_event_notification.c at line 120',
        'A version of PMIx was detected that is too old',
        'An unexpected version of PMIx was loaded',
        'PMIx has detected that the host RM failed to provide all the job-level',
        'A received msg header indicates a size that is too large',
        'We were unable to find any usable plugins for the BFROPS framework.',
      ],
    },
    {
      id: 'pmix.credential',
      role: 'origin',
      cause: 'launch.pmi',
      match: [`${ERROR}INVALID.CRED`],
      tier: 'specific-fault',
      priority: -1,
      fatal: true,
      blame: 'nobody',
      title: "PMIx rejected a rank's credentials",
      explanation:
        'The rank and the launcher use different ways to prove who they are, or run under different user ids, as in some containers.',
      advice: [{ text: 'Use the plain method on both sides.', command: 'export PMIX_MCA_psec=native' }],
      replacesCauseAdvice: true,
      examples: ['[cn001:40] PMIX ERROR: INVALID-CREDENTIAL in file ptl_tcp.c at line 685'],
    },
    {
      id: 'pmix.timeout',
      role: 'origin',
      cause: 'launch.pmi',
      match: [`${ERROR}TIMEOUT in file`],
      tier: 'crash',
      priority: -5,
      blame: 'nobody',
      title: 'A PMIx request was not answered in time',
      explanation: 'A rank waited for data from another, which was slow to start or had died.',
      examples: ['[cn001:40] PMIX ERROR: PMIX_ERR_TIMEOUT in file client/pmix_client_get.c at line 460'],
    },
    {
      id: 'pmix.listener-failed',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        'The PMIx server.s listener thread failed to start',
        'The call to pmix_init_server\\(\\) failed',
        'pmix_server_init failed',
      ],
      tier: 'specific-fault',
      priority: -3,
      fatal: true,
      blame: 'nobody',
      title: 'The launcher could not start its PMIx server',
      explanation:
        'It could not open a socket: the loopback interface is down, or TMPDIR is unusable or has too long a path.',
      advice: [
        LOCAL_TMPDIR,
        { text: 'Check that the loopback interface is up.', command: 'ip -brief address show lo' },
      ],
      replacesCauseAdvice: true,
      examples: [
        "The PMIx server's listener thread failed to start. We cannot\ncontinue.",
        '  pmix_server_init failed\n  --> Returned value Error (-1) instead of ORTE_SUCCESS',
        'The call to pmix_init_server() failed',
      ],
    },
    {
      id: 'pmix.no-thread',
      role: 'origin',
      cause: 'limit.processes',
      match: [
        'pmix_progress_thread_start failed',
        'OPAL ERROR: \\w+ in file \\S{0,200}opal_progress_threads\\.c',
      ],
      tier: 'specific-fault',
      priority: -3,
      fatal: true,
      title: 'A rank could not start its progress thread',
      explanation: 'Each rank starts helper threads in MPI_Init, and the system refused one.',
      examples: [
        '  pmix_progress_thread_start failed\n  --> Returned value -1 instead of PMIX_SUCCESS',
        '[cn001:40] OPAL ERROR: Error in file runtime/opal_progress_threads.c at line 134',
      ],
    },
    {
      id: 'pmix.clean-up',
      role: 'harmless',
      match: [
        `${ERROR}NO.PERMISSIONS in file \\S{0,200}dstore`,
        `${ERROR}ERROR in file \\S{0,200}_lock_pthread`,
      ],
      title: 'PMIx could not lock or remove its files',
      explanation: 'Jobs that work print this too. PMIX_MCA_gds=hash silences it.',
      examples: [
        '[cn001:40] PMIX ERROR: ERROR in file gds_ds12_lock_pthread.c at line 168',
        '[cn001:40] PMIX ERROR: NO-PERMISSIONS in file dstore_base.c at line 237',
      ],
    },
    {
      id: 'pmix.munge-missing',
      role: 'harmless',
      match: [
        'Framework: psec Component: munge',
        'psec: munge failed to create credential',
        'PMIx was unable to find a usable compression library',
      ],
      explains: ['open-mpi.component-missing'],
      title: 'PMIx lacks an optional plug-in',
      explanation: 'It goes on without it. For munge, PMIX_MCA_psec=native silences the message.',
      examples: [
        'Host:      cn001\nFramework: psec\nComponent: munge',
        '[cn001:40] psec: munge failed to create credential: Socket communication error',
        'PMIx was unable to find a usable compression library\non the system.',
      ],
    },
    {
      id: 'pmix.status',
      role: 'knock-on',
      match: ['PMIX ERROR: [A-Z_ -]{3,50} in file'],
      fatal: false,
      title: 'PMIx logged a failed request',
      explanation:
        'UNREACHABLE and the like mean that the process at the other end had gone. Jobs that work print them at exit too.',
      examples: ['[cn001:40] PMIX ERROR: UNREACHABLE in file server/pmix_server.c at line 2193'],
    },
  ],
} satisfies RulePack;
