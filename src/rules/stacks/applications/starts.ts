/** Programs whose normal end `endings.ts` matches. A log with such a start and no end is incomplete. */
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Normal endings',
  emitter: 'application',
  rules: [
    {
      id: 'started.program',
      role: 'context',
      marks: 'start',
      match: [
        '^Program \\S+ v\\.\\S+ (?:\\(svn rev\\. \\d+\\) )?starts on',
        '^Timing for main: time \\d',
        '^Starting time loop$',
        '^ExecutionTime = \\S+ s ClockTime = ',
        '^LAMMPS \\(\\d+ [A-Z][a-z]{2} 20[12]\\d',
        '^Started mdrun on (?:rank|node)',
        'PROGRAM STARTED AT',
        'Entering Gaussian System',
        '^executed on \\S+ date \\d{4}\\.',
        '^Info: NAMD \\S+ for \\S+',
        '^AMReX \\(\\S+\\) initialized',
        'The OpenMC Monte Carlo Code',
        '\\[before the start of training step\\]',
        '\\*{5} Running training \\*{5}',
      ],
      title: 'The program started',
      explanation: 'It prints a closing message when it finishes.',
      examples: [
        '     Program PWSCF v.7.2 starts on  2Mar2026 at  9: 0: 0',
        'Timing for main: time 2021-06-01_00:01:00 on domain   1:    0.52 elapsed seconds',
        'Starting time loop',
        'ExecutionTime = 41.2 s  ClockTime = 43 s',
        'LAMMPS (2 Aug 2023 - Update 1)',
        'AMReX (24.05) initialized',
      ],
    },
    {
      id: 'stopped.on-request',
      role: 'context',
      marks: 'shutdown',
      match: [
        '(?i)\\bshutdown (?:triggered|requested|signal received)',
        '(?i)\\b(?:received|got) (?:signal[ =])?SIG(?:TERM|INT)\\b.{0,40}shut(?:ting )?down',
        '(?i)\\b(?:gracefully shutting down|shutting down gracefully|(?:initiating|starting) graceful shutdown)',
        'Shutting down FastAPI HTTP server',
      ],
      title: 'The program was asked to shut down',
      explanation: 'A job script stops its servers and helpers in this way when the work is done.',
      examples: ['API server: shutdown triggered', 'Received SIGTERM, shutting down'],
    },
  ],
} satisfies RulePack;
