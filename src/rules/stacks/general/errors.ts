/** Messages that no stack's rule knows: the C library's error texts, and a program's own complaints. */
import type { Rule, RulePack } from '../../rule.ts';

const WARNING = '(?i)warn|\\binfo\\b|\\bdebug\\b|ignor|retry|falling back|\\bif\\b|\\bmay\\b';

const defineErrnoRule = (rule: Omit<Rule, 'role'>): Rule => ({
  role: 'origin',
  tier: 'specific-fault',
  priority: -5,
  unless: WARNING,
  ...rule,
});

export default {
  stack: 'Any program',
  emitter: 'application',
  rules: [
    defineErrnoRule({
      id: 'general.no-space',
      cause: 'storage.full',
      match: ['No space left on device'],
      confidence: 'certain',
      title: '{who} found a file system full',
      explanation: 'A write failed because the file system has no free blocks or no free inodes.',
      unproved: 'Which file system it is, unless the line names a path.',
      examples: ['save_state: write failed: No space left on device'],
    }),
    defineErrnoRule({
      id: 'general.no-shared-memory',
      cause: 'limit.shm',
      tier: 'specific-fault',
      priority: -3,
      match: ['No space left on device'],
      near: '/dev/shm|shm_open|shmget|[Ss]hared.memory',
      title: '{who} found shared memory full',
      explanation:
        'Ranks on one node talk through files in /dev/shm, which is small in containers and can fill with leftovers.',
      examples: ['shmget failed: No space left on device'],
    }),
    defineErrnoRule({
      id: 'general.quota',
      cause: 'storage.full',
      match: ['(?i)(?:Disk )?quota exceeded', 'File too large'],
      confidence: 'certain',
      blame: 'nobody',
      title: 'A write failed at a quota or size limit',
      explanation:
        'You or your group have used all the space or all the files allowed on this file system, or one file has reached its limit.',
      examples: ['cannot write out.dat: Disk quota exceeded', 'write: File too large'],
    }),
    defineErrnoRule({
      id: 'general.open-files',
      cause: 'limit.files',
      match: ['[Tt]oo many open files'],
      confidence: 'certain',
      title: '{who} ran out of file descriptors',
      explanation:
        'Each open file, pipe and network connection takes a descriptor, and a process may hold only so many.',
      unproved: 'Whether the limit is too low or the program never closes its files.',
      examples: ['accept failed: EMFILE: too many open files', 'fopen part_1021.dat: Too many open files'],
    }),
    defineErrnoRule({
      id: 'general.no-memory',
      cause: 'memory.host',
      tier: 'specific-fault',
      priority: -6,
      match: [
        'Cannot allocate memory',
        '(?i)\\b(?:out of|not enough|insufficient|ran out of) (?:virtual |host |system )?memory\\b',
        "(?i)(?:failed to|unable to|could not|couldn't|cannot|can't) (?:re)?alloc(?:ate)? (?:enough |sufficient |the )?(?:memory|\\d)",
        '(?i)(?:memory allocation|\\b(?:m|c|re)alloc\\S*) (?:of \\S+ \\S+ )?(?:has )?(?:failed|fails|failure|error)',
      ],
      unless: `${WARNING}|cuda|\\bgpu|device|\\bhip|possibl|likely|\\bor\\b`,
      title: '{who} could not get more memory',
      explanation:
        'A request for memory was refused: the node, the job or the process is at its limit, or the size asked for is absurd.',
      unproved: 'Which limit was reached.',
      examples: [
        'mmap: Cannot allocate memory',
        'grid: out of memory',
        'failed to allocate 8000000000 bytes',
        'malloc failed',
        'calloc fails for the row index',
      ],
    }),
    defineErrnoRule({
      id: 'general.no-processes',
      cause: 'limit.processes',
      match: ['(?i)(?:fork|thread|clone)[^\\s]{0,12}(?: .{0,60})? Resource temporarily unavailable'],
      unless: '(?i)warn',
      title: '{who} could not start another process or thread',
      explanation: 'A user or a job may run only so many processes and threads on one node.',
      examples: ['pthread_create: Resource temporarily unavailable'],
    }),
    defineErrnoRule({
      id: 'general.file-system',
      cause: 'storage.io',
      tier: 'specific-fault',
      priority: -6,
      match: [
        '(?<message>Input/output error|Remote I/O error|Stale (?:NFS )?file handle|No locks available|Read-only file system)',
        '(?<message>Cannot send after transport endpoint shutdown)',
      ],
      title: 'A file operation failed: {message}',
      explanation:
        'The file system, not the program, refused the operation. Shared file systems do so when a server or a mount is in trouble.',
      examples: ['read mesh.bin: Stale file handle', 'open: Cannot send after transport endpoint shutdown'],
    }),
    {
      id: 'general.stalled',
      role: 'origin',
      cause: 'hang',
      tier: 'crash',
      priority: -4,
      match: [
        '(?i)(?:probable|possible|potential|likely|suspected|detected a?) ?deadlock|deadlock (?:detected|suspected)|\\bhang detected',
        '(?i)\\bno progress (?:for|in|since|after) ',
        '(?i)(?:watchdog|heartbeat|barrier) (?:timer )?(?:time-?out|timed out|expired)\\b',
      ],
      unless: '(?i)\\bif\\b|avoid|prevent|set to|time-?out ?[:=]',
      blame: 'nobody',
      title: 'The program noticed that it had stopped making progress',
      explanation:
        'Its own watchdog saw no progress for longer than it allows. Usually the ranks wait for one that is stuck or in another call.',
      unproved: 'Which rank holds the others up.',
      examples: ['solver: deadlock detected', 'no progress for 600 s', 'watchdog timer expired'],
      counterExamples: ['watchdog timeout = 600'],
    },
    {
      id: 'general.assertion',
      role: 'origin',
      cause: 'app.crash',
      tier: 'crash',
      priority: -7,
      match: ['(?i)(?<message>\\bassert(?:ion)? ?(?:fail(?:ed|ure)?|violated)\\b.{0,160})'],
      unless: WARNING,
      title: '{who} failed an assertion[[: {message}]]',
      explanation:
        'A check inside the program or one of its libraries found a state that should be impossible.',
      unproved: 'Whether the input or a bug led to that state.',
      examples: ['grid assert fail in split() [grid.c:109]: "cells > 0"', 'ASSERTION FAILED: n > 0'],
    },
    {
      id: 'general.missing-file',
      role: 'origin',
      cause: 'app.error',
      tier: 'weak',
      priority: -2,
      match: [
        'No such file or directory',
        "(?i)(?:cannot|can't|could not|couldn't|unable to|failed to) (?:open|find|read|locate) .{0,60}\\bfile",
        '(?i)\\bfile .{0,120}(?:not found|does not exist)',
      ],
      unless: `${WARNING}|^(?:rm|ls|cp|mv|cat|rmdir|grep|du|ln): |shared object`,
      marks: 'missing-input',
      title: 'The program could not open a file',
      explanation:
        'A file that it needs is missing or out of reach. Paths count from the directory in which the job runs.',
      advice: [
        {
          text: "Create the file or directory that the message names, or correct its path. It must be reachable from the job's working directory on every node; the same holds for TMPDIR.",
          command: 'pwd; ls -l',
        },
      ],
      examples: [
        'mesh.dat: No such file or directory',
        'Could not open input file',
        'File grid.nc not found',
      ],
      counterExamples: ["rm: cannot remove 'old.log': No such file or directory"],
    },
    {
      id: 'general.error-line',
      role: 'origin',
      cause: 'app.error',
      tier: 'weak',
      priority: -3,
      match: [
        '(?i)\\b(?:error|fatal|abort|aborting|panic|exception)[\\]>) *]{0,4}[:!] ?%{message}',
        '\\b(?:ERROR|FATAL|CRITICAL|ABORT(?:ING)?)\\b[\\]>) *:!-]{0,6}(?:%{message})?',
        '(?i)^[^a-z0-9]{0,8}(?<message>(?:error|fatal|aborting)\\b.{0,160})',
        '(?i)(?<message>\\b(?:fatal error|aborting|exiting with error|stopping (?:the )?(?:run|program|simulation))\\b.{0,160})',
      ],
      unless:
        '(?i)warn|ignor|this error|write error: Broken pipe|last error:$|error (?:analysis|rate)|\\bno errors?\\b|\\b0 errors?\\b|-Werror|error\\S{0,3} ?[:=]? ?(?:[a-z]+ = )?[-+]?(?:\\d*\\.\\d|\\d+e[-+]\\d|0(?:$|[ ,;%]))|\\b(?:max\\w*|min\\w*|mean|avg|average|rel\\w*|abs\\w*|total|rms|l1|l2|linf|norm|squared?|test|train\\w*|validation|standard|percent\\w*)\\.? error ?[:=] ?[-+]?\\d|error (?:estimate|norm|bound|rate|tolerance|threshold|count|value|sum)\\w* ?[:=]|_error|error_|\\bif\\b',
      title: '{who} stopped with an error of its own[[: {message}]]',
      explanation:
        'This is the last error that was printed before the job failed. It comes from the program or a tool that it runs, not from MPI or the scheduler.',
      unproved: 'That this message is the reason, and not just the last one printed.',
      examples: [
        'solver error: mesh has no cells',
        '[FATAL] bad grid',
        '*** Error in read_grid',
        'bad mesh, aborting',
      ],
      counterExamples: [
        'L2 error: 1.2e-05',
        'continuity error: local = 0.31',
        'Max error: 0',
        'Relative error: 3e-07',
        'Error estimate: 1.2e-05',
      ],
    },
    {
      id: 'general.last-words',
      role: 'origin',
      cause: 'app.error',
      match: [],
      title: '{who} aborted after printing {message}',
      explanation: 'The program ended itself on purpose. Its last message most likely gives the reason.',
      unproved: 'That this message is the reason, and not just the last one printed.',
      examples: [],
    },
  ],
} satisfies RulePack;
