import {
  AVOID_FRAGMENTATION,
  ONE_GPU_PER_RANK,
  REDUCE_GPU_MEMORY,
  WATCH_GPU_MEMORY,
} from '../../advice/gpu.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'GPU memory',
  emitter: 'runtime',
  rules: [
    {
      id: 'gpu.framework-out-of-memory',
      role: 'origin',
      cause: 'memory.gpu',
      match: [
        '(?:CUDA|HIP|XPU) out of memory\\. Tried to allocate (?<size>[\\d.]+ \\w+)',
        'OutOfMemoryError: (?:CUDA|HIP|XPU) out of memory',
        'ResourceExhaustedError.{0,200}OOM when allocating',
        'OOM when allocating tensor with shape.{0,200}device:GPU',
        'RESOURCE_EXHAUSTED: (?:Out of memory|Failed to allocate)',
        'OutOfMemoryError: Out of memory allocating',
        'Out of GPU memory trying to allocate',
        'No available memory for the cache blocks',
      ],
      unless: 'WARNING|Warning|skipping|retrying',
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      title: '{who} ran out of GPU memory[[ while allocating {size}]]',
      explanation:
        "The model, its working data and the batch do not fit in the GPU's own memory. Asking the scheduler for more host memory does not help.",
      advice: [
        ...REDUCE_GPU_MEMORY,
        { ...AVOID_FRAGMENTATION, when: { framework: ['pytorch', '?'] } },
        {
          text: 'If other processes hold most of the GPU, check that each rank selects its own device, and load checkpoints onto the CPU first.',
          remedy: 'one-gpu-per-rank',
        },
      ],
      examples: [
        'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.50 GiB. GPU 1 has a total capacity of 39.39 GiB',
        'jaxlib.xla_extension.XlaRuntimeError: RESOURCE_EXHAUSTED: Out of memory while trying to allocate 8589934592 bytes.',
      ],
    },
    {
      id: 'gpu.out-of-memory',
      role: 'origin',
      cause: 'memory.gpu',
      match: [
        'cudaErrorMemoryAllocation',
        '(?:CUDA|HIP)_ERROR_OUT_OF_MEMORY',
        'hipError(?:OutOfMemory|MemoryAllocation)',
        '(?:BLAS|DNN|SPARSE|SOLVER)_STATUS_ALLOC_FAILED',
        'CUFFT_ALLOC_FAILED',
        '_ERROR_OUT_OF_DEVICE_MEMORY',

        'out of memory in \\S+ at line \\d+ \\(error-code 2\\)',
        '\\berror: out of memory \\(?(?:2\\)|at \\S+\\.cu)',
        'returned error 2: Out of memory',
        'Out of memory allocating \\d+ bytes of device memory',
        'failed to allocate memory for label.{0,200}named "(?:Cuda|HIP|SYCL)',
        'Kokkos ERROR: (?:Cuda|HIP|SYCL)\\w* memory space failed to allocate',
        'Arena out of memory',
        '(?i)(?:(?:CUDA|HIP) ?(?:runtime )?(?:error|failure)|GPUassert)\\b.{0,240}\\bout of memory',
        '(?:Cuda|CUDA|Gpu|Hip|Device)\\w*\\.(?:hpp|cpp|cuh|h|H|cc)\\W{1,8}\\d+\\W{1,4}(?:error: )?out of memory',
        '(?i)\\b(?:cuda|hip)Malloc(?:Managed|Async)?(?:\\(\\))? (?:of \\d+ bytes )?failed',
      ],
      unless: '_driver\\.cc|_executor\\.cc|WARNING|Warning|[Rr]etrying',
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      explains: ['cxx.bad-alloc'],
      title: '{who} ran out of GPU memory',
      explanation:
        "An allocation on the GPU was refused. This rank's share of the problem does not fit, or other ranks or programs fill the same GPU.",
      advice: [...REDUCE_GPU_MEMORY, ...ONE_GPU_PER_RANK, WATCH_GPU_MEMORY],
      examples: [
        'CUDA error at solver.cu:204 code=2(cudaErrorMemoryAllocation)',
        'GPUassert: out of memory stencil.cu 77',
        'Kokkos ERROR: Cuda memory space failed to allocate 12.5 GiB (label="rho").',
      ],
      counterExamples: ['srun: error: gpu07: task 3: Out Of Memory'],
    },
    {
      id: 'gpu.no-convolution-algorithm',
      role: 'origin',
      cause: 'memory.gpu',
      match: [
        'Unable to find a valid cuDNN algorithm',
        '(?:GET|FIND) was unable to find an engine to execute',
      ],
      tier: 'program-error',
      priority: 1,
      confidence: 'possible',
      title: 'cuDNN found no convolution algorithm that {who} could run',
      explanation:
        'Each algorithm needs workspace on the GPU, so this usually means that too little memory is free.',
      unproved: 'A cuDNN that does not match the framework or the GPU gives the same message.',
      advice: [
        ...REDUCE_GPU_MEMORY,
        { text: 'If the smallest batch fails too, remove other cuDNN versions from LD_LIBRARY_PATH.' },
      ],
      examples: ['RuntimeError: FIND was unable to find an engine to execute this computation'],
    },
    {
      id: 'gpu.allocation-failed',
      role: 'origin',
      cause: 'memory.gpu',
      match: [
        '(?:CUDA|[Cc]uda|\\bHIP|\\bhip[A-Z]|GPU|\\bcuMem|\\.cu\\b).{0,240}\\bout of memory',
        '(?i)(?:failed|unable) to allocate (?:\\S+ ){0,3}(?:device|GPU) memory',
        '(?i)\\bout of (?:GPU|device) memory',
        '(?i)\\b(?:not enough|insufficient) (?:free |available )?(?:(?:GPU|device|video) memory|VRAM)',
        '(?i)\\b(?:out of|not enough|insufficient) (?:free )?memory (?:available )?(?:on|in) (?:the )?(?:GPU|device)',
        '(?i)\\b(?:GPU|device) (?:memory )?alloc(?:ation)? (?:has )?fail(?:ed|ure)',
      ],
      unless:
        '(?i)oom-kill|Killed process|slurmstepd|srun:|_driver\\.cc|_executor\\.cc|warning|avoid|skipping|falling back',
      tier: 'specific-fault',
      priority: 5,
      title: '{who} ran out of GPU memory',
      explanation: 'The program says, in its own words, that the GPU had no room for an allocation.',

      examples: [
        'Unable to allocate enough GPU memory for the neighbour list',
        'The solver ran out of memory on the GPU',
        'Insufficient device memory for 4 grids',
        'GPU memory allocation failed',
      ],
    },
  ],
} satisfies RulePack;
