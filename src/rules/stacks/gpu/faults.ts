import { ASK_RECURRENCE } from '../../advice/debugging.ts';
import {
  COMPUTE_SANITIZER,
  INSPECT_GPU,
  LIST_GPUS,
  SYNCHRONOUS_KERNELS,
  WATCH_GPU_MEMORY,
} from '../../advice/gpu.ts';
import { AVOID_FAILED_NODE } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'GPU faults',
  emitter: 'runtime',
  rules: [
    {
      id: 'gpu.ecc-error',
      role: 'origin',
      cause: 'gpu.fault',
      match: [
        'uncorrectable ECC error',
        'cudaErrorECCUncorrectable',
        'ECC_UNCORRECTABLE',
        'hipErrorECCNotCorrectable',
        'cudaErrorContained',
      ],
      tier: 'root-cause',
      priority: 2,
      fatal: true,
      confidence: 'certain',
      title: 'A GPU[[ of {host}]] has faulty memory',
      explanation:
        'The GPU found an error in its memory that it could not correct. This is a hardware fault, and nothing in your program caused it.',
      advice: [...AVOID_FAILED_NODE, INSPECT_GPU],
      examples: ['RuntimeError: CUDA error: uncorrectable ECC error encountered'],
    },
    {
      id: 'gpu.nvlink-error',
      role: 'origin',
      cause: 'gpu.fault',
      match: [
        'uncorrectable NVLink error',
        'cudaErrorNvlinkUncorrectable',
        'NVLINK_UNCORRECTABLE',
        'Invalid access of peer GPU memory over nvlink or a hardware error',
      ],
      tier: 'root-cause',
      priority: 2,
      fatal: true,
      confidence: 'certain',
      title: 'A link between GPUs[[ of {host}]] failed',
      explanation:
        'NVLink, which joins the GPUs of a node, reported an error that it could not correct. That is nearly always hardware.',
      advice: [...AVOID_FAILED_NODE, INSPECT_GPU],
      examples: ['CUDA error: uncorrectable NVLink error detected during the execution'],
    },
    {
      id: 'gpu.lost',
      role: 'origin',
      cause: 'gpu.fault',
      match: [
        'GPU is lost',
        'Unable to determine the device handle for GPU',
        'NVML_ERROR_GPU_IS_LOST',
        'GPU requires reset',
        'HW Exception by GPU node',
        '_RESULT_ERROR_DEVICE_LOST',
      ],
      tier: 'root-cause',
      priority: -2,
      blame: 'host',
      title: 'A GPU[[ of {host}]] stopped responding',
      explanation:
        'The driver lost contact with the GPU or had to reset it. Hardware, power or heat is the usual reason.',
      unproved: 'On AMD and Intel GPUs, a kernel that never ends can also force a reset.',
      advice: [...AVOID_FAILED_NODE, INSPECT_GPU],
      examples: [
        'Unable to determine the device handle for GPU 0000:3B:00.0: GPU is lost.  Reboot the system to recover this GPU',
      ],
    },
    {
      id: 'gpu.illegal-address',
      role: 'origin',
      cause: 'gpu.fault',
      match: [
        'illegal memory access was encountered',
        '(?:cuda|hip)ErrorIllegal(?:Address|Instruction)',
        'CUDA_ERROR_(?:ILLEGAL_ADDRESS|MISALIGNED_ADDRESS|ILLEGAL_INSTRUCTION)',
        'cudaError(?:MisalignedAddress|InvalidAddressSpace|HardwareStackError|InvalidPc)',
        'Illegal address during kernel execution',
        '(?:CUDA|[Cc]uda|GPU|\\bcu[A-Z]).{0,160}misaligned address',
        'an illegal instruction was encountered',
        'CUDA Exception: Warp',
        '========= Invalid __(?:global|shared|local)__ (?:read|write)',
      ],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      confidence: 'certain',
      title: 'A GPU kernel of {who} used a bad address',
      explanation:
        'Code on the GPU read or wrote memory that is not its own: an index out of range, a host pointer, or memory already freed.',
      unproved: 'This is nearly always a bug. Suspect the GPU only if the same run works on other nodes.',
      advice: [
        SYNCHRONOUS_KERNELS,
        COMPUTE_SANITIZER,
        { text: 'If only large cases fail, look for a 32-bit index that overflows.' },
      ],
      examples: ['CUDA error 700: an illegal memory access was encountered'],
    },
    {
      id: 'gpu.page-fault',
      role: 'origin',
      cause: 'gpu.fault',
      match: [
        'Memory access fault by GPU',
        'HSA_STATUS_ERROR_(?:MEMORY_APERTURE_VIOLATION|MEMORY_FAULT|ILLEGAL_INSTRUCTION|EXCEPTION)',
        'Segmentation fault from GPU at',
        'FATAL: Unexpected page fault from GPU',
      ],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      confidence: 'certain',
      title: 'A GPU kernel of {who} touched memory that the GPU cannot reach',
      explanation:
        'Code on an AMD or Intel GPU used an address that is not mapped for it: an index out of range, a null pointer, or host memory.',
      advice: [
        {
          text: 'On AMD, run with kernels serialised and logged. The last one named is at fault.',
          command: 'export AMD_SERIALIZE_KERNEL=3 AMD_LOG_LEVEL=3',
        },
        {
          text: 'If the program relies on the GPU reading ordinary host memory, switch that on, where the GPU supports it.',
          command: 'export HSA_XNACK=1',
        },
      ],
      examples: [
        'Memory access fault by GPU node-5 (Agent handle: 0x2b41c60) on address 0x7f10c2a00000. Reason: Unknown.',
      ],
    },
    {
      id: 'gpu.device-assert',
      role: 'origin',
      cause: 'gpu.fault',
      match: [
        'device-side assert triggered',
        '(?:cuda|hip)ErrorAssert',
        'CUDA_ERROR_ASSERT',
        "thread: \\[\\d+,\\d+,\\d+\\],? Assertion [`'](?<message>[^`']{1,160})",
        "Device-side assertion [`'](?<message>[^`']{1,160})",
      ],
      tier: 'specific-fault',
      priority: 3,
      fatal: true,
      title: 'A check inside a GPU kernel of {who} failed[[: {message}]]',
      explanation:
        'The kernel was given a value that it refuses, typically a label or token index outside its table. The GPU itself is sound.',
      advice: [
        {
          text: 'Run the same batch on the CPU, which gives a plain error, and compare the largest index with the size of the embedding or the number of classes.',
        },
        SYNCHRONOUS_KERNELS,
      ],
      examples: [
        'Indexing.cu:1290: indexSelectLargeIndex: block: [4,0,0], thread: [33,0,0] Assertion `srcIndex < srcSelectDimSize` failed.',
      ],
    },
    {
      id: 'gpu.launch-failure',
      role: 'origin',
      cause: 'gpu.fault',
      match: [
        'unspecified launch failure',
        '(?:cuda|hip)ErrorLaunch(?:Failure|Timeout|TimeOut)',
        'CUDA_ERROR_LAUNCH_(?:FAILED|TIMEOUT)',
        'the launch timed out and was terminated',
        'Launch failed \\(often invalid pointer dereference\\)',
      ],
      tier: 'specific-fault',
      priority: 1,
      fatal: true,
      title: 'A GPU kernel of {who} died while running',
      explanation:
        'The kernel ended abnormally and the driver gives no detail. A bad memory access does this, and so does a failing GPU.',
      unproved: 'The log cannot tell a bug from a hardware fault.',
      advice: [ASK_RECURRENCE, SYNCHRONOUS_KERNELS, COMPUTE_SANITIZER, INSPECT_GPU],
      examples: ['cudaStreamSynchronize failed: unspecified launch failure'],
    },
    {
      id: 'gpu.bad-launch',
      role: 'origin',
      cause: 'gpu.fault',
      match: [
        'invalid configuration argument',
        'too many resources requested for launch',
        '(?:cuda|hip)Error(?:InvalidConfiguration|LaunchOutOfResources)',
        'CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES',
        'HSA_STATUS_ERROR_OUT_OF_RESOURCES',
      ],
      tier: 'specific-fault',
      priority: -7,
      title: '{who} launched a GPU kernel with sizes that the GPU cannot run',
      explanation:
        'The grid or block is empty or too large, or the kernel needs more registers or scratch memory than there is.',
      advice: [
        {
          text: 'Print the grid and block sizes before the launch. A rank that holds no data often launches zero blocks.',
        },
        { text: 'Use fewer threads per block, and check how much GPU memory is free at that point.' },
      ],
      examples: ['CUDA error: invalid configuration argument'],
    },
    {
      id: 'gpu.library-failed',
      role: 'origin',
      cause: 'gpu.fault',
      match: [
        '(?<message>(?:CU|HIP)(?:BLAS|DNN|SPARSE|SOLVER)_STATUS_(?:EXECUTION_FAILED|INTERNAL_ERROR|MAPPING_ERROR))',
        '(?<message>CUFFT_(?:EXEC_FAILED|INTERNAL_ERROR))',
        '(?<message>rocblas_status_internal_error|miopenStatus(?:Internal|Unknown)Error)',
      ],
      tier: 'program-error',
      priority: 3,
      title: 'A GPU library call failed in {who} ({message})',
      explanation:
        "The library's kernel did not run to its end. Often an earlier kernel had already failed, or the GPU's memory is nearly full.",
      advice: [SYNCHRONOUS_KERNELS, WATCH_GPU_MEMORY],
      examples: [
        'RuntimeError: CUDA error: CUBLAS_STATUS_EXECUTION_FAILED when calling `cublasSgemm( handle, opa, opb, m, n, k)`',
      ],
    },
    {
      id: 'gpu.runtime-error',
      role: 'origin',
      cause: 'gpu.fault',
      match: [
        '(?i)\\b(?:CUDA|HIP) (?:runtime |driver |API )?error(?: \\(?\\d+\\)?)? ?[:=] ?%{message}',
        '\\b(?:CUDA|Cuda|HIP) (?:error|failure) (?:at|in) %{message}',
        'GPUassert: %{message}',
        'Accelerator Fatal Error: %{message}',
        '\\bcall to (?<message>cu[A-Z]\\w+ returned error.{1,80})',
        '(?i)omptarget fatal error \\d+: %{message}',
        'ACC: \\S+ CRAY_ACC_ERROR - %{message}',
        'libgomp: (?<message>cu[A-Z]\\w+ error.{1,80})',
      ],
      unless: '(?i)no error|success|driver shutting down',
      tier: 'program-error',
      priority: -4,
      title: 'A GPU call failed in {who}: {message}',
      explanation:
        'The GPU runtime returned an error. It may belong to this call, or to a kernel that was launched before it.',
      advice: [SYNCHRONOUS_KERNELS, COMPUTE_SANITIZER, LIST_GPUS],
      examples: ['CUDA error: invalid resource handle'],
      counterExamples: ['CUDA error: no error'],
    },
    {
      id: 'gpu.call-failed',
      role: 'knock-on',
      cause: 'gpu.fault',
      match: [
        'A GPU-function failed to execute',
        '(?:CUDA|HIP) kernel errors might be asynchronously reported',
        'Failing in Thread: ?\\d',
      ],
      title: 'A call to the GPU failed',
      explanation: 'This text is the same for every GPU error. The error itself is named next to it.',
      examples: ['CUDA kernel errors might be asynchronously reported at some other API call'],
    },
    {
      id: 'gpu.data-not-present',
      role: 'origin',
      cause: 'app.error',
      match: [
        'FATAL ERROR: data in (?:PRESENT|use_device|update \\w+) clause was not found on device',
        'variable in data clause is partially present on',
        "device mapping required by 'present' (?:map type|motion) modifier does not exist",
        'find_in_present_table failed',
      ],
      tier: 'specific-fault',
      priority: -7,
      fatal: true,
      title: '{who} used an array on the GPU without copying it there',
      explanation:
        'An OpenACC or OpenMP region expects data that no earlier directive placed on the device, or placed only in part.',
      advice: [
        {
          text: "Add the variable that the message names to an enclosing data region, with its full bounds. With NVIDIA's compilers, this lists each transfer.",
          command: 'export NVCOMPILER_ACC_NOTIFY=2',
        },
      ],
      examples: [
        'FATAL ERROR: data in PRESENT clause was not found on device 1: name=rho host:0x7f31c8a04010',
      ],
    },
  ],
} satisfies RulePack;
