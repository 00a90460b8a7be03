/** Failures inside MPI_Init: the link to the launcher, and the installation. */
import { CHECK_LINKED_MPI, TRY_MINIMAL_PROGRAM } from '../../advice/debugging.ts';
import { COMPUTE_SANITIZER } from '../../advice/gpu.ts';
import { MATCH_PMI } from '../../advice/launch.ts';
import { CLEAR_MCA_SETTINGS, PMIX_HASH_STORE } from '../../advice/open-mpi.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Open MPI',
  emitter: 'library',
  implies: { mpi: 'open-mpi' },
  rules: [
    {
      id: 'open-mpi.srun-without-pmi',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        'appears to have been direct launched using .{1,6}(?:srun|aprun)',
        'OMPI was not built with SLURM.s PMI support',
        'PMI2_Init (?:failed to intialize|was intialized but negative)',
        'PMI2 (?:failed to initialize, returning|initialized but returned bad values)',
      ],
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'srun started the ranks, but offered no PMI that this Open MPI speaks',
      explanation:
        "Ranks find each other through PMI or PMIx. Either srun's default kind is another one, or this Open MPI was built without it.",
      advice: [
        {
          text: 'See whether Slurm offers pmix, and ask for it.',
          command: 'srun --mpi=list; srun --mpi=pmix {program}',
        },
        {
          text: 'Or use mpirun in the job script, which needs no PMI from Slurm.',
          command: 'mpirun {program}',
        },
        {
          text: 'For an Open MPI up to 4 that was built --with-pmi, use --mpi=pmi2. Otherwise rebuild it --with-slurm and --with-pmix.',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'The application appears to have been direct launched using "srun",\nbut OMPI was not built with SLURM\'s PMI support and therefore cannot',
        'PMI2_Init failed to intialize',
        'PMI2 failed to initialize, returning',
      ],
    },
    {
      id: 'open-mpi.singletons',
      role: 'origin',
      cause: 'launch.pmi',
      match: ['No PMIx server was reachable, but a PMI1/2 was detected'],
      tier: 'specific-fault',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'Each process started alone, as rank 0 of 1',
      explanation:
        'Open MPI 5 speaks only PMIx, and the launcher offered the older PMI. The processes run, but not as one job.',
      advice: [...MATCH_PMI, CHECK_LINKED_MPI],
      examples: ['No PMIx server was reachable, but a PMI1/2 was detected.'],
    },
    {
      id: 'open-mpi.no-launcher-contact',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        '(?:local (?:peers|rank|size)|node rank|(?:job|universe) size|PMI2?_\\w+ failed(?: failed)?) --> Returned',
        'OPAL ERROR: [A-Z][a-z ]{2,24} in file \\S{0,200}(?:pmix|ext)\\w{1,3}_client\\.c',
        'PMIx_Init failed for the following reason',
        '(?:getting (?:local rank|job size|node rank|local size|local peers)|pmix init|orte_ess_init|ompi_modex|modex) failed --> Returned',
        'It looks like pmix_init failed for some reason',
        'ORTE_ERROR_LOG: .{1,60} in file \\S{0,200}(?:ess|grpcomm)_pmi_module\\.c',
        'PMI is not initialized',
        'PMI2?_\\w+ \\[pmix_\\w+\\.c:\\d+:\\w+\\]: \\w',
        'orte_ess_set_name failed --> Returned',
      ],
      tier: 'specific-fault',
      priority: -9,
      fatal: true,
      blame: 'nobody',
      title: 'The ranks could not get their job data from the launcher',
      explanation:
        "In MPI_Init, each rank asks the launcher's PMIx server who it is. That failed, most often as the launcher belongs to another MPI or PMIx.",
      advice: [
        CHECK_LINKED_MPI,
        {
          text: 'Ask srun for PMIx, or start the program with its own mpirun.',
          command: 'srun --mpi=pmix {program}',
          when: { scheduler: 'slurm' },
          remedy: 'match-pmi',
        },
        PMIX_HASH_STORE,
        {
          text: "If an MPI process starts this program in turn, remove the OMPI_ and PMIX_ variables from the child's environment.",
        },
      ],
      examples: [
        '  job size\n  --> Returned "Not found" (-13) instead of "Success" (0)',
        '  PMI2_Init failed failed\n  --> Returned value (null) (14) instead of ORTE_SUCCESS',
        '[cn001:40] OPAL ERROR: Unreachable in file ext3x_client.c at line 112',
        '  node rank\n  --> Returned "Not found" (-13) instead of "Success" (0)',
        '[cn001:40] PMI_KVS_Get_my_name [pmix_flux.c:420:flux_init]: Operation failed',
        'PMIx_Init failed for the following reason:',
        '  getting local rank failed\n  --> Returned value Not found (-13) instead of ORTE_SUCCESS',
        '[cn001:40] ORTE_ERROR_LOG: Not found in file ess_pmi_module.c at line 168',
        'It looks like pmix_init failed for some reason',
        'PMI_Init [pmix_s1.c:168:s1_init]: PMI is not initialized',
        '  orte_ess_set_name failed\n  --> Returned value Not found (-13) instead of ORTE_SUCCESS',
      ],
    },
    {
      id: 'open-mpi.exchange-timed-out',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        'A request has timed out and will therefore fail',
        'lack of room in the tracking array',
        'was not able to find endpoint information for a remote endpoint',
        'Failed to receive UCX worker address',
        'opal_modex_recv: failed with return value',
        'error exit from mca_btl_openib_proc_create',
      ],
      tier: 'program-error',
      priority: 4,
      fatal: true,
      blame: 'nobody',
      title: "A rank could not get another rank's address",
      explanation:
        'Addresses travel through the launcher. The answer came too late, or the other rank never gave one because its network did not start.',
      advice: [
        {
          text: 'On a large or slow job, let the launcher wait longer.',
          command: 'mpirun --mca pmix_server_max_wait 300 {program}',
          when: { launcher: ['orte', '?'] },
        },
        { text: 'Check that every node has the same network devices and the same Open MPI.' },
        ...MATCH_PMI.map((step) => ({ ...step, when: { ...step.when, launcher: 'srun' } })),
      ],
      replacesCauseAdvice: true,
      examples: [
        '[cn001:40] pml_ucx.c:176  Error: Failed to receive UCX worker address: Not found (-13)',
        '[cn001][[7,1],3][btl_tcp_proc.c:140:mca_btl_tcp_proc_create] opal_modex_recv: failed with return value=-46',
        '[cn001][[7,1],3][btl_openib_proc.c:319:get_locked] 3: error exit from mca_btl_openib_proc_create',
        'A request has timed out and will therefore fail',
        'operation cannot be fulfilled because of a lack of room in the tracking array',
        'The OFI MTL was not able to find endpoint information for a remote endpoint',
      ],
    },
    {
      id: 'open-mpi.singleton-daemon',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'Unable to start a daemon on the local node',
        'The singleton application was not able to find (?:the|an) executable',
        'A system-required executable either could not be found',
      ],
      tier: 'specific-fault',
      priority: -7,
      fatal: true,
      blame: 'nobody',
      title: "A program started without mpirun could not start Open MPI's helper",
      explanation:
        'Run by itself, an MPI program starts a daemon of its own. That needs orted or prte on PATH, an ssh client, and a usable TMPDIR.',
      advice: [
        { text: 'Start it with mpirun, whose messages say more.', command: 'mpirun -np 1 {program}' },
        {
          text: 'Check that the helper is found. If Open MPI was moved after it was built, set OPAL_PREFIX to its new place.',
          command: 'which orted prte ssh',
        },
        {
          text: 'Up to Open MPI 4, a program that never spawns can do without the helper.',
          command: 'export OMPI_MCA_ess_singleton_isolated=1',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[box:12] ORTE_ERROR_LOG: Unable to start a daemon on the local node in file ess_singleton_module.c at line 716',
        '[box:12] ORTE_ERROR_LOG: A system-required executable either could not be found or was not executable by this user in file ess_singleton_module.c at line 386',
        'The singleton application was not able to find the executable',
      ],
    },
    {
      id: 'open-mpi.broken-installation',
      role: 'origin',
      cause: 'env.library',
      match: [
        'But I couldn.t open the help file:? ?(?:\\S{0,200}help-(?:opal|orte|mpi|prte)-runtime)',
        '(?:opal_shmem_base_select|mca_base_(?:framework_)?open|orte_ess_base_(?:select|open)|opal_pmix_base_select|orte_plm_base_select|opal_event_base_open) failed',
        'No components were able to be opened in the (?:ess|pmix|plm|shmem|oob|rml|odls|coll|rte) framework',
        'mpirun command (?:was unable to find an|could not execute the) underlying prterun',
        'conflicting directives regarding the location of OPAL vs PMIx',
        'A compressed message was received .{0,60}could not be decompressed',
      ],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      blame: 'nobody',
      title: 'Open MPI cannot find parts of its own installation',
      explanation:
        'Its plug-ins or data files are missing or from another version. It may have been moved, installed over an older one, or mixed with another through LD_LIBRARY_PATH.',
      advice: [
        {
          text: 'If Open MPI was moved or copied, set OPAL_PREFIX to its new directory. If it was upgraded in place, install it again into an empty one.',
        },
        CHECK_LINKED_MPI,
      ],
      replacesCauseAdvice: true,
      examples: [
        "But I couldn't open the help file:\n    /build/share/openmpi/help-opal-runtime.txt: No such file or directory.  Sorry!",
        'No components were able to be opened in the ess framework.',
        '  opal_shmem_base_select failed\n  --> Returned value -1 instead of OPAL_SUCCESS',
        "Open MPI's mpirun command was unable to find an underlying prterun",
        'We found conflicting directives regarding the location of OPAL vs PMIx',
        'A compressed message was received by the Open MPI run time system (PMIx) that could not be decompressed',
      ],
    },
    {
      id: 'open-mpi.component-missing',
      role: 'origin',
      cause: 'env.library',
      match: [
        'A requested component was not found, or was unable to be opened(?:[\\s\\S]{0,400}?Framework: %{framework:word} Component: %{component:word})?',
        'No available \\w+ components were found',
      ],
      tier: 'specific-fault',
      priority: -3,
      blame: 'nobody',
      title: 'Open MPI lacks a component that was asked for[[: {framework} {component}]]',
      explanation:
        'A setting names a plug-in that this build does not have, or whose libraries are missing on the node.',
      advice: [{ text: 'List what this build has.', command: 'ompi_info | grep MCA' }, CLEAR_MCA_SETTINGS],
      replacesCauseAdvice: true,
      examples: [
        'A requested component was not found, or was unable to be opened.\n\nHost:      cn001\nFramework: ess\nComponent: pmi',
        'No available btl components were found!',
      ],
    },
    {
      id: 'open-mpi.plugins-of-other-version',
      role: 'origin',
      cause: 'env.library',
      match: [
        'compiled for a different version of Open MPI',
        'unable to open \\S{0,200}mca_\\w+: \\S+ undefined symbol: (?:opal|ompi|orte|mca|pmix)_',
      ],
      tier: 'wrapper',
      priority: -2,
      confidence: 'possible',
      blame: 'nobody',
      title: "Open MPI's plug-ins do not fit its library",
      explanation:
        'Either the directory holds plug-ins of an older version, or libmpi was loaded with its symbols hidden, as from Python, R or Java.',
      advice: [
        {
          text: 'Install Open MPI again into an empty directory, and keep other copies off LD_LIBRARY_PATH.',
        },
        {
          text: 'If an interpreter loads MPI, preload libmpi.so with LD_PRELOAD, or build Open MPI with --disable-dlopen.',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[cn001:40] mca: base: component_find: unable to open /opt/lib/openmpi/mca_ess_env: perhaps a missing symbol, or compiled for a different version of Open MPI? (ignored)',
        '[cn001:40] mca_base_component_repository_open: unable to open mca_shmem_mmap: /opt/lib/openmpi/mca_shmem_mmap.so: undefined symbol: opal_show_help (ignored)',
      ],
    },
    {
      id: 'open-mpi.fortran-before-init',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: ['The MPI_\\w+_f2c\\(\\) function was called before MPI_INIT'],
      tier: 'specific-fault',
      priority: -3,
      fatal: true,
      blame: 'nobody',
      title: 'A Fortran MPI call came before MPI_Init',
      explanation:
        'Either MPI_Init comes too late, or it went to another MPI library. The second is common where a library was built with another MPI than the program.',
      advice: [
        { text: 'Check that the program loads one MPI only.', command: 'ldd {program} | grep -i mpi' },
        { text: 'Call MPI_Init before any library that uses MPI.' },
      ],
      examples: ['*** The MPI_Comm_f2c() function was called before MPI_INIT was invoked.'],
    },
    {
      id: 'open-mpi.init-failed',
      role: 'knock-on',
      match: [
        'It looks like .?(?:MPI_INIT|orte_init|opal_init|prte_init|MPI runtime init)\\S{0,12} failed for some reason',
        'Local abort before MPI_INIT completed',
        'Open RTE was unable to initialize properly',
        'Abort before MPI_INIT completed',
        '(?:ompi_rte_init|orte_init|instance_init) failed --> Returned',
      ],
      title: 'MPI_Init failed',
      explanation:
        'Open MPI could not start in this process. The reason is in the lines before this one, if anywhere.',
      advice: [TRY_MINIMAL_PROGRAM, CHECK_LINKED_MPI],
      examples: [
        'It looks like MPI_INIT failed for some reason; your parallel process is\nlikely to abort.\n\n  ompi_mpi_init: ompi_rte_init failed\n  --> Returned "Error" (-1) instead of "Success" (0)',
        '[cn001:40] Local abort before MPI_INIT completed completed successfully',
        '[cn001:40] Abort before MPI_INIT completed successfully; not able to guarantee',
        'Open RTE was unable to initialize properly',
      ],
    },
    {
      id: 'open-mpi.no-cuda-support',
      role: 'origin',
      cause: 'gpu.setup',
      match: [
        'requested CUDA support with the --mca mpi_cuda_support',
        'You requested to run with CUDA GPU Direct RDMA support but',
        'Open MPI only supports one accelerator framework per node',
        'User specified an accelerator component via',
      ],
      tier: 'specific-fault',
      priority: 3,
      fatal: true,
      blame: 'nobody',
      title: 'This Open MPI cannot give the GPU support asked for',
      explanation: "It was built without that support, or the GPU's libraries did not start on the node.",
      advice: [
        {
          text: 'Check the build, and load a CUDA-aware Open MPI if this shows false.',
          command: 'ompi_info --parsable --all | grep mpi_built_with_cuda_support:value',
        },
      ],
      examples: [
        'The user requested CUDA support with the --mca mpi_cuda_support 1 flag\nbut the library was not compiled with any support.',
        'You requested to run with CUDA GPU Direct RDMA support but',
        'ERROR: Open MPI only supports one accelerator framework per node',
        'ERROR: User specified an accelerator component via',
      ],
    },
    {
      id: 'open-mpi.cuda-ipc-failed',
      role: 'origin',
      cause: 'gpu.setup',
      match: ['The call to (?<call>cuIpc(?:Open|Get)(?:Mem|Event)Handle|cuMemGetAddressRange) failed'],
      tier: 'specific-fault',
      priority: -9,
      title: 'Ranks could not share GPU memory: {call} failed',
      explanation:
        "Ranks on one node copy straight between GPUs. That fails if they cannot see each other's GPU, or the memory comes from a pool or is managed.",
      advice: [
        {
          text: "Let every rank see all the node's GPUs, or turn such copies off.",
          command: 'mpirun --mca btl_smcuda_use_cuda_ipc 0 {program}',
        },
      ],
      examples: ['The call to cuIpcOpenMemHandle failed. This is an unrecoverable error'],
    },
    {
      id: 'open-mpi.cuda-call-failed',
      role: 'origin',
      cause: 'gpu.fault',
      match: [
        'The call to (?<call>cu(?:Memcpy\\w*|StreamSynchronize|Event(?:Record|Query|Synchronize))) failed',
      ],
      tier: 'crash',
      priority: 5,
      fatal: true,
      confidence: 'possible',
      title: "Open MPI's call of {call} failed",
      explanation:
        'A copy from or to the GPU failed. The buffer may be invalid, or an earlier kernel may have left the GPU in error.',
      advice: [COMPUTE_SANITIZER],
      examples: ['The call to cuMemcpyAsync failed. This is a unrecoverable error and will'],
    },
  ],
} satisfies RulePack;
