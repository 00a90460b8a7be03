/** Steps that several packs of the MPICH family share. */
import type { Advice } from '../rule.ts';
import { defineRemedy } from './remedy.ts';

export const LAUNCH_HOSTNAME: Advice[] = [
  {
    remedy: 'launch-hostname',
    text: 'Launch a trivial program on the same nodes with launcher debugging on. If that fails too, your program is not at fault.',
    command: 'I_MPI_HYDRA_DEBUG=1 mpiexec -ppn 1 hostname',
    when: { mpi: 'intel-mpi' },
  },
  {
    remedy: 'launch-hostname',
    text: 'Launch a trivial program on the same nodes with launcher debugging on. If that fails too, your program is not at fault.',
    command: 'mpiexec -verbose -ppn 1 hostname',
    when: { mpi: ['mpich', 'mvapich', '?'] },
  },
];

export const CHOOSE_BOOTSTRAP: Advice[] = [
  {
    text: 'Let Slurm start the proxies; if it already does, try I_MPI_HYDRA_BOOTSTRAP=ssh.',
    command: 'export I_MPI_HYDRA_BOOTSTRAP=slurm',
    when: { mpi: 'intel-mpi', scheduler: 'slurm' },
  },
  {
    text: 'Let LSF start the proxies, all from the first node.',
    command: 'export I_MPI_HYDRA_BOOTSTRAP=lsf I_MPI_HYDRA_BRANCH_COUNT=-1',
    when: { mpi: 'intel-mpi', scheduler: 'lsf' },
  },
  {
    text: 'Try another way of starting the proxies. ssh must work between all nodes without a password, and I_MPI_HYDRA_IFACE picks the network on which they call back.',
    command: 'export I_MPI_HYDRA_BOOTSTRAP=ssh',
    when: { mpi: 'intel-mpi', scheduler: ['pbs', 'sge', 'flux', '?'] },
  },
  {
    text: 'Choose how proxies start with -launcher (ssh, slurm, lsf, sge, pbs; fork for one machine), and the network on which they call back with -iface.',
    when: { mpi: ['mpich', 'mvapich', '?'] },
  },
];

export const LAUNCH_TREE: Advice[] = [
  {
    text: "Intel MPI's proxies start one another in a tree, which needs ssh between compute nodes. Have mpiexec start them all itself, or try another width.",
    command: 'export I_MPI_HYDRA_BRANCH_COUNT=-1',
    when: { mpi: ['intel-mpi', '?'] },
  },
  {
    text: 'An unproved further step at this scale: connectionless DAPL needs far less memory and set-up. It concerns traffic between ranks, not the launch itself.',
    command: 'export I_MPI_DAPL_UD=1',
    when: { mpi: 'intel-mpi', mpiVersion: '<2019' },
  },
];

export const FIND_CALL: Advice = {
  remedy: 'find-call',
  text: "Find the call that the error stack names and print its arguments just before it. The stack's first line shows the values that MPI received.",
};

export const LIST_PROVIDERS: Advice = {
  remedy: 'list-devices',
  text: 'In a job on the same nodes, list the providers that libfabric can use. FI_LOG_LEVEL=warn says why it rejects the others.',
  command: 'fi_info -l',
};

export const TRY_OTHER_RELEASE: Advice = {
  remedy: 'other-release',
  text: 'Rebuild with a newer release of this MPI[[ than {mpiVersion}]], or with another MPI, and load the same one on every node. If a minimal MPI program fails too, report it to those who installed it.',
};

const PROVIDER_ERRORS = 'Run again with the reasons shown, and check that ulimit -l is unlimited in the job.';

export const SHOW_PROVIDER_ERRORS = defineRemedy(
  'provider-errors',
  { text: PROVIDER_ERRORS, command: 'export I_MPI_DEBUG=10 FI_LOG_LEVEL=warn', when: { mpi: 'intel-mpi' } },
  { text: PROVIDER_ERRORS, command: 'export FI_LOG_LEVEL=warn' },
);
