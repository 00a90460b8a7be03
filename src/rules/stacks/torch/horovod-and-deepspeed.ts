/** Training frameworks with launchers and checks of their own. */
import { FIND_FIRST_RANK, SAME_COLLECTIVES } from '../../advice/nccl.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Horovod and DeepSpeed',
  emitter: 'library',
  rules: [
    {
      id: 'torch.horovod-shut-down',
      role: 'knock-on',
      match: [
        'Horovod has been shut down\\. This was caused by an exception',
        'Horovod detected that one or more processes exited with non-zero',
      ],
      explains: ['python.uncaught'],
      title: 'Horovod was shut down by another rank',
      explanation: 'That rank raised an exception or finished early. The one that prints this is a victim.',
      advice: [FIND_FIRST_RANK],
      examples: [
        'Horovod has been shut down. This was caused by an exception on one of the ranks or an attempt to allreduce',
        'RuntimeError: Horovod detected that one or more processes exited with non-zero status, thus causing the job to be terminated.',
      ],
    },
    {
      id: 'torch.horovod-stall',
      role: 'origin',
      cause: 'hang',
      match: [
        'by subset of ranks and are waiting for remainder of ranks',
        '\\[missing ranks: %{peerRank}',
        'One or more rank \\(marked by .!.\\) is stalled for longer than',
      ],
      tier: 'crash',
      priority: 2,
      blame: 'peer',
      title: 'Some ranks are waiting for a tensor that others never submitted',
      explanation:
        'Horovod reduces a tensor once all ranks have handed it in. The list after this message shows which are missing.',
      advice: [
        SAME_COLLECTIVES,
        { text: 'If ranks have unequal amounts of data, call hvd.join() when one runs out.' },
      ],
      examples: [
        'One or more tensors were submitted to be reduced, gathered or broadcasted by subset of ranks and are waiting for remainder of ranks for more than 60 seconds.',
        'allreduce.fc_weight [missing ranks: 3]',
        'One or more rank (marked by "!") is stalled for longer than 300 seconds. Will shutdown.',
      ],
    },
    {
      id: 'torch.horovod-mismatch',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        'Mismatched (?:ALLREDUCE|ALLGATHER|BROADCAST|allreduce|allgather|broadcast) (?:tensor shapes|root ranks|CPU/GPU)',
        'Horovod has not been initialized; use hvd\\.init',
      ],
      tier: 'specific-fault',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'Horovod was called wrongly',
      explanation: "It was not initialised, or the ranks disagree on a tensor's shape, device or root.",
      advice: [SAME_COLLECTIVES],
      examples: [
        'Mismatched ALLREDUCE tensor shapes: One rank sent a tensor of shape [64], but another rank sent a tensor of shape [32].',
        'ValueError: Horovod has not been initialized; use hvd.init().',
      ],
    },
    {
      id: 'torch.horovod-start',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'ssh not successful for host %{peer}|could not connect to some hosts via ssh',
        'Horovod(?:run)? was unable to connect to',
        'Unable to find a set of common task-to-task communication',
        'Timed out waiting for .{1,60}\\. Please (?:check (?:connectivity|that you have)|try)',
        "\\('tasks to start'\\)",
      ],
      tier: 'specific-fault',
      priority: -5,
      fatal: true,
      blame: 'peer',
      title: 'horovodrun could not start on all nodes',
      explanation:
        'It logs in to each host over ssh, and then looks for a network interface that they all share.',
      advice: [
        {
          text: 'Check that ssh works without a prompt. Name the interface with --network-interface, and allow more time with --start-timeout.',
        },
      ],
      examples: [
        'ssh not successful for host gpu02:',
        'NoValidAddressesFound: Horovod was unable to connect to horovod task service #1 on any of the following addresses',
        'Exception: Unable to find a set of common task-to-task communication interfaces',
        "    timeout.check_time_out_for('tasks to start')",
        'Exception: Timed out waiting for tasks to start. Please check connectivity between servers.',
      ],
    },
    {
      id: 'torch.extension-missing',
      role: 'origin',
      cause: 'env.library',
      match: [
        'Extension horovod\\.\\w+ has not been built',
        'HorovodVersionMismatchError',
        'Installed CUDA version \\S+ does not match the version torch was compiled with',
      ],
      tier: 'specific-fault',
      priority: 1,
      blame: 'nobody',
      title: 'A compiled extension does not fit the installed framework',
      explanation:
        "Horovod's and DeepSpeed's extensions must be built against the same framework and CUDA that run them.",
      advice: [
        {
          text: "Load the CUDA that the framework was built with, and install the package again without pip's cache.",
          command: "python -c 'import torch; print(torch.version.cuda)'; nvcc --version",
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'ImportError: Extension horovod.torch has not been built: mpi_lib_v2 not found',
        'horovod.common.exceptions.HorovodVersionMismatchError: Framework pytorch installed with version 2.0 but found version 2.1.',
        'Exception: Installed CUDA version 11.4 does not match the version torch was compiled with 12.1, unable to compile cuda/cpp extensions',
      ],
    },
    {
      id: 'torch.deepspeed-exit',
      emitter: 'launcher',
      role: 'origin',
      cause: 'unknown',
      match: ['\\] exits with return code = %{status}'],
      fatal: true,
      blame: 'nobody',
      ending: 'exit',
      title: 'A DeepSpeed worker ended with status {status}',
      explanation:
        "DeepSpeed's launcher stops the other workers when one fails. A negative status is a signal.",
      examples: [
        "[2024-05-01 10:00:00,120] [ERROR] [launch.py:321:sigkill_handler] ['python', 'train.py'] exits with return code = -9",
      ],
    },
    {
      id: 'torch.deepspeed-kill',
      emitter: 'launcher',
      role: 'teardown',
      match: ['sigkill_handler\\] Killing subprocess'],
      title: 'DeepSpeed ended its workers',
      explanation: 'It does so when one of them has failed, or when it is stopped itself.',
      examples: ['[2024-05-01 10:00:00,120] [INFO] [launch.py:315:sigkill_handler] Killing subprocess 4410'],
    },
    {
      id: 'torch.deepspeed-done',
      role: 'context',
      match: ['launch\\.py:\\d+:main\\] Process \\d+ exits successfully'],
      marks: 'success',
      title: 'A DeepSpeed worker finished',
      explanation: 'It ended with status 0.',
      examples: ['[2024-05-01 10:00:00,120] [INFO] [launch.py:347:main] Process 4410 exits successfully.'],
    },
    {
      id: 'torch.loss-scale-exhausted',
      role: 'origin',
      cause: 'app.error',
      match: ['Current loss scale already at minimum'],
      tier: 'specific-fault',
      priority: -3,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'Training diverged: the gradients overflow at every loss scale',
      explanation:
        'In half precision, DeepSpeed lowers the scale at each overflow. It reached the lowest, so the gradients are infinite or NaN.',
      advice: [
        {
          text: 'Train in bf16 if the GPUs allow it, lower the learning rate, and check the data for bad values.',
        },
      ],
      examples: [
        'Exception: Current loss scale already at minimum - cannot decrease scale anymore. Exiting run.',
      ],
    },
    {
      id: 'torch.deepspeed-notice',
      role: 'harmless',
      match: [
        'OVERFLOW! Rank \\d+ Skipping step',
        'async_io(?: requires the dev libaio|: please install the libaio)',
        'Unable to find hostfile, will proceed with training with local resources',
      ],
      title: 'DeepSpeed skipped an overflowed step or an optional feature',
      explanation: 'A skipped step or a missing optional part does not stop the training.',
      examples: [
        '[deepspeed] OVERFLOW! Rank 0 Skipping step. Attempted loss scale: 65536, reducing to 32768',
        '[WARNING]  async_io requires the dev libaio .so object and headers but these were not found.',
        '[WARNING] [runner.py:202:fetch_hostfile] Unable to find hostfile, will proceed with training with local resources only.',
      ],
    },
  ],
} satisfies RulePack;
