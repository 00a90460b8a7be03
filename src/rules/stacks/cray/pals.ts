/** PALS, the mpiexec of HPE Cray EX systems. */
import { buildExcludeAdvice } from '../../advice/scheduler.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Cray PALS',
  emitter: 'launcher',
  implies: { launcher: 'pals' },
  rules: [
    {
      id: 'pals.rank-ended',
      role: 'origin',
      cause: 'unknown',
      match: [
        '%{host}: rank %{rank} died from signal %{signal}',
        '%{host}: rank %{rank} exited with code %{status}',
      ],
      fatal: true,
      ending: 'exit',
      title: '{who} ended abnormally',
      explanation: 'PALS reports the first ranks to end badly, then stops the rest with SIGTERM.',
      examples: [
        'x1000c0s1b0n0.hsn.example.org: rank 17 died from signal 11 and dumped core',
        'x1000c0s1b0n0: rank 17 exited with code 1',
      ],
    },
    {
      id: 'pals.node-silent',
      role: 'origin',
      cause: 'node.failure',
      match: [
        'ping RPC timeout from %{peer}',
        'ping failed on \\S+ (?:No reply from|Couldn.t (?:forward|send) RPC \\S+ to child) %{peer}',
      ],
      tier: 'specific-fault',
      priority: -3,
      blame: 'peer',
      title: 'Node {peer} stopped answering',
      explanation:
        'PALS checks its nodes at intervals. This one crashed, hung or dropped off the management network.',
      unproved: 'Why the node fell silent.',
      advice: [
        ...buildExcludeAdvice(
          'Submit the job again, from its last checkpoint and without the node[[ {peer}]].',
        ),
      ],
      examples: [
        'ping RPC timeout from x1000c0s1b0n0.example.org after 120s',
        'ping failed on x1000c0s0b0n0: No reply from x1000c0s1b0n0.example.org after 97s',
      ],
    },
    {
      id: 'pals.launch-failed',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'launch failed on \\S+ Couldn.t (?:forward|send) RPC \\S+ to child %{peer}',
        'launch failed on %{peer}: (?:[A-BD-Z]|C[^o]|Couldn.t (?:[a-eg-rt-z]|se[^n]|start))',
      ],
      tier: 'specific-fault',
      priority: -9,
      fatal: true,
      blame: 'peer',
      title: 'PALS could not start the job[[ on {peer}]]',
      explanation: "The launcher's daemon on that node did not answer, or refused the launch.",
      advice: [
        { text: 'Submit the job again, without that node.' },
        { who: 'admin', text: 'Check that the PALS daemon runs[[ on {peer}]], and read its log.' },
      ],
      examples: [
        "launch failed on x1000c0s0b0n0: Couldn't forward RPC launch(7f3a) to child x1000c0s1b0n0.example.org: Resource temporarily unavailable",
        'launch failed on x1000c0s1b0n0: Failed to set up application',
      ],
    },
    {
      id: 'pals.cannot-place',
      role: 'origin',
      cause: 'launch.resources',
      match: ['Cannot place all ranks on node list'],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: "The ranks do not fit the job's nodes",
      explanation: '-n is more than --ppn times the nodes, or --ppn times --depth is more than a node has.',
      advice: [
        {
          text: 'Count the nodes, and make -n, --ppn and --depth agree with them.',
          command: 'wc -l $PBS_NODEFILE',
        },
      ],
      examples: ['Cannot place all ranks on node list'],
    },
  ],
} satisfies RulePack;
