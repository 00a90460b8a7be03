/** Job sizes from echoed command lines. Other launchers share these spellings, so nothing is implied. */
import type { RulePack } from '../../rule.ts';

const COMMAND = '\\bmpi(?:exec|run)(?:\\.hydra)? (?:.{0,160}? )?';
const COMMENTED_OUT = '# ?mpi(?:exec|run)';

export default {
  stack: 'Hydra',
  emitter: 'launcher',
  rules: [
    {
      id: 'hydra.command-ranks',
      role: 'context',
      match: [`${COMMAND}-np? (?<worldSize>\\d{1,7})\\b`],
      unless: `${COMMENTED_OUT}| : -n`,
      title: 'The command line asks for {worldSize} ranks',
      explanation: "The log repeats the launcher's command line.",
      examples: ['mpiexec.hydra -np 256 -perhost 4 ./solver'],
      counterExamples: ['#mpirun -np 64 ./solver'],
    },
    {
      id: 'hydra.command-ranks-per-node',
      role: 'context',
      match: [`${COMMAND}--?(?:ppn|perhost) (?<ranksPerNode>\\d{1,4})\\b`],
      unless: `${COMMENTED_OUT}`,
      title: 'The command line asks for {ranksPerNode} ranks on each node',
      explanation: "The log repeats the launcher's command line.",
      examples: ['mpirun -np 8 -ppn 2 ./solver'],
    },
  ],
} satisfies RulePack;
