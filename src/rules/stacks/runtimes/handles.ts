/** Shared memory, semaphores and descriptors that helper processes use up. */
import { RAISE_FILE_LIMIT } from '../../advice/limits.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Helper processes',
  emitter: 'runtime',
  rules: [
    {
      id: 'python.loader-shared-memory',
      role: 'origin',
      cause: 'limit.shm',
      match: [
        'This might be caused by insufficient shared memory \\(shm\\)',
        'workers are out of shared memory',
        'unable to write to file </torch_',
        'unable to allocate shared memory\\(shm\\)',
      ],
      tier: 'specific-fault',
      priority: 9,
      title: "The data loader's workers ran out of shared memory",
      explanation:
        'PyTorch workers hand batches over through /dev/shm, which is full. In a Docker container it holds only 64 MB unless enlarged.',
      advice: [
        {
          text: 'Lower num_workers or prefetch_factor, or start the container with --shm-size=16g or --ipc=host.',
          command: 'df -h /dev/shm',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'ERROR: Unexpected bus error encountered in worker. This might be caused by insufficient shared memory (shm).',
      ],
    },
    {
      id: 'python.out-of-descriptors',
      role: 'origin',
      cause: 'limit.files',
      match: ['received \\d+ items of ancdata', 'filedescriptor out of range in select'],
      tier: 'specific-fault',
      priority: -3,
      title: '{who} has too many files open',
      explanation:
        "Each open file, socket and shared tensor takes a descriptor. PyTorch's data loader passes one for every batch that is still in use.",
      advice: [
        RAISE_FILE_LIMIT,
        {
          text: "With PyTorch, use fewer loader workers, or call torch.multiprocessing.set_sharing_strategy('file_system').",
          when: { framework: ['pytorch', '?'] },
        },
      ],
      examples: [
        'RuntimeError: received 0 items of ancdata',
        'ValueError: filedescriptor out of range in select()',
      ],
    },
    {
      id: 'system.no-semaphores',
      role: 'origin',
      cause: 'limit.shm',
      match: [
        '\\b(?:semget|sem_open|msgget)\\b.{0,60}(?<key>No space left on device)',
        'multiprocessing\\.SemLock\\(%{gap}(?<key>(?:OS|Permission|FileNotFound)Error: )',
        '\\bshm_open\\b.{0,60}(?:Permission denied|Read-only file system|Function not implemented)',
      ],
      tier: 'specific-fault',
      priority: -2,
      blame: 'host',
      unless: '(?i)warn',
      title: '{who} could not create a semaphore or shared memory',
      explanation:
        'No disk is full. /dev/shm is full or closed, or the node has used up its semaphores, which crashed jobs leave behind.',
      advice: [
        {
          text: 'Look at both on the node, and remove what is yours with ipcrm.',
          command: 'df -h /dev/shm; ipcs -s',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'semget: No space left on device',
        '    sl = self._semlock = _multiprocessing.SemLock(\nOSError: [Errno 28] No space left on device',
        'shm_open: Permission denied',
      ],
    },
  ],
} satisfies RulePack;
