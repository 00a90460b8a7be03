import { COMPUTE_SANITIZER, INSPECT_GPU } from '../../advice/gpu.ts';
import { AVOID_FAILED_NODE } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'GPU drivers',
  emitter: 'kernel',
  rules: [
    {
      id: 'gpu.xid-hardware',
      role: 'origin',
      cause: 'gpu.fault',
      tier: 'root-cause',
      priority: 3,
      confidence: 'certain',
      blame: 'host',
      match: [
        '(?:%{host} kernel: (?:\\[[ \\d.]+\\] )?)?NVRM: Xid \\([^)]*\\): (?<xid>48|62|64|74|79|95|119|120|140),',
        'GPU has fallen off the bus',
        'amdgpu.{0,60}(?:GPU reset begin|uncorrectable hardware error)',
      ],
      title: 'The driver reported a fault of a GPU[[ on {host}]][[ (Xid {xid})]]',
      explanation: 'The GPU, its memory, its links or its firmware failed. Your program is not at fault.',
      unproved: 'A kernel log covers all jobs on the node: compare the time with that of your failure.',
      advice: [...AVOID_FAILED_NODE, INSPECT_GPU],
      examples: [
        'May  6 10:15:00 gpu07 kernel: NVRM: Xid (PCI:0000:3b:00): 79, pid=4021, GPU has fallen off the bus.',
      ],
    },
    {
      id: 'gpu.xid-program',
      role: 'origin',
      cause: 'gpu.fault',
      tier: 'specific-fault',
      priority: -1,
      blame: 'nobody',
      match: ['NVRM: Xid \\([^)]*\\): (?<xid>13|31|43),'],
      title: 'The driver stopped a GPU kernel (Xid {xid})',
      explanation:
        'These codes nearly always mean that a kernel used a bad address or instruction. The GPU itself is usually sound.',
      advice: [
        COMPUTE_SANITIZER,
        {
          text: 'If the same program fails only on one GPU, that GPU is faulty: leave its node out and have it checked.',
        },
      ],
      examples: ['NVRM: Xid (PCI:0000:3b:00): 31, pid=4021, Ch 00000008, MMU Fault'],
    },
  ],
} satisfies RulePack;
