import { CHECK_QUOTA } from '../../advice/debugging.ts';
import { BAD_DECOMPOSITION, NUMERICAL_INSTABILITY, OWN_ERROR } from '../../advice/program-errors.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Machine learning',
  emitter: 'application',
  rules: [
    {
      id: 'training.loss-not-finite',
      ...NUMERICAL_INSTABILITY,
      match: [
        'Minimum loss scale reached',
        '(?:Error|Exception): .{0,80}found NaN in local (?:forward loss|grad norm)',
        '(?i)(?:Error|Exception): .{0,40}loss (?:is|became|was) (?:nan|inf|not finite)',
        'Loss is (?:nan|inf), stopping training',
        "RuntimeError: Function '\\w+' returned nan values",
        'NanLossDuringTrainingError',
      ],
      title: 'Training diverged: the loss or its gradient is no longer a number',
      explanation:
        'The values overflowed. Too high a learning rate, the narrow range of fp16 or one bad sample is the usual reason.',
      advice: [
        {
          text: 'Resume from the last good checkpoint with a lower learning rate and gradient clipping, and use bf16 rather than fp16 if the GPU has it.',
        },
        {
          text: 'If it fails at the same step each time, inspect that batch. If it is always the same rank at any step, suspect its GPU.',
        },
      ],
      examples: ['Loss is nan, stopping training'],
    },
    {
      id: 'training.cannot-download',
      ...OWN_ERROR,
      tier: 'program-error',
      priority: 4,
      fatal: false,
      confidence: 'likely',
      blame: 'nobody',
      match: [
        "We couldn't connect to '\\S+' to load",
        'LocalEntryNotFoundError:',
        'URLError: <urlopen error',
        "ConnectionError: (?:HTTPSConnectionPool|Couldn't reach)",
        'CommError: Run initialization has timed out',
      ],
      title: 'The program could not reach the internet',
      explanation:
        'It tried to download a model or data, or to report to a web service. On most clusters the compute nodes have no way out.',
      advice: [
        {
          text: 'Download what it needs on a login node first, into a shared cache, and run offline.',
          command: 'export HF_HUB_OFFLINE=1 WANDB_MODE=offline',
        },
      ],
      examples: ['urllib.error.URLError: <urlopen error [Errno 101] Network is unreachable>'],
    },
    {
      id: 'training.sizes-do-not-divide',
      ...BAD_DECOMPOSITION,
      match: [
        'train_batch_size is not equal to micro_batch_per_gpu',
        'world.size \\(\\d+\\) is not divisible by',
        'global batch size \\(\\d+\\) is not divisible by',
        'attention heads \\(\\d+\\) must be divisible by tensor parallel size',
        'Loading a checkpoint for MP=\\d+ but world size is',
        'The checkpoint being loaded used a DP world size of',
      ],
      title: 'The parallel settings do not fit the number of GPUs',
      advice: [
        {
          text: 'The number of ranks must be a multiple of tensor-parallel size x pipeline size, and the global batch must be micro-batch x accumulation steps x data-parallel size. A sharded checkpoint needs the layout that wrote it.',
        },
      ],
      examples: ['AssertionError: world size (12) is not divisible by total_model_size (8)'],
    },
    {
      id: 'training.checkpoint-not-written',
      role: 'origin',
      cause: 'storage.io',
      tier: 'program-error',
      priority: 3,
      match: [
        'PytorchStreamWriter failed writing file',
        'enforce fail at inline_container\\.cc:\\d+\\] \\. unexpected pos',
      ],
      title: '{who} could not write a checkpoint',
      explanation:
        'The write came up short. PyTorch does not say why; a full disk or quota is the usual reason.',
      advice: [CHECK_QUOTA, { text: 'Let only one rank write each file, and keep fewer old checkpoints.' }],
      replacesCauseAdvice: true,
      examples: [
        'RuntimeError: [enforce fail at inline_container.cc:778] . PytorchStreamWriter failed writing file data/12: file write failed',
      ],
    },
  ],
} satisfies RulePack;
