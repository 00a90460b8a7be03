import { interleaveStreams, joinLines, padNumber, createRandom, createRange } from './random.ts';

const PROXY_TRACE = [
  'HYD_pmcd_pmip_control_cmd_cb (proxy/pmip_cb.c:480): assert (!closed) failed',
  'HYDT_dmxu_poll_wait_for_event (lib/tools/demux/demux_poll.c:76): callback returned error status',
  'main (proxy/pmip.c:127): demux engine error waiting for event',
];

/** One node refuses the launcher's ssh connection, and the proxies on all other nodes report errors. */
export function generateProxyCascadeLog(): string {
  const formatHost = (node: number): string => `kestrel${padNumber(node + 1, 4)}`;
  const unreachableNode = 1336;
  const traces = createRange(2048)
    .filter((node) => node !== unreachableNode)
    .map((node) => PROXY_TRACE.map((line) => `[proxy:0:${node}@${formatHost(node)}] ${line}`));
  const cascade = interleaveStreams(traces, createRandom(11));
  // Streams are merged, so the cause is not the first line.
  cascade.splice(1712, 0, `ssh: connect to host ${formatHost(unreachableNode)} port 22: Connection refused`);
  return joinLines([
    'Starting ocean_model on 2048 nodes',
    ...cascade,
    ...[
      'HYDT_bscu_wait_for_completion (lib/tools/bootstrap/utils/bscu_wait.c:109): one of the processes terminated badly; aborting',
      'HYDT_bsci_wait_for_completion (lib/tools/bootstrap/src/bsci_wait.c:21): launcher returned error waiting for completion',
      'HYD_pmci_wait_for_completion (mpiexec/pmiserv_pmci.c:197): launcher returned error waiting for completion',
      'main (mpiexec/mpiexec.c:247): process manager error waiting for completion',
    ].map((line) => `[mpiexec@${formatHost(0)}] ${line}`),
  ]);
}

/** The batch system cannot start one task, and the other ranks' PMI errors interleave within lines. */
export function generateGarbledPmiLog(): string {
  const random = createRandom(23);
  const errorsByRank = createRange(96)
    .filter((rank) => rank !== 77 && random(4) > 0)
    .map((rank) =>
      [
        `PMIU_parse_keyvals: unexpected key delimiter at character ${1 + random(6)} in 0`,
        'expecting cmd=barrier_out, got 0',
        `got unexpected response to get :cmd=get kvsname=58213.head-spawn-0 key=P${rank}-businesscard`,
      ].map((line) => `[cli_${rank}]: ${line}`),
    );
  const fragments = interleaveStreams(errorsByRank, random).map((line) =>
    random(5) > 0 ? `${line}\n` : line.slice(0, 10 + random(24)),
  );
  return joinLines([
    'mpiexec: process_start_event: evt 78 task 76 on tern19.',
    'mpiexec: Warning: poll_or_block_event: evt 79 remote system error.',
    'mpiexec: process_start_event: evt 79 task 77 on tern20.',
    'mpiexec: Error: handle_pmi: response cmd=barrier_out: Bad file descriptor.',
    fragments.join('').trimEnd(),
    'mpiexec: kill_tasks: killing all tasks.',
  ]);
}
