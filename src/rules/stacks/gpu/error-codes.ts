/** CUDA errors printed as a bare number. Since CUDA 10.1 the runtime and the driver share these values. */
import { COMPUTE_SANITIZER, LIST_GPUS, SYNCHRONOUS_KERNELS } from '../../advice/gpu.ts';
import type { RulePack } from '../../rule.ts';

const buildCodePattern = (codes: string): string =>
  `(?i)\\bCUDA (?:runtime |driver )?error(?: code)?[ :=(#]{1,4}(?<code>${codes})\\)?\\.?(?:$| at | in )`;

/** Below every rule that matches the name or the text of the error. */
const NUMERIC_ERROR = { role: 'origin', tier: 'program-error', priority: 3, unless: '(?i)warn' } as const;

export default {
  stack: 'CUDA error codes',
  emitter: 'runtime',
  rules: [
    {
      ...NUMERIC_ERROR,
      id: 'gpu.code-out-of-memory',
      cause: 'memory.gpu',
      match: [buildCodePattern('2')],
      title: '{who} ran out of GPU memory (CUDA error {code})',
      explanation: 'This code means that an allocation on the GPU was refused.',
      examples: ['create_grid: CUDA error (2)'],
      counterExamples: ['create_grid: CUDA error (201)'],
    },
    {
      ...NUMERIC_ERROR,
      id: 'gpu.code-setup',
      cause: 'gpu.setup',
      match: [buildCodePattern('3|34|35|46|100|101|209|218|222|802|803|804')],
      title: '{who} could not set up its GPU (CUDA error {code})',
      explanation:
        'Codes 46, 100 and 101 mean a busy or missing device; 209, 218 and 222 a build for another GPU or driver; the others a driver that is missing, too old or not ready.',
      advice: [LIST_GPUS],
      examples: ['select_device: CUDA error code 101 in init.cu'],
    },
    {
      ...NUMERIC_ERROR,
      id: 'gpu.code-kernel-fault',
      cause: 'gpu.fault',
      match: [buildCodePattern('700|71[4-9]')],
      title: 'A GPU kernel of {who} failed (CUDA error {code})',
      explanation: 'This code means that a kernel used an invalid address or instruction.',
      unproved: 'Whether the program or the GPU is at fault.',
      advice: [SYNCHRONOUS_KERNELS, COMPUTE_SANITIZER],
      examples: ['Error downloading forces: CUDA error (700)'],
    },
  ],
} satisfies RulePack;
