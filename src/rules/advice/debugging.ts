/** Steps that the rules of several runtimes, libraries and applications share. */
import type { Advice } from '../rule.ts';
import { defineRemedy } from './remedy.ts';

export const RAISE_STACK_LIMIT: Advice = {
  remedy: 'stack-limit',
  text: 'Lift the stack limit in the job script, before the launcher: large local arrays overflow the default. OpenMP threads have a limit of their own.',
  command: 'ulimit -s unlimited; export OMP_STACKSIZE=512M',
};

export const INTEL_FORTRAN_CHECKS: Advice = {
  remedy: 'run-time-checks',
  text: 'Rebuild with -g -traceback -check bounds and run again: the run then stops at the first bad array index and names its source line.',
};

export const GFORTRAN_CHECKS: Advice = {
  remedy: 'run-time-checks',
  text: 'Rebuild with -g -fbacktrace -fcheck=all and run again: the run then stops at the first bad array index and names its source line.',
};

export const ADDRESS_SANITIZER: Advice = {
  remedy: 'run-time-checks',
  unless: { language: ['python', 'julia', 'fortran'] },
  text: 'Rebuild with -g -fsanitize=address and run a small case. It stops at the first bad read, write or free and names the source line.',
};

export const RESOLVE_BACKTRACE: Advice = {
  remedy: 'locate-crash',
  text: 'Turn the addresses of the backtrace into source lines. The program must have been built with -g.',
  command: 'addr2line -f -C -e {program} {address}',
};

export const CHECK_INPUT_PATH: Advice = {
  text: 'Create the file or correct its path. A relative path starts from the directory that the job runs in, and /tmp differs on each node. To check, put this before the launcher.',
  command: 'pwd; ls -lL {path}',
};

export const READ_OWN_MESSAGE: Advice = {
  text: "Correct what the message names. If it is unclear, search the program's manual and forum for its exact words. If an earlier run worked, compare its input and settings with these.",
};

export const TRY_SMALL_RUN: Advice = {
  unless: { worldSize: '<=4' },
  text: 'Run the same input on a few ranks. If it fails alike, the input is at fault; if not, the way that the problem is divided among ranks is.',
};

export const SHORTEN_TIME_STEP: Advice = {
  remedy: 'time-step',
  text: 'Restart from the last good output with half the time step. If the run fails at the same simulated time, look at the input data or mesh at that place instead.',
};

export const CHECK_ADDRESS_LIMIT: Advice = {
  remedy: 'address-limit',
  text: 'Check in the job that ulimit -v and ulimit -d are unlimited. Either limit refuses memory even when the node has plenty.',
  command: 'ulimit -v; ulimit -d; free -g',
};

export const CHECK_LINKED_MPI: Advice = {
  remedy: 'linked-mpi',
  unless: { transport: 'nccl' },
  text: 'Use the launcher of the MPI that the program is linked with, also inside a container. With another, every process may start alone as rank 0 of 1.',
  command: 'which mpiexec; ldd {program} | grep -i mpi',
};

export const CHECK_QUOTA: Advice = {
  remedy: 'check-quota',
  text: 'Check that the file system has room and that you are within your quota. A full disk often shows only as a failed write.',
  command: 'df -h .; df -i .; quota -s',
};

export const ENABLE_RUN_TIME_CHECKS = defineRemedy(
  'run-time-checks',
  {
    text: 'Rebuild with bounds checks and run a small case: -g -fcheck=all -fbacktrace for gfortran, -g -check bounds -traceback for Intel Fortran. It stops at the first bad array index.',
    when: { language: 'fortran' },
  },
  { ...ADDRESS_SANITIZER, when: { language: 'c' } },
  {
    text: 'Rebuild with run-time checks and run a small case: -g -fsanitize=address for C and C++, -g -fcheck=all for gfortran, -g -check bounds for Intel Fortran.',
    when: { language: '?' },
  },
);

export const LOCATE_CRASH = defineRemedy(
  'locate-crash',
  {
    text: 'Have Python name the call that crashes, then reinstall that package against the MPI, CUDA and compiler that the job loads.',
    command: 'export PYTHONFAULTHANDLER=1',
    when: { language: 'python' },
  },
  {
    text: 'Find the source line that crashes: build with -g, put ulimit -c unlimited in the job script, run again and read the core file. If the code is not yours, send that backtrace to its authors.',
    command: 'gdb -batch -ex bt {program} core',
  },
);

export const TRY_MINIMAL_PROGRAM: Advice = {
  remedy: 'minimal-program',
  text: 'Run a minimal MPI program with the same launch line. If that fails too, the installation is at fault and not your program.',
  unless: { transport: 'nccl' },
};

export const FIND_DEAD_PEER: Advice = {
  remedy: 'dead-peer',
  text: "Look in the job's other output and the scheduler's record for a rank that crashed or was killed just before. A dead peer gives the same error as a bad link.",
};

/** The answer separates a fault of one node from a fault of the job. */
export const ASK_RECURRENCE: Advice = {
  remedy: 'recurrence',
  text: 'Submit the job again. Does it fail every time, and on the same nodes? The same nodes point to hardware; the same point in the run, on any nodes, points to the program or its settings.',
};
