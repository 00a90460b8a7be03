/** Errors of accelerator runtimes other than CUDA, and of frameworks that only relay them. */
import { ASK_RECURRENCE } from '../../advice/debugging.ts';
import { SYNCHRONOUS_KERNELS } from '../../advice/gpu.ts';
import { SAME_COLLECTIVES } from '../../advice/nccl.ts';
import type { RulePack } from '../../rule.ts';

const ABOVE_EXCEPTION = { role: 'origin', tier: 'specific-fault', priority: -10 } as const;

export default {
  stack: 'Other accelerators',
  emitter: 'library',
  rules: [
    {
      ...ABOVE_EXCEPTION,
      id: 'sycl.backend-failed',
      cause: 'gpu.setup',
      match: [
        'Native API failed\\. Native API returns: %{message}',
        'No device of requested type (?:\\S+ )?available',
      ],
      unless: '_RESULT_ERROR_(?:OUT_OF_DEVICE_MEMORY|DEVICE_LOST)',
      confidence: 'possible',
      title: 'The SYCL runtime could not use its device[[: {message}]]',
      explanation: 'The driver below SYCL (Level Zero or OpenCL) returned an error or offers no such device.',
      advice: [
        {
          text: 'Check on a compute node that the device is listed, and that ONEAPI_DEVICE_SELECTOR and ZE_AFFINITY_MASK do not hide it.',
          command: 'sycl-ls',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        '  what():  Native API failed. Native API returns: -2 (PI_ERROR_DEVICE_NOT_AVAILABLE)',
        '  what():  No device of requested type available.',
      ],
    },
    {
      ...ABOVE_EXCEPTION,
      id: 'sycl.out-of-memory',
      cause: 'memory.gpu',
      match: ['(?:ZE|UR)_RESULT_ERROR_OUT_OF_DEVICE_MEMORY'],
      title: '{who} ran out of GPU memory',
      explanation: 'Level Zero could not allocate memory on the device.',
      examples: ['zeMemAllocDevice failed: ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY'],
    },
    {
      ...ABOVE_EXCEPTION,
      id: 'sycl.device-lost',
      cause: 'gpu.fault',
      match: ['(?:ZE|UR)_RESULT_ERROR_DEVICE_LOST'],
      title: '{who} lost its GPU',
      explanation: 'The driver reset the device, as it does when a kernel hangs or accesses invalid memory.',
      unproved: 'Whether a kernel or the device is at fault.',
      advice: [
        ASK_RECURRENCE,
        {
          who: 'admin',
          text: 'Look for a reset of the GPU in the kernel log of the node.',
          command: 'dmesg -T | grep -E "i915|xe "',
        },
      ],
      replacesCauseAdvice: true,
      examples: ['zeCommandQueueSynchronize failed: ZE_RESULT_ERROR_DEVICE_LOST'],
    },
    {
      ...ABOVE_EXCEPTION,
      id: 'openmp.no-offload-device',
      cause: 'gpu.setup',
      match: [
        'default offloading policy must be switched',
        'No images found compatible with the installed hardware',
      ],
      fatal: true,
      blame: 'nobody',
      title: 'OpenMP found no GPU to offload to',
      explanation: 'No device is visible, or the program holds no code for its architecture.',
      advice: [
        {
          text: "Check that the job has a GPU, and compile with --offload-arch set to that GPU's architecture.",
        },
      ],
      examples: [
        'Libomptarget fatal error 1: default offloading policy must be switched to mandatory or disabled',
      ],
    },
    {
      ...ABOVE_EXCEPTION,
      id: 'opencl.unavailable',
      cause: 'gpu.setup',
      match: [
        'Could not build OpenCL program',
        '\\bCL_(?:BUILD_PROGRAM_FAILURE|PLATFORM_NOT_FOUND_KHR|DEVICE_NOT_(?:FOUND|AVAILABLE))\\b',
      ],
      unless: '(?i)warn',
      confidence: 'possible',
      title: 'OpenCL could not prepare the GPU',
      explanation: "It found no device, or the driver could not compile the program's kernels for it.",
      advice: [
        {
          text: "Check that a compute node lists the device. If OpenCL does not support it, use a build for the vendor's own runtime, such as CUDA.",
          command: 'clinfo -l',
        },
      ],
      examples: [
        '  Could not build OpenCL program, error was CL_INVALID_BINARY',
        'clGetPlatformIDs failed: CL_PLATFORM_NOT_FOUND_KHR',
      ],
    },
    {
      ...ABOVE_EXCEPTION,
      id: 'rccl.scratch-reclaim',
      cause: 'gpu.setup',
      match: ['FATAL ERROR\\]: HSA_NO_SCRATCH_RECLAIM=1 must be set'],
      fatal: true,
      blame: 'nobody',
      title: 'RCCL refused to start without HSA_NO_SCRATCH_RECLAIM=1',
      explanation: 'It requires that setting with this combination of HIP runtime and GPU firmware.',
      advice: [{ text: 'Set it in the job script.', command: 'export HSA_NO_SCRATCH_RECLAIM=1' }],
      replacesCauseAdvice: true,
      examples: ['[FATAL ERROR]: HSA_NO_SCRATCH_RECLAIM=1 must be set to avoid performance degradation'],
    },
    {
      ...ABOVE_EXCEPTION,
      id: 'hccl.timeout',
      cause: 'hang',
      match: ['Getting socket times out', 'wait execution of the Notify register times out'],
      near: '\\bEI000[26]\\b',
      fatal: true,
      blame: 'nobody',
      title: 'An HCCL collective timed out while waiting for another rank',
      explanation:
        'A rank reached the collective late or never, or the Ascend devices cannot reach each other.',
      unproved: 'Which rank is late, and whether it had failed before.',
      advice: [
        {
          text: 'If one rank works alone for long, for instance to load data, raise the timeouts (in seconds).',
          command: 'export HCCL_CONNECT_TIMEOUT=1800 HCCL_EXEC_TIMEOUT=7200',
        },
        SAME_COLLECTIVES,
      ],
      replacesCauseAdvice: true,
      examples: [
        'EI0006: 2025-03-02-10:15:00.120.004 Getting socket times out.',
        'EI0002: The wait execution of the Notify register times out.',
      ],
    },
    {
      id: 'amrex.gpu-error',
      role: 'origin',
      cause: 'gpu.fault',
      match: ['GPU last error detected(?: in file \\S+ line \\d+)?: (?<message>[^!]{1,120})'],
      unless: 'out of memory|invalid device|no kernel image|driver version',
      tier: 'program-error',
      priority: 4,
      confidence: 'possible',
      title: 'A GPU kernel of AMReX failed: {message}',
      explanation:
        'AMReX checks for GPU errors after it launches kernels. The error may stem from an earlier one.',
      advice: [SYNCHRONOUS_KERNELS],
      examples: [
        'amrex::Abort::3::GPU last error detected in file Launch.H line 88: invalid configuration argument !!!',
      ],
    },
  ],
} satisfies RulePack;
