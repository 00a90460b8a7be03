import {
  CHECK_LINKED_MPI,
  ENABLE_RUN_TIME_CHECKS,
  LOCATE_CRASH,
  RAISE_STACK_LIMIT,
  READ_OWN_MESSAGE,
  TRY_SMALL_RUN,
} from '../advice/debugging.ts';
import { TRY_OTHER_RELEASE } from '../advice/mpich.ts';
import { NCCL_DEBUG } from '../advice/nccl.ts';
import { markAsFallback } from '../advice/remedy.ts';
import { LABEL_OUTPUT } from '../advice/scheduler.ts';
import type { CauseGuide } from '../rule.ts';

export const APPLICATION_GUIDES = {
  'app.crash': {
    label: 'Program crashed',
    summary:
      'A process did something illegal, such as touching memory that it does not own, and was stopped. The fault is in the program or a library that it calls.',
    advice: [
      { ...RAISE_STACK_LIMIT, when: { language: 'fortran' } },
      ...markAsFallback(...LOCATE_CRASH),
      ...ENABLE_RUN_TIME_CHECKS,
      ...markAsFallback({ ...RAISE_STACK_LIMIT, when: { language: ['c', '?'] } }),
    ],
  },
  'app.error': {
    label: 'Program error',
    summary:
      'The program met something that it could not handle and stopped itself. MPI and the scheduler only passed that on.',
    advice: [
      ...markAsFallback(
        { ...READ_OWN_MESSAGE, when: { message: '*' } },
        {
          text: "Find the program's own error, at the end of its output or of its log files, and correct what it names. If an earlier run worked, compare its input and settings with these.",
          when: { message: '?' },
        },
        ...LABEL_OUTPUT.map((step) => ({ ...step, unless: { ...step.unless, message: '*' } })),
        { ...TRY_SMALL_RUN, when: { message: '*', launcher: '*' } },
      ),
    ],
  },
  'app.mpi-usage': {
    label: 'Wrong MPI call',
    summary:
      'The program called MPI in a way that the standard forbids, such as with a bad rank, a buffer too small for the message, or no MPI_Finalize.',
    advice: [
      ...markAsFallback(
        {
          text: 'Find the call that the message names and print its arguments on the failing rank. Counts, types, ranks and communicators must agree on both sides.',
        },
        {
          ...CHECK_LINKED_MPI,
          text: 'If the arguments are right, rebuild the program and its libraries with the MPI that it runs with: a mix makes valid arguments look wrong.',
        },
      ),
    ],
  },
  'runtime.bug': {
    label: 'MPI runtime fault',
    summary: 'The launcher or the MPI library itself crashed or failed one of its own checks.',
    advice: [
      ...markAsFallback(
        { ...NCCL_DEBUG, when: { transport: 'nccl' } },
        {
          ...CHECK_LINKED_MPI,
          text: 'Rule out mixed installations: the launcher and the library must come from the same one, on every node.',
        },
      ),
      { ...TRY_OTHER_RELEASE, unless: { transport: 'nccl', stack: 'slurm' } },
      ...markAsFallback({ text: 'Try a newer NCCL, the same on all nodes.', when: { transport: 'nccl' } }),
    ],
  },
} satisfies Record<string, CauseGuide>;
