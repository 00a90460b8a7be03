/** ALPS, the launcher of Cray XE and XC systems. */
import { FEWER_RANKS_PER_NODE } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Cray ALPS',
  emitter: 'launcher',
  implies: { mpi: 'cray-mpich', launcher: 'aprun' },
  rules: [
    {
      id: 'alps.out-of-memory',
      role: 'origin',
      cause: 'memory.host',
      match: ['OOM killer terminated this process'],
      tier: 'root-cause',
      priority: 2,
      fatal: true,
      confidence: 'certain',
      title: 'A node ran out of memory',
      explanation: 'The ranks on one node needed more memory than it has, so the kernel killed one of them.',
      advice: [...FEWER_RANKS_PER_NODE],
      examples: ['[NID 00412] 2019-03-02 10:11:12 Apid 55120: OOM killer terminated this process.'],
    },
    {
      id: 'alps.exit-summary',
      role: 'origin',
      cause: 'unknown',
      match: [
        'Application \\d+ exit codes: %{status}',
        'Application \\d+ exit signals: (?<signal>Segmentation fault|Bus error|Floating point exception|Illegal instruction|Aborted)',
      ],
      fatal: true,
      ending: 'exit',
      blame: 'nobody',
      title: 'The application ended abnormally',
      explanation: 'aprun sums up how the ranks ended, without naming them.',
      examples: ['Application 55120 exit codes: 134', 'Application 55120 exit signals: Segmentation fault'],
    },
    {
      id: 'alps.teardown',
      role: 'teardown',
      match: [
        '(?:initiated application termination|Application \\d+ exit signals: (?:Killed|Terminated|Interrupt)|Apid \\d+: Caught signal \\w+, sending to application|aprun: Exiting due to errors)',
      ],
      title: 'ALPS ended the application',
      explanation: 'A rank had failed, or aprun itself was told to stop.',
      examples: ['[NID 00412] 2019-03-02 10:11:12 Apid 55120: initiated application termination'],
    },
    {
      id: 'alps.claim-too-large',
      role: 'origin',
      cause: 'launch.resources',
      match: [
        'apsched: (?<message>(?:claim exceeds|request exceeds|the confirmed|not enough|no XT nodes|-[A-Za-z] (?:value|times)).{0,80})',
      ],
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'aprun asked for more than the job reserved: {message}',
      explanation:
        'The ranks, threads or memory on the aprun line do not fit the nodes that the batch job holds.',
      advice: [
        {
          text: 'Make -n divided by -N no more than the nodes requested, and -N times -d no more than the cores of a node.',
        },
      ],
      examples: ["apsched: claim exceeds reservation's node-count"],
    },
    {
      id: 'alps.cannot-execute',
      role: 'origin',
      cause: 'env.executable',
      match: [
        'aprun: file %{path} not found',
        '(?:Apid \\d+: cannot execute: exit|aprun: (?:.{0,60} )?(?:Exec|exec|chdir) \\S+ (?:failed|No such file))',
      ],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'aprun cannot start the program[[ {path}]]',
      explanation:
        'The program or the working directory is missing. Compute nodes often mount only the parallel file system.',
      advice: [{ text: "Run from the work file system, and give the program's full path." }],
      examples: [
        'aprun: file ./solver not found',
        '[NID 00412] 2019-03-02 10:11:12 Apid 55120: cannot execute: exit(107) exec failed',
      ],
    },
    {
      id: 'alps.resources',
      role: 'context',
      match: ['Application \\d+ resources: utime'],
      marks: 'end',
      title: 'An aprun step ended',
      explanation: 'aprun prints its use of resources whether the step went well or not.',
      examples: [
        'Application 55120 resources: utime ~120s, stime ~4s, Rss ~20480, inblocks ~10, outblocks ~8',
      ],
    },
  ],
} satisfies RulePack;
