/** Tools and run-time systems that watch a job for deadlocks and wrong MPI calls. */
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'MPI checkers',
  emitter: 'application',
  rules: [
    {
      id: 'checker.deadlock',
      role: 'origin',
      cause: 'hang',
      match: [
        'ERROR: GLOBAL:DEADLOCK:(?:HARD|NO_PROGRESS)',
        'no progress observed in any process for over',
        'MUST detected a deadlock',
        'MPI progress Quiescence Detected',
        'Termination timeout for .{1,200} exceeded\\. Exiting to ensure',
      ],
      tier: 'specific-fault',
      priority: -9,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'A watchdog found that no rank was making progress',
      explanation:
        'Every rank was waiting for another, so the job could never have finished. Usually the ranks call collectives in different orders, or all send before any receives.',
      advice: [
        {
          text: 'Read the report that follows: it says in which call each rank was waiting. Look for the rank that is in a different one.',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[0] ERROR: GLOBAL:DEADLOCK:HARD: fatal error',
        '[0] ERROR: no progress observed in any process for over 1:00 minutes, aborting application',
        '[MUST-RUNTIME] ERROR: MUST detected a deadlock, detailed information is available in the MUST output file.',
        'mpirun: MPI progress Quiescence Detected after 900 seconds.',
        'F0311 rendezvous.cc:77] Termination timeout for `all gather` of 40 seconds exceeded. Exiting to ensure a consistent program state.',
      ],
    },
    {
      id: 'checker.wrong-call',
      role: 'origin',
      cause: 'app.mpi-usage',
      match: [
        'ERROR: (?<message>(?:GLOBAL:(?:MSG|COLLECTIVE)|LOCAL:(?:MPI|BUFFER|REQUEST|MEMORY)):[A-Z_:]+): (?:fatal )?error',
      ],
      tier: 'specific-fault',
      priority: 1,
      title: "Intel's message checker found a wrong MPI call: {message}",
      explanation:
        'With -check_mpi, every call is compared with the standard and with what the other ranks did.',
      advice: [{ text: 'Correct the call at the source line that the report gives.' }],
      examples: ['[1] ERROR: GLOBAL:COLLECTIVE:SIZE_MISMATCH: error'],
    },
  ],
} satisfies RulePack;
