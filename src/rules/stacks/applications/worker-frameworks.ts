/** Frameworks that manage their own workers, and report resource faults as ordinary exceptions. */
import { EXPOSE_ALL_GPUS, LIST_GPUS, REQUEST_GPUS } from '../../advice/gpu.ts';
import { SAME_COLLECTIVES } from '../../advice/nccl.ts';
import type { RulePack } from '../../rule.ts';

const ABOVE_EXCEPTION = { role: 'origin', tier: 'specific-fault', priority: -6, blame: 'nobody' } as const;

export default {
  stack: 'Worker frameworks',
  emitter: 'application',
  rules: [
    {
      ...ABOVE_EXCEPTION,
      id: 'inference.cache-too-large',
      cause: 'memory.gpu',
      match: [
        'KV cache is needed, which is larger than the available',
        'larger than the maximum number of tokens that can be stored in KV cache',
        'on startup is less than desired GPU memory utilization',
        'Not enough memory\\. Please try to increase --mem-fraction-static',
      ],
      title: 'The model and its KV cache do not fit in GPU memory',
      explanation:
        'An inference server reserves a fraction of each GPU for the weights and for the cache of its longest request. Too little memory is free for that.',
      advice: [
        {
          text: 'Lower max_model_len or use more GPUs. Raise gpu_memory_utilization (SGLang: --mem-fraction-static) if the GPU is not shared, and lower it if other processes hold memory.',
        },
        LIST_GPUS,
      ],
      replacesCauseAdvice: true,
      examples: [
        'ValueError: 12.0 GiB KV cache is needed, which is larger than the available KV cache memory (2.5 GiB).',
        'ValueError: Free memory on device (3.1/39.4 GiB) on startup is less than desired GPU memory utilization (0.9, 35.4 GiB).',
      ],
    },
    {
      ...ABOVE_EXCEPTION,
      id: 'framework.too-few-gpus',
      cause: 'gpu.setup',
      match: [
        'You requested (?:gpu|GPU)s?: \\[',
        'No supported gpu backend found',
        'Ray does not allocate any GPUs',
        '(?i)number of required (?:GPU|device)s exceeds the total number of available',
        '(?i)(?:Error|Exception): .{0,120}(?:larger|greater|more) than (?:the )?(?:number of )?(?:available|visible) (?:GPU|CUDA device)s',
        '(?i)(?:Error|Exception): .{0,80}(?:not enough|insufficient|no (?:available|visible|usable)) (?:GPUs|CUDA devices)\\b',
        'Total available GPUs [\\d.]+ is less than total desired',
      ],
      unless: 'Warning|WARNING',
      title: 'The program requested more GPUs than it can see',
      explanation:
        'The job has fewer GPUs than the configuration names, or the scheduler shows each task only its own.',
      advice: [...REQUEST_GPUS, EXPOSE_ALL_GPUS, LIST_GPUS],
      examples: [
        'MisconfigurationException: You requested gpu: [0, 1, 2]\n But your machine only has: [0]',
        'ValueError: World size (8) is larger than the number of available GPUs (4) in this node.',
        'RuntimeError: not enough GPUs for 4 workers',
      ],
    },
    {
      ...ABOVE_EXCEPTION,
      id: 'framework.toolkit-mismatch',
      cause: 'gpu.setup',
      match: [
        'CUDAMismatchException:|MissingCUDAException:',
        'The detected CUDA version \\(\\S+ mismatches the version',
        'Error: CUDA_HOME (?:environment variable is not set|does not exist)',
        'PyTorch and torch\\w+ were compiled with different CUDA',
        'nvcc fatal : Unsupported gpu architecture',
      ],
      title: 'The CUDA toolkit is missing, or does not match the framework or the GPU',
      explanation:
        'GPU extensions must be compiled with the CUDA version that the framework was built with, and that version must support the GPU.',
      advice: [
        {
          text: 'Load the CUDA module whose version PyTorch reports, and set CUDA_HOME to it.',
          command: "nvcc --version; python -c 'import torch; print(torch.version.cuda)'",
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'builder.CUDAMismatchException: Installed CUDA version 11.4 does not match the version torch was compiled with 12.1',
        "nvcc fatal   : Unsupported gpu architecture 'compute_90'",
      ],
      counterExamples: [
        'Installed CUDA version 12.6 does not match the version torch was compiled with 12.4 but since the APIs are compatible',
      ],
    },
    {
      ...ABOVE_EXCEPTION,
      id: 'dask.memory-limit',
      cause: 'memory.host',
      tier: 'program-error',
      priority: 4,
      match: ['exceeded \\d+% memory budget'],
      near: 'KilledWorker',
      title: 'Dask killed workers that exceeded their memory limit',
      explanation:
        'Dask restarts a worker near its memory limit, and fails a task after several workers died while running it.',
      advice: [
        {
          text: 'Raise memory_limit by running fewer workers on each node, or use smaller chunks or partitions.',
        },
      ],
      examples: [
        "distributed.nanny - WARNING - Worker exceeded 95% memory budget. Restarting\nKilledWorker: ('sum-1', 3)",
      ],
    },
    {
      id: 'framework.child-signal',
      role: 'origin',
      cause: 'unknown',
      ending: 'exit',
      blame: 'nobody',
      match: [
        '(?:\\bdied|finished abnormally),? (?:with )?(?:exit ?code|err code|OS return value):? (?<status>-(?:[46-9]|11))\\b',
        'exit codes of the workers are \\{SIG[A-Z]+\\((?<status>-(?:[46-9]|11))\\)',
      ],
      title: 'A child process was terminated by a signal (status {status})',
      explanation: 'A Python driver reports signal n as the exit status -n.',
      examples: [
        'step 2 finished abnormally, OS return value: -9',
        'Worker pid 812 died, exit code: -11',
        'The exit codes of the workers are {SIGSEGV(-11)}',
      ],
      counterExamples: ['Worker pid 812 died, exit code: -15'],
    },
    {
      ...ABOVE_EXCEPTION,
      id: 'framework.workers-not-connected',
      cause: 'launch.remote',
      tier: 'crash',
      priority: 0,
      match: [
        'Master process \\(id 1\\) could not connect within',
        'Cluster setup failed\\. \\d+ (?:workers? )?of \\d+ (?:workers )?failed to connect',
        'Failed to launch and connect to R worker',
      ],
      title: 'The main process and its workers did not connect before the timeout',
      explanation: 'The workers started too slowly, or their addresses are unknown or unreachable.',
      advice: [
        {
          text: "Read the workers' own output, and check that the nodes reach each other. If start-up is slow, raise the timeout: JULIA_WORKER_TIMEOUT in Julia, setup_timeout in R.",
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'Master process (id 1) could not connect within 120.0 seconds.',
        'Cluster setup failed. 3 of 16 workers failed to connect.',
      ],
    },
    {
      ...ABOVE_EXCEPTION,
      id: 'framework.exchange-timeout',
      cause: 'hang',
      tier: 'program-error',
      priority: 1,
      match: [
        'DeepEP (?:error: (?:CPU recv )?timeout|timeout (?:check failed|for ))',
        'TimeoutError: RPC call to \\w+ timed out',
        'RayChannelTimeoutError:',
      ],
      title: 'A worker timed out while waiting for the others',
      explanation: 'Another worker stopped, is in a different call, or cannot be reached over the network.',
      unproved: 'Which worker is late, and whether it had failed before.',
      advice: [SAME_COLLECTIVES],
      examples: ['RuntimeError: DeepEP error: CPU recv timeout', 'TimeoutError: RPC call to step timed out.'],
    },
  ],
} satisfies RulePack;
