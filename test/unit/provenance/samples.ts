/** Text that quotes error messages and is not a job's output. */

export const PBS_SCRIPT = `#!/bin/bash -l
#PBS -l select=4:ncpus=32:mpiprocs=32
#PBS -l walltime=12:00:00
## Error: disk quota exceeded last time, so write to scratch
die() {
  echo "FATAL: $1" 1>&2
  exit 2
}
cd "$PBS_O_WORKDIR" || die "No such file or directory"
cat > input.nml <<EOF
on_error = 'MPI_ABORT was invoked'
Segmentation fault
EOF
mpiexec -n 128 \\
   ./model --on-failure "Bus error" \\
   --quiet
rc=$?
PATTERNS=(
  Killed
  'Bus error'
)
case $rc in
  137) echo Killed: out of memory ;;
  139) echo "Segmentation fault (core dumped)" ;;
esac
grep -q "CUDA out of memory" run.log && notify "No space left on device"
if grep -q 'srun: error: cn1: task 1: Killed' err; then
    logger job exceeded memory limit
fi
`;

export const CSH_SCRIPT = `#!/bin/csh
#$ -pe mpi 16
# the old nodes give Illegal instruction
setenv OMP_NUM_THREADS 1
limit stacksize unlimited
mpirun -np 16 ./a.out
cp restart.dat backup
if ($status != 0) then
  echo "ERROR: Floating point exception"
endif
# note: error while loading shared libraries: libmpi.so.12: cannot open shared object file
`;

export const SCRIPT_FRAGMENT = `# avoid: Too many open files
ulimit -n 4096
export MSG="Out of memory"
test -x ./solver || { echo "./solver: command not found"; exit 127; }
[[ -d out ]] || echo "ERROR: Permission denied"
`;

export const SHELL_TRACE = `+(job.sh:4): main(): module purge
++ [10:15:00] grep -c 'Segmentation fault' old.log
+ job.sh:9: MSG='out of memory'
+ python3 -c 'import sys
try:
    run()
except MemoryError:
    sys.exit("ERROR: out of memory")
'
+ for pattern in '"Bus error"' Killed
+ awk '
/Segmentation fault/ { n++ }
END { print n }' old.log
+ echo Disk quota exceeded is fatal
+ '[' -z 'No space left on device' ']'
+./job.sh:12> trap 'echo Illegal instruction' ILL
`;

export const CUSTOM_PROMPT_TRACE = `[line 3] module load gcc
[line 4] grep -q 'Out of memory' prev.log
[line 5] trap 'echo "FATAL: Segmentation fault"' SEGV
job.sh:7: check_log 'Disk quota exceeded' prev.log
job.sh:8: export PATTERN='Bus error'
job.sh:9: test -f 'core dumped: Segmentation fault'
`;

export const ENVIRONMENT_DUMP = `declare -x HOME="/home/ada"
declare -x MOTD="Warning:
Disk quota exceeded on /home
"
declare -x ON_FAIL="Segmentation fault"
PATH=/usr/bin
SHELL=/bin/bash
BANNER=Notice
ERROR: out of memory kills are reported by mail
LANG=C
last_error=No space left on device
UCX_ERROR_SIGNALS=SIGILL,SIGSEGV
BASH_FUNC__check()=() {  if ! true; then
 { 
 echo "fatal: command not found";
 };
 fi
}
_mlshdbg () 
{ 
    echo "Bus error" 1>&2
}
help([[
If you see Illegal instruction, load the generic build.
]])
whatis("Error: none")
setenv("X","Out of memory")
`;

export const C_SOURCE = `#include <mpi.h>
/* Avoids the
   Segmentation fault in v1 */
int main(int argc, char **argv) {
  // out of memory is likely
  if (!p) { perror("Cannot allocate memory"); MPI_Abort(MPI_COMM_WORLD, 1); }
  std::cerr << "ERROR: no convergence" << std::endl;
  assert(n > 0);
}
`;

export const FORTRAN_SOURCE = `program solver
  implicit none
  ! forrtl: severe (174): SIGSEGV, segmentation fault occurred
  if (ierr /= 0) then
    write(*,*) 'ERROR: out of memory'
    call MPI_Abort(MPI_COMM_WORLD, 1, ierr)
  end if
end program
`;

export const PYTHON_SOURCE = `"""Trains the model.

RuntimeError: CUDA out of memory. Tried to allocate 2 GiB
"""
import torch
def main():
    raise MemoryError("out of memory")
`;
