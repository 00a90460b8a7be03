/** The plug-ins that srun --mpi chooses, through which ranks find each other. */
import { SLURM_NODE_LOG } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Slurm',
  emitter: 'launcher',
  implies: { scheduler: 'slurm' },
  rules: [
    {
      id: 'slurm.mpi-plugin-missing',
      role: 'origin',
      cause: 'launch.usage',
      match: [
        "Couldn't find the specified plugin name for mpi/%{plugin:word}",
        '[Cc]annot (?:find mpi plugin|create (?:mpi )?context) for mpi/%{plugin:word}',
        '[Ii]nvalid MPI type',
      ],
      tier: 'root-cause',
      fatal: true,
      confidence: 'likely',
      blame: 'nobody',
      implies: { launcher: 'srun' },
      title: 'This Slurm lacks the MPI plug-in[[ {plugin}]] that --mpi asks for',
      explanation:
        'The value of --mpi or SLURM_MPI_TYPE names a plug-in that was not built or installed here.',
      advice: [
        { text: 'List the plug-ins, and give --mpi one that your MPI supports.', command: 'srun --mpi=list' },
        { text: "If none fits, start the program with the MPI's own mpirun inside the job." },
        { who: 'admin', text: 'Build Slurm with --with-pmix, and install the plug-in on every node.' },
      ],
      examples: [
        "srun: error: Couldn't find the specified plugin name for mpi/pmix_v4 looking at all files",
        'srun: error: MPI: Cannot create context for mpi/pmix_v4',
        "srun: error: Invalid MPI type 'pmi3', --mpi=list for acceptable types",
      ],
    },
    {
      id: 'slurm.pmix-library',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        'can ?not load PMIx library',
        'incorrect PMIx library version loaded',
        'PMIx_server_init failed with error',
      ],
      tier: 'root-cause',
      priority: 1,
      blame: 'nobody',
      title: "Slurm's PMIx plug-in cannot use the PMIx library",
      explanation:
        'The library that Slurm was built with is missing on this host, or has been replaced by another version.',
      advice: [
        {
          text: "Use another plug-in from this list with --mpi, or the MPI's own mpirun.",
          command: 'srun --mpi=list',
        },
        {
          who: 'admin',
          text: 'Install on every node the PMIx that Slurm was built with, including its libpmix.so link.',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'srun: error: mpi/pmix_v4: init: (null) [0]: mpi_pmix.c:197: pmi/pmix: can not load PMIx library',
        'srun: error: mpi/pmix_v3: init: pmi/pmix: incorrect PMIx library version loaded 4 was loaded, required 3 version',
        'slurmstepd: error: mpi/pmix_v3: pmixp_lib_init: cn042 [1]: pmixp_client_v2.c:245: PMIx_server_init failed with error -2',
      ],
    },
    {
      id: 'slurm.pmix-timeout',
      role: 'origin',
      cause: 'launch.pmi',
      match: ['pmixp_coll\\w*_reset_if_to.{0,160}collective timeout', 'pmixp_dmdx_timeout_cleanup'],
      tier: 'specific-fault',
      priority: -3,
      blame: 'nobody',
      title: "The ranks' start-up exchange through Slurm's PMIx timed out",
      explanation:
        'Every node must contribute before any rank can leave MPI_Init, and at least one did not in time.',
      unproved: 'The nodes that print this are the ones that waited.',
      advice: [
        {
          text: 'Look for "wait contrib" in the lines that follow: it names the nodes that were late. Leave out one that is late each time.',
        },
        {
          text: 'If the program loads slowly at this size, allow more than the default 300 seconds.',
          command: 'export SLURM_PMIX_TIMEOUT=900',
        },
        {
          text: 'Try the exchange without direct connections between nodes.',
          command: 'export SLURM_PMIX_DIRECT_CONN=false',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'slurmstepd: error: mpi/pmix_v4: pmixp_coll_ring_reset_if_to: cn001 [0]: pmixp_coll_ring.c:742: 0x14f0: collective timeout seq=0',
        'slurmstepd: error: cn001 [0] pmixp_dmdx.c:466 [pmixp_dmdx_timeout_cleanup] mpi/pmix: ERROR: timeout: ns=slurm.pmix.4711.0, rank=9',
      ],
    },
    {
      id: 'slurm.pmix-setup',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        'pmixp_.{0,140}(?<message>Cannot (?:bind\\(\\) UNIX socket|create (?:directory|UNIX socket|server lib tmpdir)|register namespace).*)',
        'pmixp_.{0,140}(?<message>Cannot establish (?:direct|the) connection|Fail to (?:init|create) UCX|UNIX socket path is too long)',
        '(?<message>pmixp_stepd_init\\(\\) failed|Failed mpi_\\w+_prefork|MPI plugin.s pre-launch setup failed)',
      ],
      tier: 'specific-fault',
      priority: -5,
      blame: 'nobody',
      title: "Slurm's PMIx server could not start or connect: {message}",
      explanation:
        'Slurm runs a PMIx server on each node for the ranks. It needs a temporary directory there, and connections to the other nodes.',
      advice: [
        {
          text: 'Try without direct connections between the servers.',
          command: 'export SLURM_PMIX_DIRECT_CONN=false SLURM_PMIX_DIRECT_CONN_UCX=false',
        },
        SLURM_NODE_LOG,
      ],
      replacesCauseAdvice: true,
      examples: [
        'slurmstepd: error: mpi/pmix_v4: pmixp_usock_create_srv: cn042 [1]: pmixp_utils.c:105: Cannot bind() UNIX socket /var/spool/slurmd/stepd.slurm.pmix.4711.0: Address already in use (98)',
        'slurmstepd: error: cn042 [1] pmixp_dconn_tcp.c:141 [_tcp_connect] mpi/pmix: ERROR: Cannot establish the connection',
        'slurmstepd: error: Failed mpi_g_slurmstepd_prefork',
      ],
    },
    {
      id: 'slurm.pmix-peer-gone',
      role: 'knock-on',
      match: [
        'pmixp_.{0,140}(?:Error handler invoked|send failed|Cannot send (?:message|data|direct)|Dumping collective state)',
      ],
      title: "Slurm's PMIx server lost a rank or a node",
      explanation: 'It says so whenever a rank ends without MPI_Finalize, whatever the reason.',
      examples: [
        'slurmstepd: error: mpi/pmix_v3: _errhandler: cn042 [1]: pmixp_client_v2.c:212: Error handler invoked: status = -25, source = [slurm.pmix.4711.0:5]',
      ],
    },
    {
      id: 'slurm.pmi2-request',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        'mpi/pmi2: (?<message>(?:\\w+ not properly terminated|request not begin with|no value for key|invalid (?:client|kvs|pmi|PMI)|unsupported PMI|inconsistent client|PMI1 request of).*)',
      ],
      tier: 'specific-fault',
      priority: 5,
      title: "Slurm's PMI-2 server could not read a request: {message}",
      explanation:
        'A rank sent something that the server does not understand, such as an address longer than it allows, or another version of PMI.',
      advice: [
        {
          text: "Use PMIx if both sides have it, or the MPI's own mpiexec.",
          command: 'srun --mpi=pmix {program}',
        },
        {
          text: "To stay with --mpi=pmi2, link the MPI with Slurm's own libpmi2. For Intel MPI, set I_MPI_PMI_LIBRARY to it.",
        },
      ],
      replacesCauseAdvice: true,
      examples: ['slurmstepd: error: mpi/pmi2: no value for key  in req'],
    },
    {
      id: 'slurm.pmi2-exchange',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        'mpi/pmi2: (?:\\d+ )?failed to (?:send temp kvs|create tree|bind tree)',
        'slurm_(?:pmi_)?(?:send|get)_kvs_comm_set: ',
      ],
      tier: 'crash',
      priority: -5,
      blame: 'nobody',
      title: "Slurm could not pass the ranks' addresses between nodes",
      explanation:
        'A node did not answer during the start-up exchange, because it was overloaded or its tasks had already ended.',
      advice: [
        {
          text: 'If this happens only at large size, use PMIx, which scales better.',
          command: 'srun --mpi=pmix {program}',
        },
        SLURM_NODE_LOG,
      ],
      replacesCauseAdvice: true,
      examples: [
        'srun: error: mpi/pmi2: failed to send temp kvs to compute nodes',
        'solver: error: slurm_get_kvs_comm_set: Socket timed out on send/recv operation',
      ],
    },
    {
      id: 'slurm.pmi-duplicate',
      role: 'origin',
      cause: 'launch.pmi',
      match: ['PMK_KVS_Barrier (?:duplicate request from task|task count inconsistent)'],
      tier: 'specific-fault',
      priority: 5,
      blame: 'nobody',
      title: "Two processes claimed the same rank at Slurm's PMI server",
      explanation:
        'Each task may start MPI once. This happens when srun starts mpirun, or when a task runs several MPI programs.',
      advice: [
        {
          text: 'Use one launcher: srun or mpirun, never one inside the other. Give each MPI program an srun of its own, with --mpi=pmi2.',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['srun: error: PMK_KVS_Barrier duplicate request from task 0'],
    },
  ],
} satisfies RulePack;
