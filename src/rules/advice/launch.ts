/** Steps for the start of a job, in the words of the launcher that the log shows. */
import type { Advice } from '../rule.ts';
import { defineRemedy } from './remedy.ts';

const UNDER_SLURM = { scheduler: ['slurm', '?'] };

export const MATCH_PMI = defineRemedy(
  'match-pmi',
  {
    text: 'Under srun, ask for PMIx; srun --mpi=list shows whether the site offers it. If not, start the program with the mpirun of its own Open MPI.',
    command: 'srun --mpi=pmix {program}',
    when: { ...UNDER_SLURM, mpi: 'open-mpi' },
  },
  {
    text: "Under srun, use PMI-2 and point I_MPI_PMI_LIBRARY at Slurm's library, wherever the site keeps it. With Intel's own mpirun, unset that variable.",
    command: 'I_MPI_PMI_LIBRARY=/usr/lib64/libpmi2.so srun --mpi=pmi2 {program}',
    when: { ...UNDER_SLURM, mpi: 'intel-mpi' },
  },
  {
    text: "Under srun, use Cray's own PMI.",
    command: 'srun --mpi=cray_shasta {program}',
    when: { ...UNDER_SLURM, mpi: 'cray-mpich' },
  },
  {
    text: 'Under srun, pick the interface that this MPI was built for: --mpi=pmi2 for most builds of MPICH and MVAPICH, or else --mpi=pmix. This lists what the site offers.',
    command: 'srun --mpi=list',
    when: { ...UNDER_SLURM, mpi: '*' },
  },
  {
    text: "Under srun, pick the interface that this MPI was built for: --mpi=pmix for Open MPI, --mpi=pmi2 for MPICH and Intel MPI (with I_MPI_PMI_LIBRARY set to Slurm's libpmi2.so). This lists what the site offers.",
    command: 'srun --mpi=list',
    when: UNDER_SLURM,
  },
);

const LOAD_MODULES =
  "In the job script, load the modules that the program was built with, or add the library's directory to LD_LIBRARY_PATH.";

export const SET_LIBRARY_PATH = defineRemedy(
  'library-path',
  {
    text: `${LOAD_MODULES} Pass the path on to the other nodes.`,
    command: 'mpirun -x PATH -x LD_LIBRARY_PATH {program}',
    when: { launcher: ['orte', 'prrte'] },
  },
  { text: LOAD_MODULES },
);

export const LIST_LIBRARIES: Advice = {
  remedy: 'linked-mpi',
  text: 'Inside the job, list the libraries that the program finds. If one is "not found" or belongs to another MPI, compiler or conda environment, correct the modules or rebuild with those that you run.',
  command: 'ldd {program}',
};

export const REBUILD_FOR_PROCESSOR: Advice = {
  remedy: 'target-processor',
  text: 'Rebuild the program and its libraries on a compute node, or without -march=native, -xHost and -xCORE-AVX512. -march=core-avx2 suits both Intel and AMD.',
};

const TAKE_STACKS =
  'Run again and take the stacks of all ranks while it is stuck. The rank that is somewhere else than the rest holds them up.';

export const COMPARE_STACKS = defineRemedy(
  'take-stacks',
  { text: TAKE_STACKS, command: 'py-spy dump --native --pid {pid}', when: { language: 'python' } },
  {
    text: `${TAKE_STACKS} This needs gstack on the nodes.`,
    command: 'mpirun --timeout 600 --get-stack-traces {program}',
    when: { launcher: ['orte', 'prrte'] },
  },
  { text: TAKE_STACKS, command: "gdb -batch -ex 'thread apply all bt' -p {pid}" },
);

export const REBUILD_PYTHON_PACKAGE = defineRemedy(
  'rebuild-package',
  {
    text: 'Rebuild mpi4py against the MPI that the job loads.',
    command: 'python -m pip install --force-reinstall --no-cache-dir --no-binary mpi4py mpi4py',
    when: { framework: 'mpi4py' },
  },
  {
    text: "If the package is compiled, reinstall it without pip's cache, against the modules that the job loads.",
  },
);

export const FIX_EXECUTABLE = defineRemedy(
  'executable',
  {
    text: 'The file exists, but these nodes cannot run it. Rebuild it for their processor, and check that the build succeeded. A script needs a #! line and Unix line ends.',
    command: 'file -L {program}; uname -m',
    when: { evidence: ['~Exec format error', '~cannot execute', '~bad interpreter'] },
  },
  {
    text: 'Make the file executable with chmod +x, and check that it is not a directory or on a file system mounted noexec.',
    when: { evidence: '~Permission denied' },
  },
  {
    text: 'Check that the program was built, as a failed compilation leaves no file. Give its full path, on a file system that all nodes share, or load its module in the job script. A program in the current directory needs ./ before its name.',
  },
);
