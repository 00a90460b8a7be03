/** Reproductions of failures from public bug reports, where more than one rule matches. */
import { expect, test } from 'vitest';
import { diagnoseText } from '../../tools/local-engine.ts';

const LONG_PATH = `/home/ada/${'environments/'.repeat(9)}mpi4py/MPI.so`;

test.each([
  [
    'a shell report of SIGABRT',
    'job.sh: line 9: 30114 Aborted                 (core dumped) ./solver',
    { outcome: 'failed', cause: 'app.crash' },
  ],
  [
    'a shell report that the daemon orted aborted',
    'bash: line 1: 30114 Aborted                 (core dumped) orted -mca ess env',
    { cause: 'runtime.bug' },
  ],
  [
    'an ImportError on a long line',
    `    from mpi4py import MPI\nImportError: ${LONG_PATH}: undefined symbol: MPI_Win_c2f`,
    { cause: 'env.library' },
  ],
  [
    'a kernel log with only a failed memory registration',
    '[8812.443120] infiniband efa_1: Failed to register mr [-12]',
    { outcome: 'failed', cause: 'limit.memlock', confidence: 'possible' },
  ],
  [
    'a failed prolog that revokes the allocation',
    'salloc: Prolog failure on node cn042\nsalloc: error: Job allocation 4711 has been revoked',
    { cause: 'node.failure', hosts: ['cn042'] },
  ],
  [
    'a script that the Slurm controller could not store',
    'sbatch: error: Batch job submission failed: I/O error writing script/environment to file',
    { cause: 'storage.io' },
  ],
  [
    'the signal that follows bkill',
    'TERM_OWNER: job killed by owner.\nExited with signal termination: 7.',
    { cause: 'cancelled' },
  ],
  [
    'a PBS job deleted after a node failure',
    'Job deleted at request of root@pbs1\njob preempted (node failure)',
    { cause: 'node.failure' },
  ],
  [
    'a SYCL error inside an uncaught exception',
    "terminate called after throwing an instance of 'sycl::_V1::exception'\n  what():  Native API failed. Native API returns: 20 (UR_RESULT_ERROR_DEVICE_LOST)",
    { cause: 'gpu.fault' },
  ],
  [
    'a GPU error that AMReX relays',
    'amrex::Abort::3::GPU last error detected in file Launch.H line 88: invalid configuration argument !!!',
    { cause: 'gpu.fault' },
  ],
  [
    'NVSHMEM errors whose source paths look like a grep prefix',
    [
      'ibrc.cpp:410: non-zero status: 22 ibv_modify_qp failed',
      'ibrc.cpp:988: non-zero status: 7 ep_connect failed',
      'init.cu:1020: non-zero status: 7 connect EPS failed',
    ]
      .map((line) => `/opt/nvshmem/src/modules/${line}`)
      .join('\n'),
    { cause: 'network.setup' },
  ],
  [
    'an internal MPI error after a killed rank',
    'srun: error: cn042: task 3: Killed\n[cn004:311] *** An error occurred in MPI_Wait\n[cn004:311] *** MPI_ERR_INTERN: internal error',
    { cause: 'memory.host', ranks: [3] },
  ],
  [
    'a rank that Open MPI prints with arbitrary upper bits',
    `[cn004:311] *** An error occurred in MPI_Send\n[cn004:311] *** reported by process [81920001,${0x7fff * 2 ** 32 + 5}]\n[cn004:311] *** MPI_ERR_RANK: invalid rank`,
    { cause: 'app.mpi-usage', ranks: [5] },
  ],
])('%s', async (_, text, expected) => {
  expect((await diagnoseText(`${text}\n`)).verdict).toMatchObject(expected);
});
