/** Steps that the NCCL and PyTorch rules share. */
import type { Advice } from '../rule.ts';

export const NCCL_DEBUG: Advice = {
  text: "Run again with NCCL's own log on, and read the first NCCL WARN line: it names the call that failed.",
  command: 'export NCCL_DEBUG=INFO',
};

export const TRY_WITHOUT_IB: Advice = {
  remedy: 'tcp-fallback',
  text: 'As a test, run without InfiniBand. If that works, name the right adapters in NCCL_IB_HCA and, on RoCE, check NCCL_IB_GID_INDEX.',
  command: 'export NCCL_IB_DISABLE=1',
};

export const TRY_WITHOUT_P2P: Advice = {
  text: 'As a test, turn off direct transfers between GPUs. If that helps, ask the administrators to check the ACS and IOMMU settings of the node.',
  command: 'export NCCL_P2P_DISABLE=1',
};

export const CHECK_MASTER: Advice = {
  remedy: 'own-address',
  text: "Give every node the same address of the job's first node, never localhost. torchrun takes it from --master-addr or --rdzv-endpoint and defaults to 127.0.0.1; MASTER_ADDR counts only without torchrun.",
  command: 'getent hosts {address}',
};

export const SAME_COLLECTIVES: Advice = {
  remedy: 'same-collectives',
  text: 'Check that all ranks make the same collective calls in the same order. Look for work that only rank 0 does, a skipped batch, or unequal numbers of batches.',
};

export const RECORD_COLLECTIVES: Advice = {
  remedy: 'take-stacks',
  text: 'Record recent collectives and dump them on a time-out, to see which rank is missing or in another call.',
  command: 'export TORCH_NCCL_TRACE_BUFFER_SIZE=2000 TORCH_NCCL_DUMP_ON_TIMEOUT=1 TORCH_NCCL_DESYNC_DEBUG=1',
};

export const LONGER_TIMEOUT: Advice = {
  text: 'If one rank is rightly slow, as when it saves a checkpoint or prepares data, pass a longer timeout to init_process_group.',
};

export const FIND_FIRST_RANK: Advice = {
  remedy: 'dead-peer',
  text: 'Read the output of all nodes, and find the rank whose error comes first and is not about a lost connection. With torchrun, --log-dir with --tee 3 keeps a file for each rank.',
};
