/** The dynamic loader, ld.so, which finds a program's libraries before the program starts. */
import { LIST_LIBRARIES } from '../../advice/launch.ts';
import type { RulePack } from '../../rule.ts';

const LOADING = 'error while loading shared libraries: %{library:filename}';
const NOT_STARTED = {
  role: 'origin',
  cause: 'env.library',
  tier: 'root-cause',
  priority: 2,
  fatal: true,
  confidence: 'certain',
} as const;

export default {
  stack: 'Dynamic loader',
  emitter: 'runtime',
  rules: [
    {
      ...NOT_STARTED,
      id: 'loader.missing-library',
      match: [
        `(?:%{program:filename}: )?${LOADING}`,
        'dyld(?:\\[\\d+\\])?: Library not loaded: %{library:filename}',
      ],
      unless: 'failed to map segment|cannot allocate|Error 2[34]',
      title: 'The library {library} could not be loaded',
      explanation:
        'The program needs this shared library, and the node found no usable copy on LD_LIBRARY_PATH or in the usual places. The program never started.',
      examples: [
        './solver: error while loading shared libraries: libhdf5.so.200: cannot open shared object file: No such file or directory',
        'dyld[4410]: Library not loaded: @rpath/libmpi.40.dylib',
      ],
    },
    {
      ...NOT_STARTED,
      id: 'loader.daemon-library',
      match: [`(?<command>orted|prted|pmi_proxy|hydra_bstrap_proxy): ${LOADING}`],
      tier: 'root-cause',
      priority: 4,
      blame: 'nobody',
      title: "The launcher's helper {command} cannot load {library} on a remote node",
      explanation:
        'The helper starts before your environment is passed on, so it sees only the libraries that a plain login there finds.',
      advice: [
        {
          text: "Add the library's directory to LD_LIBRARY_PATH at the top of ~/.bashrc, or load its module there. mpirun -x reaches the ranks but not the helper.",
        },
        {
          text: "For one of Open MPI's own libraries, call mpirun by its full path or give --prefix.",
          when: { command: ['orted', 'prted'] },
        },
        {
          who: 'admin',
          text: "Install the library on all nodes, or link the MPI with an rpath to its compiler's libraries.",
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'orted: error while loading shared libraries: libimf.so: cannot open shared object file: No such file or directory',
      ],
    },
    {
      ...NOT_STARTED,
      id: 'loader.undefined-symbol',
      match: [
        '(?:%{program:filename}: )?symbol lookup error: %{library:filename}: undefined symbol:(?: %{symbol:word})?',
        'relocation error: %{library:filename}: symbol %{symbol:word}',
        'dyld(?:\\[\\d+\\])?: Symbol not found: %{symbol:word}',
      ],
      title: 'A library lacks the symbol {symbol}',
      explanation:
        'A library of the right name was found, but it is another version or build than the one that was linked.',
      advice: [
        {
          text: 'Run module purge, load just the modules of the build, and look for a conda environment, LD_PRELOAD or an old directory early in LD_LIBRARY_PATH.',
          remedy: 'library-path',
        },
        LIST_LIBRARIES,
      ],
      examples: [
        './solver: symbol lookup error: /opt/lib/libmpi_mpifh.so.40: undefined symbol: mpi_conversion_fn_null_',
        './solver: relocation error: /opt/lib/libfabric.so.1: symbol ibv_reg_dmabuf_mr version IBVERBS_1.12 not defined in file libibverbs.so.1',
        'dyld: Symbol not found: _ompi_mpi_comm_world',
      ],
    },
    {
      ...NOT_STARTED,
      id: 'loader.old-library',
      match: ['%{library:filename}: version .?(?<needed>[A-Z][\\w.]+).? not found \\(required by'],
      // Plug-ins that a library only tries out fail with the same words.
      unless: "ignored|[Ww]arning|WARNING|couldn't load driver",
      tier: 'root-cause',
      priority: 0,
      title: '{library|basename} is too old: it lacks {needed}',
      explanation:
        'The program was built with a newer compiler or system than the one whose library it finds at run time.',
      advice: [
        {
          text: 'For GLIBCXX, CXXABI or GFORTRAN, load the compiler module of the build in the job script, so that its libraries come first in LD_LIBRARY_PATH.',
          unless: { needed: '~GLIBC_' },
        },
        {
          text: 'For GLIBC, no module helps: rebuild on the cluster itself, or run in a container that has the newer system.',
          when: { needed: ['~GLIBC_', '?'] },
        },
        LIST_LIBRARIES,
      ],
      replacesCauseAdvice: true,
      examples: [
        "./solver: /lib64/libstdc++.so.6: version `GLIBCXX_3.4.29' not found (required by ./solver)",
      ],
    },
    {
      id: 'loader.cannot-map',
      role: 'origin',
      cause: 'memory.host',
      match: ['%{library:filename}: (?:failed to map segment from shared object|cannot map zero-fill pages)'],
      tier: 'specific-fault',
      priority: -5,
      title: 'There was no room to load {library|basename}',
      explanation:
        'The limit on address space is too low for the libraries, or their file system forbids running programs.',
      advice: [
        {
          text: 'Check in the job that the limit is unlimited, and that the mount lacks the option noexec.',
          command: 'ulimit -v; findmnt -T {library}',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        './solver: error while loading shared libraries: libmkl_core.so.2: failed to map segment from shared object',
      ],
    },
    {
      id: 'loader.static-tls',
      role: 'origin',
      cause: 'env.library',
      match: ['%{library:filename}: cannot allocate memory in static TLS block'],
      tier: 'specific-fault',
      priority: 5,
      title: '{library|basename} was loaded too late',
      explanation:
        'It needs a kind of per-thread storage that is set aside only at the start of a process. The node is not short of memory.',
      advice: [{ text: 'Load that library first: import its package earlier, or name it in LD_PRELOAD.' }],
      replacesCauseAdvice: true,
      examples: ['ImportError: /usr/lib64/libgomp.so.1: cannot allocate memory in static TLS block'],
    },
    {
      id: 'loader.processor-too-old',
      role: 'origin',
      cause: 'env.cpu',
      match: ['CPU ISA level is lower than required', 'Fatal glibc error: CPU does not support'],
      tier: 'root-cause',
      priority: 3,
      fatal: true,
      confidence: 'certain',
      blame: 'host',
      title: 'The program was built for a newer processor',
      explanation:
        'The loader compared the instructions that the program or its C library needs with those of this node, and refused it.',
      examples: [
        './solver: CPU ISA level is lower than required',
        'Fatal glibc error: CPU does not support x86-64-v2',
      ],
    },
    {
      id: 'loader.notice',
      role: 'harmless',
      match: [
        'from \\S+ cannot be preloaded',
        'no version information available \\(required by',
        'has different size in shared object',
      ],
      title: 'The loader warned and went on',
      explanation:
        'It skipped a library in LD_PRELOAD, or found another build of a library than was linked. That matters only if the job then fails in that library.',
      examples: [
        "ERROR: ld.so: object 'libdarshan.so' from LD_PRELOAD cannot be preloaded (cannot open shared object file): ignored.",
        'bash: /opt/conda/lib/libtinfo.so.6: no version information available (required by bash)',
        "./solver: Symbol `ompi_mpi_comm_world' has different size in shared object, consider re-linking",
      ],
    },
  ],
} satisfies RulePack;
