/** Programs word the same few troubles in their own ways. A rule spreads one of these and adds the words. */
import type { Rule } from '../rule.ts';
import {
  CHECK_ADDRESS_LIMIT,
  CHECK_INPUT_PATH,
  CHECK_LINKED_MPI,
  READ_OWN_MESSAGE,
  SHORTEN_TIME_STEP,
  TRY_SMALL_RUN,
} from './debugging.ts';
import { FEWER_RANKS_PER_NODE } from './scheduler.ts';

type Kind = Omit<Rule, 'id' | 'match' | 'title' | 'examples'>;

/** Above the banner that wraps it, and below an errno text, which tells of a fault outside the program. */
const STOPPED = {
  role: 'origin',
  cause: 'app.error',
  tier: 'specific-fault',
  priority: -7,
  fatal: true,
  confidence: 'certain',
} as const;

export const OWN_ERROR = {
  ...STOPPED,
  tier: 'program-error',
  priority: 2,
  explanation:
    'The program stopped itself, with a message of its own. The aborts and killed ranks after it are only the result.',
  advice: [READ_OWN_MESSAGE, TRY_SMALL_RUN],
} satisfies Kind;

/** A last line that says that the program gave up, with the reason somewhere before it. */
export const ABORT_NOTICE = {
  ...STOPPED,
  tier: 'wrapper',
  priority: 5,
  confidence: 'likely',
  marks: 'abort',
  explanation:
    'The program ended the job on purpose. It gave its reason before this line, or in a log file of its own.',
  advice: [
    {
      text: "Find the reason in the lines just before this message, or at the end of the program's own log file, and correct what it names.",
    },
  ],
} satisfies Kind;

export const NUMERICAL_INSTABILITY = {
  ...STOPPED,
  explanation:
    'The numbers in the simulation grew without bound or became meaningless, and the program stopped. The cluster is not at fault: the time step, the mesh or the starting state is.',
  unproved: 'The trouble may have begun many steps before the program noticed it.',
  advice: [SHORTEN_TIME_STEP],
} satisfies Kind;

export const NOT_CONVERGED = {
  ...STOPPED,
  tier: 'specific-fault',
  priority: -9,
  explanation:
    'An iterative method did not reach the accuracy asked for, so the program stopped. More nodes or more time will not change that.',
} satisfies Kind;

export const MISSING_INPUT = {
  ...STOPPED,
  marks: 'missing-input',
  explanation:
    'A file that the program needs is not where it looked, or cannot be read. An earlier step that should have made it may have failed.',
  advice: [CHECK_INPUT_PATH],
} satisfies Kind;

export const BAD_INPUT = {
  ...STOPPED,
  blame: 'nobody',
  explanation:
    'The program read its input and refused it. It will do so on any nodes until the input is changed.',
  advice: [
    {
      text: 'Correct the entry that the message names, using the manual of the version that the job loads: keywords change between releases.',
    },
  ],
} satisfies Kind;

export const BAD_DECOMPOSITION = {
  ...STOPPED,
  blame: 'nobody',
  explanation:
    'The program divides its problem among the ranks, and cannot do so with this number of them. The launch line and the input must agree.',
  advice: [
    {
      text: 'Start as many ranks as the input is set up for, or change the layout in the input to fit the job.',
    },
    CHECK_LINKED_MPI,
  ],
} satisfies Kind;

export const NO_MEMORY = {
  ...STOPPED,
  cause: 'memory.host',
  tier: 'specific-fault',
  priority: 9,
  explanation: 'The program asked for more memory and the system refused it.',
  advice: [...FEWER_RANKS_PER_NODE, CHECK_ADDRESS_LIMIT],
} satisfies Kind;

export const FINISHED = {
  role: 'context',
  marks: 'success',
  explanation: 'The program prints this when it reaches its normal end.',
} satisfies Kind;
