import { CHECK_QUOTA } from '../advice/debugging.ts';
import { FIX_EXECUTABLE, LIST_LIBRARIES, REBUILD_FOR_PROCESSOR, SET_LIBRARY_PATH } from '../advice/launch.ts';
import { markAsFallback } from '../advice/remedy.ts';
import { buildAllNodesAdvice } from '../advice/scheduler.ts';
import type { CauseGuide } from '../rule.ts';

/** Files, libraries and processors that are not as the job expects. */
export const ENVIRONMENT_GUIDES = {
  'storage.full': {
    label: 'Disk or quota full',
    summary: 'A write failed because the file system, a quota or the limit on file size was reached.',
    advice: [
      ...markAsFallback({
        text: "Free space or quota in the directory that the job writes to, or write to the scratch file system. Treat the job's last files as cut short.",
      }),
      CHECK_QUOTA,
      ...markAsFallback(
        {
          remedy: 'tmpdir',
          text: "If that directory has room, a node's small /tmp may have filled. Point TMPDIR at a larger place in the job script.",
        },
        {
          who: 'admin',
          text: 'Raise the quota, or look for one full storage target: on Lustre, one is enough to fail writes.',
          command: 'lfs df -h',
        },
      ),
    ],
  },
  'storage.io': {
    label: 'File system fault',
    summary:
      'A file system refused or failed an operation for a reason other than space: a lock, a lost mount, a permission or an I/O error.',
    advice: [
      ...markAsFallback(
        ...buildAllNodesAdvice(
          'Check that the directory exists, and that every node can write to it.',
          "sh -c 'f=$(mktemp -p .) && rm $f && hostname'",
        ),
        {
          text: "Run again, as such faults often pass. If it repeats, use another file system, keep TMPDIR on a node's own disk, and check that no other job or rank rewrites the same files.",
        },
      ),
      {
        who: 'admin',
        text: 'If it repeats, check the mount[[ on {hosts}]] and its servers at the time of the failure.',
        command: "dmesg -T | grep -iE 'lustre|nfs|gpfs|beegfs|i/o error'",
      },
    ],
  },
  'env.executable': {
    label: 'Program cannot start',
    summary: 'The program or its working directory is missing where the job runs, or may not be run there.',
    advice: [
      ...markAsFallback(...FIX_EXECUTABLE, {
        text: 'If the file is there, it must be executable (chmod +x), and a script must have a valid #! line and Unix line ends.',
        command: 'ls -lL {program}; file -L {program}',
        unless: { evidence: ['~Exec format error', '~Permission denied'] },
      }),
    ],
  },
  'env.library': {
    label: 'Library missing or mixed',
    summary:
      'A shared library is missing at run time or is not the one that the program was built with. Two mixed MPI installations are a common case.',
    advice: [...SET_LIBRARY_PATH, LIST_LIBRARIES],
  },
  'env.cpu': {
    label: 'Wrong processor type',
    summary:
      'The program or a library uses an instruction that this processor lacks. It was probably built on a newer machine.',
    advice: [
      REBUILD_FOR_PROCESSOR,
      {
        text: 'Or ask only for nodes of the kind that it was built for, with --constraint. This lists their features.',
        command: "sinfo -o '%N %f'",
        when: { scheduler: 'slurm' },
      },
      ...markAsFallback({
        text: 'If it was built on the same kind of processor, the instruction may be a trap that the compiler put in, as for a C++ function that returns no value. Build with -Wall.',
        when: { language: ['c', '?'] },
      }),
    ],
  },
} satisfies Record<string, CauseGuide>;
