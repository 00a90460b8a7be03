/** What the Intel MPI library prints as it starts. */
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Intel MPI',
  emitter: 'library',
  implies: { mpi: 'intel-mpi' },
  rules: [
    {
      id: 'intel-mpi.fabric-unavailable',
      role: 'origin',
      cause: 'network.setup',
      match: [
        '(?<fabric>dapl|ofa|tmi|ofi|tcp|shm) fabric is not available and fallback fabric is not enabled',
        "(?:[Cc]an't (?:open|load) (?:DAPL provider|default tmi provider)|cannot load default tmi provider|No available (?:network )?fabrics?).{0,80}fallback",
      ],
      tier: 'specific-fault',
      priority: -7,
      fatal: true,
      confidence: 'certain',
      title: 'The network fabric[[ {fabric}]] that Intel MPI was told to use is not available',
      explanation:
        'I_MPI_FABRICS names a kind of network that this node lacks or could not open, and falling back to another is switched off.',
      advice: [
        {
          text: 'Name the fabric that the nodes have: shm:dapl or shm:ofa for InfiniBand, shm:tmi for Omni-Path, shm:tcp anywhere. Or let the library choose.',
          command: 'unset I_MPI_FABRICS; export I_MPI_FALLBACK=1',
        },
        {
          text: 'See why the fabric is refused. A low locked-memory limit (ulimit -l) is a common reason.',
          command: 'export I_MPI_DEBUG=5',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[3] MPI startup(): ofa fabric is not available and fallback fabric is not enabled',
        "[0] MPI startup(): can't open DAPL provider, fallback is off",
      ],
    },
    {
      id: 'intel-mpi.pmi-library',
      role: 'origin',
      cause: 'launch.pmi',
      // A program that is meant to run alone prints the line once.
      match: ['PMI server not found\\. Please set I_MPI_PMI_LIBRARY%{gap}PMI server not found'],
      tier: 'crash',
      priority: -5,
      blame: 'nobody',
      title: 'Intel MPI did not find its launcher, so every process ran alone',
      explanation: 'Started by srun without the right PMI library, each process runs alone as rank 0 of 1.',
      advice: [
        {
          text: "Point Intel MPI at Slurm's library, wherever the site keeps it, or start with mpirun.",
          command: 'I_MPI_PMI_LIBRARY=/usr/lib64/libpmi2.so srun --mpi=pmi2 {program}',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'MPI startup(): PMI server not found. Please set I_MPI_PMI_LIBRARY variable if it is not a singleton case.\nMPI startup(): PMI server not found. Please set I_MPI_PMI_LIBRARY variable if it is not a singleton case.',
      ],
      counterExamples: [
        'MPI startup(): PMI server not found. Please set I_MPI_PMI_LIBRARY variable if it is not a singleton case.',
      ],
    },
    {
      id: 'intel-mpi.spawn-off',
      role: 'origin',
      cause: 'launch.usage',
      match: ['mlx provider does not support (?:Spawns|MPI_Open_port) by default'],
      tier: 'specific-fault',
      fatal: true,
      blame: 'nobody',
      title: 'Dynamic processes are switched off for this network',
      explanation: 'With the mlx provider, MPI_Comm_spawn and MPI_Open_port must be enabled beforehand.',
      advice: [{ text: 'Switch them on.', command: 'export I_MPI_SPAWN=on' }],
      examples: [
        'MPI startup(): unsupported scenario. mlx provider does not support Spawns by default, please set I_MPI_SPAWN=on.',
      ],
    },
    {
      id: 'intel-mpi.notice',
      role: 'harmless',
      match: [
        'MPI startup\\(\\): (?:Warning: )?\\S+ (?:environment variable is not supported|variable has been removed from the product|fabric is unknown or has been removed|will be ignored since)',
        'MPI startup\\(\\): (?:Unable to (?:read tuning file|load tuning|open ")|File "[^"]*" not found|Tuning file|Incorrect (?:algorithm|adjust|Gather|Reduce)|Set ptracer|(?:ze|cu)[A-Z]\\w+ error)',
        '(?:Pinning environment could not be initialized correctly|multi node launch is detected\\. Fallback|IPL WARN>|RLIMIT_MEMLOCK too small|Imported pinning information is incorrect|Could not import some environment variables)',
      ],
      title: 'Intel MPI ignored or adjusted a setting at start-up',
      explanation: 'The library ignores the setting or falls back to a default, and carries on.',
      examples: [
        '[0] MPI startup(): I_MPI_DAPL_UD variable has been removed from the product, its value is ignored',
        '[0] MPI startup(): Unable to read tuning file for ch4 level',
        '[4] DAPL startup: RLIMIT_MEMLOCK too small',
      ],
    },
    {
      id: 'intel-mpi.version',
      role: 'context',
      match: [
        'Intel\\(R\\) MPI Library(?: for Linux\\*? OS)?,? (?:Version )?%{mpiVersion:version}',
        '(?:\\bimpi|[Ii]ntel-?(?:mpi|MPI)|intel-oneapi-mpi|oneapi/mpi)[/-](?<mpiVersion>(?:[345]\\.\\d|20[12]\\d)(?:\\.\\d+){0,2})',
      ],
      title: 'Intel MPI {mpiVersion}',
      explanation: 'A banner, a module or a path shows the release.',
      examples: [
        '[0] MPI startup(): Intel(R) MPI Library, Version 2021.9  Build 20230307',
        'module load intelmpi/4.1.3.049',
      ],
    },
    {
      id: 'intel-mpi.in-use',
      role: 'context',
      match: ['(?:pm.i_hydra.|-genv I_MPI_|MPI startup\\(\\): (?:libfabric|Multi-threaded|shm|Rank))'],
      title: 'The job uses Intel MPI',
      explanation: 'Only Intel MPI prints this.',
      examples: ['[0] MPI startup(): libfabric provider: mlx'],
    },
    {
      id: 'intel-mpi.rank-map',
      role: 'context',
      match: ['MPI startup\\(\\): %{rank} %{pid} %{host} [{\\d]'],
      title: 'Rank {rank} runs on {host}',
      explanation: 'With I_MPI_DEBUG, the library lists where each rank runs.',
      examples: ['[0] MPI startup(): 3       40112    cn002      {8,9,10,11}'],
    },
  ],
} satisfies RulePack;
