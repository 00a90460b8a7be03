/** Steps that the Open MPI and PMIx rules share. */
import type { Advice, Template } from '../rule.ts';

/** A setting of the launcher, which Open MPI 5 hands to PRRTE under another option and often another name. */
export const buildLauncherSettingAdvice = (text: Template, orte: string, prrte = orte): Advice[] => [
  { text, command: `mpirun --mca ${orte} {program}`, when: { launcher: ['orte', '?'] } },
  { text, command: `mpirun --prtemca ${prrte} {program}`, when: { launcher: 'prrte' } },
];

export const COMPARE_INSTALLATIONS: Advice = {
  remedy: 'linked-mpi',
  text: "From a job on those nodes, compare the Open MPI that a non-interactive shell finds on the other nodes[[ ({hosts})]] with mpirun's own. Path and version must be the same.",
  command: "ssh {host} 'which orted prted; ompi_info --version'; which mpirun; ompi_info --version",
};

export const USE_PREFIX: Advice = {
  remedy: 'library-path',
  text: 'Launch with --prefix, which sets PATH and LD_LIBRARY_PATH for the daemons on every node. The installation must be at that path on all of them.',
  command: 'mpirun --prefix "$(dirname "$(dirname "$(which mpirun)")")" {program}',
};

export const CLEAR_MCA_SETTINGS: Advice = {
  remedy: 'clear-settings',
  text: 'Look for MCA settings made for another cluster or version, on the command line, in the environment and in your parameter file, and remove them.',
  command: 'env | grep _MCA_; cat ~/.openmpi/mca-params.conf',
};

export const PICK_TCP_INTERFACE: Advice = {
  remedy: 'interface',
  text: 'Name an interface or subnet that all nodes share, in place of eth0. Or leave out the virtual ones, with btl_tcp_if_exclude lo,docker0,virbr0.',
  command: 'mpirun --mca btl_tcp_if_include eth0 {program}',
};

export const PICK_DAEMON_INTERFACE = buildLauncherSettingAdvice(
  'Make the daemons use an interface that all nodes share, in place of eth0, and check that no firewall blocks TCP between the nodes.',
  'oob_tcp_if_include eth0',
);

export const LOCAL_TMPDIR: Advice = {
  remedy: 'tmpdir',
  text: "Point TMPDIR at a short, writable path on each node's own disk. The setting orte_tmpdir_base (Open MPI 5: prte_tmpdir_base) moves only Open MPI's files.",
  command: 'export TMPDIR=/tmp',
};

export const USE_UCX: Advice = {
  unless: { mpiVersion: '<4' },
  text: 'From Open MPI 4 on, use UCX for InfiniBand and leave out the old openib transport.',
  command: "mpirun --mca pml ucx --mca btl '^openib' {program}",
};

export const NO_SINGLE_COPY: Advice = {
  text: 'Turn off direct copies between processes. The first setting serves Open MPI up to 4, the second Open MPI 5.',
  command: "export OMPI_MCA_btl_vader_single_copy_mechanism=none OMPI_MCA_smsc='^cma'",
};

export const PMIX_HASH_STORE: Advice = {
  text: "Make PMIx keep its data in each process, not in shared files. This avoids most faults between two PMIx versions, as with a container's and the host's.",
  command: 'export PMIX_MCA_gds=hash',
};

export const TRACE_MPI_ERROR: Advice = {
  text: 'Build with -g and have Open MPI print a stack trace when it aborts, to find the call in the source.',
  command: 'mpirun --mca opal_abort_print_stack 1 {program}',
};

export const NO_BINDING: Advice = {
  remedy: 'no-binding',
  text: 'Run without binding. If that works, add the mapping options back one at a time, with --report-bindings.',
  command: 'mpirun --bind-to none {program}',
};
