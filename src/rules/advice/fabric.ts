/** Steps for the fast network, shared by the rules of every library that uses it. */
import type { Advice } from '../rule.ts';
import { defineRemedy } from './remedy.ts';

export const LIST_UCX_DEVICES: Advice = {
  remedy: 'list-devices',
  text: 'Inside a job, list the devices and transports that UCX has on the node, and compare them with what UCX_NET_DEVICES and UCX_TLS ask for.',
  command: "ucx_info -d | grep -E 'Transport|Device'; env | grep ^UCX_",
};

export const UNSET_UCX_CHOICES: Advice = {
  remedy: 'clear-settings',
  text: 'Let UCX choose for itself. If you do set UCX_TLS, keep self and sm in it, and ud beside rc.',
  command: 'unset UCX_TLS UCX_NET_DEVICES',
};

export const CHECK_PORTS: Advice = {
  remedy: 'list-devices',
  text: 'Inside a job, check that the node[[ {host}]] has an adapter whose port is active.',
  command: "ibv_devinfo | grep -E 'hca_id|state|link_layer'",
};

export const CHECK_BUFFER_LIFETIME: Advice = {
  text: 'Check that no buffer or window is freed while a transfer is still using it, and that counts and offsets stay inside it.',
};

const TCP_TEST =
  'As a test, run over plain TCP. It is slow, but if it works, the fault is in the fast network or its set-up.';

export const TRY_TCP = defineRemedy(
  'tcp-fallback',
  { text: TCP_TEST, command: 'export NCCL_IB_DISABLE=1', when: { transport: 'nccl' } },
  { text: TCP_TEST, command: 'mpirun --mca pml ob1 --mca btl self,tcp {program}', when: { mpi: 'open-mpi' } },
  {
    text: TCP_TEST,
    command: 'export I_MPI_FABRICS=shm:tcp',
    when: { mpi: 'intel-mpi', mpiVersion: '<2019' },
  },
  {
    text: 'Choose the provider in FI_PROVIDER: tcp works anywhere but is slow; mlx or verbs suit InfiniBand, psm2 Omni-Path. On one node, I_MPI_FABRICS=shm needs none.',
    command: 'export I_MPI_FABRICS=shm:ofi FI_PROVIDER=tcp',
    when: { mpi: 'intel-mpi' },
  },
  { text: TCP_TEST, command: 'export UCX_TLS=tcp,self,sm', when: { stack: 'ucx' } },
  { text: TCP_TEST, command: 'export FI_PROVIDER=tcp', unless: { mpi: ['cray-mpich', 'ms-mpi'] } },
);

const STALE_SETTINGS = 'Unset network settings that were copied from another cluster';

export const CLEAR_NETWORK_SETTINGS = defineRemedy(
  'clear-settings',
  {
    text: `${STALE_SETTINGS}, such as NCCL_SOCKET_IFNAME, NCCL_IB_HCA and NCCL_NET.`,
    command: 'env | grep ^NCCL_',
    when: { transport: 'nccl' },
  },
  {
    text: `${STALE_SETTINGS}, such as FI_PROVIDER, UCX_TLS and UCX_NET_DEVICES.`,
    command: "env | grep -E '^(FI|UCX|I_MPI|OMPI_MCA|MPIR_CVAR|MPICH|MV2)_'",
  },
);

const SHARED_INTERFACE =
  'Name an interface that all nodes share, in place of eth0, so that docker0 and the like are not tried. ip -brief address lists them.';

export const PICK_INTERFACE = defineRemedy(
  'interface',
  {
    text: SHARED_INTERFACE,
    command: 'export NCCL_SOCKET_IFNAME=eth0 GLOO_SOCKET_IFNAME=eth0',
    when: { transport: 'nccl' },
  },
  { text: SHARED_INTERFACE, command: 'export UCX_NET_DEVICES=eth0', when: { stack: 'ucx' } },
  {
    text: SHARED_INTERFACE,
    command: 'mpirun --mca btl_tcp_if_include eth0 {program}',
    when: { mpi: 'open-mpi' },
  },
  {
    text: SHARED_INTERFACE,
    command: 'FI_TCP_IFACE=eth0 mpiexec -iface eth0 {program}',
    when: { launcher: 'hydra' },
  },
  { text: SHARED_INTERFACE, command: 'export FI_TCP_IFACE=eth0', when: { stack: ['mpich', 'libfabric'] } },
  { text: SHARED_INTERFACE, command: 'export FI_TCP_IFACE=eth0', when: { mpi: '*' } },
  {
    text: `${SHARED_INTERFACE} The setting is btl_tcp_if_include in Open MPI, FI_TCP_IFACE in MPICH and Intel MPI, and NCCL_SOCKET_IFNAME in NCCL.`,
  },
);

export const CHECK_OWN_ADDRESS: Advice = {
  remedy: 'own-address',
  text: "Check that each node's name resolves to its real address on every node, and correct /etc/hosts if it gives 127.0.0.1 or 127.0.1.1.",
  command: 'getent hosts $(hostname)',
};

const LONGER_WAIT = 'If it fails only under heavy traffic, raise the transport timeout';
const IB_EXPONENT = `${LONGER_WAIT}: it is 4.096 µs times 2 to the power of this setting, so 22 gives 17 s.`;

export const RAISE_TRANSPORT_TIMEOUT = defineRemedy(
  'transport-timeout',
  { text: IB_EXPONENT, command: 'export NCCL_IB_TIMEOUT=22', when: { transport: 'nccl' } },
  { text: IB_EXPONENT, command: 'export MV2_DEFAULT_TIME_OUT=22', when: { mpi: 'mvapich' } },
  {
    text: `${LONGER_WAIT} from its default of 1 s.`,
    command: 'export UCX_RC_TIMEOUT=5s',
    when: { stack: 'ucx' },
  },
  {
    text: `${LONGER_WAIT}: UCX_RC_TIMEOUT for UCX, btl_openib_ib_timeout for openib.`,
    when: { mpi: 'open-mpi' },
    unless: { interconnect: 'slingshot' },
  },
);

export const REQUEST_VNI: Advice = {
  remedy: 'vni',
  text: 'On Slingshot, a step on a single node gets no network access unless it asks for it.',
  command: 'srun --network=single_node_vni {program}',
  when: { interconnect: 'slingshot' },
};

export const CXI_MATCH_MODE: Advice = {
  remedy: 'cxi-match-mode',
  text: 'On Slingshot, let message matching fall back to software when the adapter runs out of entries. If that is not enough, use "software".',
  command: 'export FI_CXI_RX_MATCH_MODE=hybrid',
};

const PORT_CHECK =
  'If it repeats, check the ports, cables and error counters[[ of {hosts}]], and the switches between them.';

export const INSPECT_LINKS = defineRemedy(
  'inspect-links',
  {
    who: 'admin',
    text: `${PORT_CHECK} On RoCE, check flow control and MTU too.`,
    command: 'ibstat; ibqueryerrors',
    unless: { interconnect: 'slingshot', mpi: 'cray-mpich' },
  },
  { who: 'admin', text: PORT_CHECK },
);
