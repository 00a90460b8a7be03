import { ASK_RECURRENCE, FIND_DEAD_PEER } from '../advice/debugging.ts';
import {
  CHECK_OWN_ADDRESS,
  CHECK_PORTS,
  CLEAR_NETWORK_SETTINGS,
  CXI_MATCH_MODE,
  INSPECT_LINKS,
  PICK_INTERFACE,
  RAISE_TRANSPORT_TIMEOUT,
  REQUEST_VNI,
  TRY_TCP,
} from '../advice/fabric.ts';
import {
  COMPUTE_SANITIZER,
  INSPECT_GPU,
  LIST_GPUS,
  ONE_GPU_PER_RANK,
  REQUEST_GPUS,
  SYNCHRONOUS_KERNELS,
} from '../advice/gpu.ts';
import { markAsFallback } from '../advice/remedy.ts';
import { AVOID_FAILED_NODE, buildExcludeAdvice } from '../advice/scheduler.ts';
import type { CauseGuide } from '../rule.ts';

/** The network, the GPUs and the nodes. */
export const HARDWARE_GUIDES = {
  'network.setup': {
    label: 'Network not set up',
    summary:
      'MPI found no usable way to reach the other ranks: a device, driver or provider is missing, down or wrongly chosen.',
    advice: [
      { ...REQUEST_VNI, unless: { nodes: '>1' } },
      ...CLEAR_NETWORK_SETTINGS,
      ...TRY_TCP,
      ...markAsFallback(CHECK_PORTS, {
        who: 'admin',
        text: 'Check the adapter, its driver and its port[[ on {hosts}]] against a node that works. A container needs the devices and matching libraries too.',
      }),
    ],
  },
  'network.tcp': {
    label: 'TCP connection failed',
    summary:
      'Ranks could not connect over TCP. Usually they chose an interface or address that the other side cannot reach, or a firewall is in the way.',
    advice: [
      ...PICK_INTERFACE,
      CHECK_OWN_ADDRESS,
      {
        who: 'admin',
        text: 'Check that no firewall blocks TCP between the nodes: the ranks pick their ports at random.',
      },
    ],
  },
  'network.fabric': {
    label: 'Interconnect fault',
    summary:
      'The fast network failed while in use: a bad link, congestion, or a peer that no longer answered.',
    advice: [
      { ...CXI_MATCH_MODE, when: { interconnect: 'slingshot' } },
      ...buildExcludeAdvice(
        'Submit the job again[[, without {hosts|nodeList}]]. Does it fail every time, and on the same nodes? A host that is in every failure is the suspect; hosts that change point to congestion or a switch.',
      ),
      ...RAISE_TRANSPORT_TIMEOUT,
      ...markAsFallback(FIND_DEAD_PEER),
      ...INSPECT_LINKS,
    ],
  },
  'gpu.setup': {
    label: 'GPU not set up',
    summary:
      'The job could not use its GPUs: none was visible, the driver does not fit the build, ranks share a device, or the MPI cannot handle GPU memory.',
    advice: [
      ...markAsFallback(
        LIST_GPUS,
        ...REQUEST_GPUS,
        ...ONE_GPU_PER_RANK,
        {
          text: 'If the program hands GPU memory to MPI, link the GTL library (module craype-accel-*) and set MPICH_GPU_SUPPORT_ENABLED=1.',
          when: { mpi: 'cray-mpich' },
        },
        {
          text: 'If the program hands GPU memory to MPI, use a GPU-aware build of that MPI.',
          when: { transport: ['open-mpi', 'mpich', 'intel-mpi', 'mvapich'] },
        },
      ),
    ],
  },
  'gpu.fault': {
    label: 'GPU fault',
    summary:
      'A GPU stopped with an error. Either code running on it did something illegal, or the device itself is failing.',
    advice: [...markAsFallback(ASK_RECURRENCE, SYNCHRONOUS_KERNELS, COMPUTE_SANITIZER, INSPECT_GPU)],
  },
  'node.failure': {
    label: 'Node failure',
    summary:
      'A node crashed, restarted or dropped off the network while the job ran. That is rarely the fault of the job.',
    advice: [
      ...markAsFallback(...AVOID_FAILED_NODE),
      {
        text: "Has it happened before, on other nodes? Then check whether the job fills the nodes' memory, which can bring one down.",
      },
      {
        who: 'admin',
        text: 'Read the console and hardware logs[[ of {hosts}]] before the node goes back into service.',
        command: 'journalctl -k -b -1; ipmitool sel elist',
      },
    ],
  },
} satisfies Record<string, CauseGuide>;
