/** Causes guessed from common words, for launchers and libraries whose messages no rule knows. */
import type { Rule, RulePack } from '../../rule.ts';

const LAUNCHER = '\\b(?:mpirun|mpiexec|aprun|jsrun|ibrun|prterun|orterun)[\\w.]{0,12}';

const defineGuessRule = (rule: Omit<Rule, 'role'>): Rule => ({
  role: 'origin',
  tier: 'crash',
  priority: -8,
  confidence: 'possible',
  blame: 'nobody',
  unless: '(?i)warn|\\binfo\\b|\\bdebug\\b|ignor|retry|\\bif\\b|\\bmay\\b',
  unproved: 'The cause: it is inferred only from the words of the message.',
  ...rule,
});

export default {
  stack: 'Any program',
  emitter: 'application',
  rules: [
    defineGuessRule({
      id: 'general.no-route',
      cause: 'network.tcp',
      match: [
        '(?<message>No route to host|Network is unreachable)',
        '(?i)connect.{0,100}(?<message>Connection (?:refused|timed out))',
      ],
      title: 'A network connection could not be made: {message}',
      explanation:
        'A firewall or the wrong interface stands in the way, or nothing listens at the other end.',
      examples: ['bootstrap: connect to 10.0.0.2: Connection refused', 'send: No route to host'],
    }),
    defineGuessRule({
      id: 'general.request-too-large',
      cause: 'launch.resources',
      match: [
        '(?i)(?:not enough|insufficient) (?:free |available )?(?<message>slots|resources|nodes|hosts|cores|cpus|processors)\\b',
      ],
      title: 'The launch asked for more {message} than there are',
      explanation:
        'The number of ranks, threads or GPUs on the command line does not fit what the job was given.',
      examples: ['launch: not enough free cores for 12 tasks'],
    }),
    defineGuessRule({
      id: 'general.launcher-option',
      cause: 'launch.usage',
      match: [`(?i)${LAUNCHER}: .{0,80}(?:invalid|unknown|unrecogni[sz]ed|illegal) (?:option|argument|flag)`],
      title: 'The launcher does not know one of its options',
      explanation: 'Each MPI has a launcher of its own, and their options differ.',
      examples: ['mpirun: cannot start: unknown flag -q'],
    }),
    defineGuessRule({
      id: 'general.missing-instructions',
      cause: 'env.cpu',
      tier: 'weak',
      priority: 0,
      match: [
        '(?i)\\b(?<extension>(?:AVX|SSE|FMA)[\\w.-]{0,8}) (?:instructions? )?(?:is |are )?not supported (?:by|on) (?:this|the|your) (?:CPU|processor|machine)',
        "(?i)\\b(?:CPU|processor) (?:does not|doesn't) support (?:the )?(?<extension>(?:AVX|SSE|FMA)\\w{0,8})",
      ],
      unless: '(?i)warn|\\binfo\\b|\\bif\\b|fall(?:ing)? ?back|using|disabl|skip',
      title: 'The processor lacks the {extension} instructions',
      explanation:
        'The program reports that it was built for an instruction set that this node does not have.',
      examples: ['AVX2 is not supported on this processor', 'This CPU does not support AVX512F'],
      counterExamples: ['This CPU does not support AVX2, using the scalar kernels'],
    }),
    defineGuessRule({
      id: 'general.link-down',
      cause: 'network.fabric',
      match: ['(?i)\\blink (?:is |went )?down (?:detected|on|event)\\b'],
      title: 'A network link went down',
      explanation: 'An adapter reports that its port lost the connection to the switch.',
      examples: ['link went down on port 1'],
    }),
    defineGuessRule({
      id: 'general.mpi-table-full',
      cause: 'limit.mpi',
      match: ['\\b(?<setting>MPI_[A-Z]{2,12}_MAX)\\b.{0,30}(?:exceeded|reached)'],
      title: 'The MPI library reached its limit {setting}',
      explanation:
        'It keeps its objects in tables of fixed size. A program that never frees them fills any table.',
      examples: ['cannot make a group: MPI_GROUP_MAX exceeded'],
    }),
  ],
} satisfies RulePack;
