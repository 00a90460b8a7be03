/** What a crash or an exit status means where the backtrace or the number says more than the signal. */
import { ADDRESS_SANITIZER } from '../../advice/debugging.ts';
import { CHECK_BUFFER_LIFETIME } from '../../advice/fabric.ts';
import { TRY_OTHER_RELEASE } from '../../advice/mpich.ts';
import type { Rule, RulePack } from '../../rule.ts';

const DERIVED = { role: 'origin', match: [], fatal: true, examples: [] } satisfies Partial<Rule>;
const AMBIGUOUS_STATUS = {
  ...DERIVED,
  tier: 'weak',
  priority: 3,
  confidence: 'possible',
  unproved:
    'That a signal was sent: a program can exit with this status itself, as Intel Fortran does with its error numbers.',
} satisfies Partial<Rule>;

export default {
  stack: 'Backtraces and exit statuses',
  emitter: 'application',
  rules: [
    {
      ...DERIVED,
      id: 'crash.in-communication',
      cause: 'app.crash',
      tier: 'crash',
      title: '{who} crashed inside a communication call ({signal|signal})',
      explanation:
        'The innermost frames belong to MPI or its network library, under a call from the program. That usually means that the program passed a bad buffer, count or handle.',
      unproved: 'That the library itself is sound.',
      advice: [CHECK_BUFFER_LIFETIME, ADDRESS_SANITIZER],
    },
    {
      ...DERIVED,
      id: 'crash.in-library',
      cause: 'runtime.bug',
      tier: 'crash',
      title: '{who} crashed in the MPI or network library itself ({signal|signal})',
      explanation:
        "The backtrace shows the library starting up, running its own thread or aborting by itself, so none of the program's buffers is involved.",
      unproved: 'Whether the program corrupted memory first.',
      advice: [TRY_OTHER_RELEASE],
    },
    {
      ...DERIVED,
      id: 'crash.in-gpu-call',
      cause: 'app.crash',
      tier: 'crash',
      title: '{who} crashed inside the GPU runtime ({signal|signal})',
      explanation:
        'The innermost frames belong to the GPU driver or runtime. That usually means that the program passed a bad host pointer, size, stream or event.',
      unproved: 'That the driver itself is sound.',
      advice: [
        {
          text: "Check the pointers, sizes and handles that the program's innermost frame passes to the GPU call.",
        },
      ],
    },
    {
      ...DERIVED,
      id: 'crash.in-gpu-start-up',
      cause: 'gpu.setup',
      tier: 'crash',
      title: '{who} crashed while the GPU driver started ({signal|signal})',
      explanation:
        'The program had passed it no data yet. The driver and its libraries probably do not match.',
    },
    {
      ...AMBIGUOUS_STATUS,
      id: 'status.possible-cpu-limit',
      cause: 'limit.time',
      title: '{who} exited with status {status}, which may mean the CPU-time limit',
      explanation: 'A shell returns 152 for a command that SIGXCPU ended.',
      advice: [
        {
          text: 'Read the limit inside the job. If it is unlimited, the status is the program’s own.',
          command: 'ulimit -t',
        },
      ],
      replacesCauseAdvice: true,
    },
    {
      ...AMBIGUOUS_STATUS,
      id: 'status.possible-file-size-limit',
      cause: 'storage.full',
      title: '{who} exited with status {status}, which may mean the file-size limit',
      explanation: 'A shell returns 153 for a command that SIGXFSZ ended.',
      advice: [
        {
          text: 'Read the limit inside the job. If it is unlimited, the status is the program’s own.',
          command: 'ulimit -f',
        },
      ],
      replacesCauseAdvice: true,
    },
  ],
} satisfies RulePack;
