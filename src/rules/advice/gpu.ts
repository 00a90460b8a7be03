/** Steps that the GPU rules share. */
import type { Advice } from '../rule.ts';
import { defineRemedy } from './remedy.ts';
import { buildSchedulerAdvice } from './scheduler.ts';

export const LIST_GPUS: Advice = {
  remedy: 'list-gpus',
  text: 'In the job script, print which GPUs the job can see (on AMD: rocm-smi and ROCR_VISIBLE_DEVICES).',
  command: 'nvidia-smi; echo $CUDA_VISIBLE_DEVICES',
};

export const WATCH_GPU_MEMORY: Advice = {
  remedy: 'watch-gpu-memory',
  text: 'Record GPU memory during a run. If one GPU fills while the others stay empty, all ranks have chosen the same device.',
  command: 'nvidia-smi --query-gpu=index,memory.used,memory.total --format=csv -l 10 > gpu-memory.csv &',
};

export const SYNCHRONOUS_KERNELS: Advice = {
  remedy: 'synchronous-kernels',
  text: 'Kernels run in the background, so the call that reports the error is rarely the one at fault. Run again with each launch checked at once (on AMD: AMD_SERIALIZE_KERNEL=3).',
  command: 'export CUDA_LAUNCH_BLOCKING=1',
};

export const COMPUTE_SANITIZER: Advice = {
  remedy: 'compute-sanitizer',
  unless: { framework: ['pytorch', 'jax', 'tensorflow'] },
  text: 'Build with -lineinfo and run a small case under the memory checker, which names the kernel and source line of the first bad access.',
  command: 'compute-sanitizer --tool memcheck {program}',
};

export const INSPECT_GPU: Advice = {
  remedy: 'inspect-gpu',
  who: 'admin',
  text: 'Drain the node[[ {host}]], look for Xid lines in its kernel log, and test the GPUs before they return to service.',
  command: 'dmesg -T | grep -i xid; nvidia-smi -q -d ECC,ROW_REMAPPER; dcgmi diag -r 3',
};

export const REQUEST_GPUS = defineRemedy(
  'request-gpus',
  ...buildSchedulerAdvice(
    'Ask for N GPUs a node, on a partition that has them. Start an Apptainer container with --nv or --rocm.',
    {
      slurm: 'sbatch --gres=gpu:N job.sh',
      lsf: 'bsub -gpu num=N < job.sh',
      flux: 'flux run -n N --gpus-per-task=1 {program}',
    },
  ),
  {
    text: "Add :ngpus=N to the script's own select line (with nodes=, :gpus=N). Start an Apptainer container with --nv or --rocm.",
    when: { scheduler: 'pbs' },
  },
  {
    text: 'Ask the scheduler for GPUs (--gres=gpu:N or --gpus-per-node in Slurm, ngpus=N in PBS). A container needs --gpus all (Docker) or --nv (Apptainer).',
    when: { scheduler: '?' },
  },
  { text: "Ask for the site's GPU resource in the job. Start an Apptainer container with --nv or --rocm." },
);

export const ONE_GPU_PER_RANK = defineRemedy(
  'one-gpu-per-rank',
  {
    text: 'Start no more processes on a node (--nproc_per_node) than CUDA_VISIBLE_DEVICES shows GPUs, and choose each one’s device by local rank: torch.cuda.set_device(int(os.environ["LOCAL_RANK"])).',
    when: { framework: 'pytorch' },
  },
  {
    text: 'If each process sees only one GPU, it is device 0: pass local_device_ids=[0] to jax.distributed.initialize. Otherwise start no more processes on a node than it has GPUs.',
    when: { framework: 'jax' },
  },
  {
    text: 'Give each rank a GPU of its own: start no more ranks on a node than CUDA_VISIBLE_DEVICES shows GPUs, and choose the device by local rank.',
    when: { mpi: '*' },
  },
  {
    text: 'Give each rank a GPU of its own: start no more ranks on a node than CUDA_VISIBLE_DEVICES shows GPUs, and choose the device by local rank.',
    when: { language: ['c', 'fortran', 'julia'] },
  },
  {
    text: 'Give each rank a GPU of its own: start no more ranks on a node (in torchrun, --nproc_per_node) than CUDA_VISIBLE_DEVICES shows GPUs, and choose the device by local rank (LOCAL_RANK).',
  },
);

export const EXPOSE_ALL_GPUS: Advice = {
  remedy: 'expose-gpus',
  text: "Under Slurm, --gpus-per-task shows each rank only its own GPU, as device 0. Use --gpus-per-node or --gpu-bind=none, so that every rank sees all the node's GPUs.",
  when: { scheduler: ['slurm', '?'] },
};

export const REDUCE_GPU_MEMORY = defineRemedy(
  'reduce-gpu-memory',
  {
    text: 'Lower the batch size or sequence length per GPU, and accumulate gradients to make up for it. Mixed precision, activation checkpointing and sharding (FSDP, ZeRO) save more.',
    when: { framework: 'pytorch' },
  },
  {
    text: 'Lower the batch size. If several processes share a GPU, stop JAX from reserving 75% of it in each.',
    command: 'export XLA_PYTHON_CLIENT_PREALLOCATE=false',
    when: { framework: 'jax' },
  },
  {
    text: 'Put less on each GPU: a smaller batch size, grid or memory pool, or the same problem over more GPUs.',
  },
);

export const AVOID_FRAGMENTATION: Advice = {
  remedy: 'gpu-fragmentation',
  text: 'If much memory is "reserved but unallocated", it is fragmented. Let PyTorch grow its segments.',
  command: 'export PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True',
  when: { framework: 'pytorch' },
};
