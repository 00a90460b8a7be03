/** How torchrun and torch.multiprocessing report the end of their workers. */
import { FIND_FIRST_RANK } from '../../advice/nccl.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'torchrun',
  emitter: 'launcher',
  rules: [
    {
      id: 'torch.worker-failed',
      role: 'origin',
      cause: 'unknown',
      // The local rank is not the world rank; the summary joins the two by pid.
      match: ['failed \\(exitcode: %{status}\\) local_rank: %{localRank:int} \\(pid: %{pid}\\)'],
      fatal: true,
      ending: 'exit',
      implies: { launcher: 'torchrun' },
      title: '{who} ended with status {status}',
      explanation:
        'torchrun stops the other workers of a node when one fails. A negative status is a signal.',
      unproved: "That this worker failed first: each node's torchrun names the first that it noticed.",
      examples: [
        'ERROR:torch.distributed.elastic.multiprocessing.api:failed (exitcode: -9) local_rank: 1 (pid: 4410) of binary: /usr/bin/python',
      ],
    },
    {
      id: 'torch.root-cause',
      role: 'origin',
      cause: 'unknown',
      match: [
        'Root Cause \\(first observed failure\\):[\\s\\S]{0,80}?host ?: %{host} rank ?: %{rank} \\(local_rank: \\d+\\) (?<key>exitcode ?: %{status}) \\(pid: %{pid}\\)',
      ],
      fatal: true,
      ending: 'exit',
      implies: { launcher: 'torchrun' },
      title: '{who} ended with status {status}',
      explanation:
        'torchrun calls the earliest failure on its own node the root cause. A negative status is a signal.',
      unproved:
        'That this worker failed first: times are in whole seconds, and other nodes are not compared.',
      advice: [
        {
          text: "Find this rank's own traceback, above the summary. With @record on the main function, torchrun repeats it there.",
        },
      ],
      examples: [
        'Root Cause (first observed failure):\n[0]:\n  time      : 2024-05-01_10:00:00\n  host      : gpu02\n  rank      : 9 (local_rank: 1)\n  exitcode  : 1 (pid: 4410)',
      ],
    },
    {
      id: 'torch.summary',
      role: 'teardown',
      match: [
        'host ?: %{host} rank ?: %{rank} \\(local_rank: \\d+\\) exitcode ?: -?\\d+ \\(pid: %{pid}\\)',
        'Sending process \\d+ closing signal',
        'Unable to shutdown process \\d+ via',
        'errors\\.ChildFailedError',
        'To enable traceback see:',
      ],
      implies: { launcher: 'torchrun' },
      title: 'torchrun ended its workers',
      explanation:
        'It stops the remaining workers and lists how each ended. Its own traceback is not the fault.',
      examples: [
        '  host      : gpu02\n  rank      : 10 (local_rank: 2)\n  exitcode  : -15 (pid: 4411)\n  traceback : To enable traceback see: the manual',
        'WARNING:torch.distributed.elastic.multiprocessing.api:Sending process 4411 closing signal SIGTERM',
        'WARNING:torch.distributed.elastic.multiprocessing.api:Unable to shutdown process 4411 via 15, forcefully exiting via 9',
        'torch.distributed.elastic.multiprocessing.errors.ChildFailedError:',
      ],
    },
    {
      id: 'torch.hung-up',
      role: 'origin',
      cause: 'cancelled',
      match: [
        'Received (?:1|Signals\\.SIGHUP) death signal',
        'SignalException: Process \\d+ got signal: 1\\b',
      ],
      tier: 'crash',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      implies: { launcher: 'torchrun' },
      title: 'torchrun was stopped because its terminal closed',
      explanation: 'It received SIGHUP. torchrun handles that signal itself, so nohup does not protect it.',
      advice: [{ text: 'Run it inside tmux or screen, under setsid, or as a batch job.' }],
      examples: [
        'WARNING:torch.distributed.elastic.agent.server.api:Received 1 death signal, shutting down workers',
        'torch.distributed.elastic.multiprocessing.api.SignalException: Process 4400 got signal: 1',
      ],
    },
    {
      id: 'torch.stopped',
      role: 'origin',
      cause: 'cancelled',
      match: [
        'Received (?:2|15|Signals\\.SIG(?:INT|TERM)) death signal',
        'SignalException: Process \\d+ got signal: (?:2|15)\\b',
      ],
      tier: 'weak',
      priority: -4,
      fatal: true,
      confidence: 'possible',
      blame: 'nobody',
      implies: { launcher: 'torchrun' },
      explains: ['python.uncaught'],
      title: 'torchrun was told to stop',
      explanation: 'The signal came from outside: Ctrl-C, kill, or the scheduler ending the job.',
      unproved: 'Who sent it. A scheduler also does so at a limit, or when another node has failed.',
      examples: [
        'WARNING:torch.distributed.elastic.agent.server.api:Received 15 death signal, shutting down workers',
        'torch.distributed.elastic.multiprocessing.api.SignalException: Process 4400 got signal: 2',
      ],
    },
    {
      id: 'torch.rendezvous-lost',
      role: 'knock-on',
      match: [
        'has failed to (?:send a keep-alive heartbeat to|shutdown) the rendezvous',
        'rendezvous\\.api\\.RendezvousClosedError',
        'Error waiting on exit barrier',
      ],
      implies: { launcher: 'torchrun' },
      title: 'torchrun lost contact with the other nodes',
      explanation: 'The launcher on the first node had ended, usually after a failure there.',
      advice: [FIND_FIRST_RANK],
      examples: [
        "The node 'gpu02_4400_0' has failed to send a keep-alive heartbeat to the rendezvous '7' due to an error of type RendezvousConnectionError.",
        'torch.distributed.elastic.rendezvous.api.RendezvousClosedError',
        'ERROR:torch.distributed.elastic.agent.server.api:Error waiting on exit barrier. Elapsed: 300.1 seconds',
      ],
    },
    {
      id: 'torch.bad-option',
      role: 'origin',
      cause: 'launch.usage',
      match: ['\\b(?:torchrun|deepspeed|horovodrun): error: %{message}', 'Unsupported nproc_per_node value'],
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'The launcher refused its command line[[: {message}]]',
      explanation:
        'An option is unknown, or lacks its value. An empty shell variable or a broken line continuation does this too.',
      advice: [
        {
          text: "Put set -x before the launch to see the command as it is run. The launcher's options go before the script's name, and the script's own after it.",
        },
      ],
      examples: [
        "torchrun: error: argument --node-rank/--node_rank: invalid int value: ''",
        'ValueError: Unsupported nproc_per_node value: all',
      ],
    },
    {
      id: 'torch.local-rank-option',
      role: 'origin',
      cause: 'launch.usage',
      match: ['error: unrecognized arguments: --local[-_]rank'],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'The script does not accept the option --local-rank',
      explanation:
        'torch.distributed.launch passes it to every worker, since PyTorch 2.0 with a hyphen in place of the underscore.',
      advice: [
        {
          text: 'Use torchrun and read LOCAL_RANK from the environment, or let the script accept both spellings.',
        },
      ],
      examples: ['train.py: error: unrecognized arguments: --local-rank=0'],
    },
    {
      id: 'torch.spawned-process-ended',
      role: 'origin',
      cause: 'unknown',
      match: [
        '(?:ProcessExitedException|Exception): process \\d+ terminated with (?:signal %{signal:word}|exit code %{status})',
      ],
      fatal: true,
      blame: 'nobody',
      ending: 'exit',
      title: 'A worker process ended abnormally',
      explanation: 'torch.multiprocessing reports the first worker that it saw die, and stops the rest.',
      examples: [
        'torch.multiprocessing.spawn.ProcessExitedException: process 2 terminated with signal SIGKILL',
      ],
    },
  ],
} satisfies RulePack;
