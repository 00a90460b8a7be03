/** ssh, as launchers use it to reach other nodes. */
import type { Advice, RulePack } from '../../rule.ts';

const TRY_LOGIN: Advice = {
  text: 'From the node where the launcher runs, check that ssh gets in with no question asked. Launchers also hop from one compute node to the next.',
  command: 'ssh -o BatchMode=yes {host} hostname',
};
const USE_SCHEDULER: Advice = {
  text: "Many clusters allow no ssh between nodes. Use the site's MPI, which starts ranks through the scheduler, and give it no host file.",
  when: { scheduler: '*' },
};
const LOGIN_FAILED = {
  role: 'origin',
  cause: 'launch.remote',
  tier: 'root-cause',
  priority: -4,
  confidence: 'certain',
  blame: 'peer',
} as const;

export default {
  stack: 'ssh',
  emitter: 'shell',
  rules: [
    {
      ...LOGIN_FAILED,
      id: 'ssh.cannot-connect',
      match: ['ssh: connect to host %{peer} port \\d+: %{message}'],
      fatal: true,
      title: 'ssh could not reach {peer}: {message}',
      explanation:
        '"Refused" means that the host is up but runs no sshd on that port. A time-out or "no route" means that it is down or behind a firewall.',
      advice: [
        TRY_LOGIN,
        {
          text: 'Check the name in the host file, and leave the host out if it is down. In containers, start sshd on the workers before the launcher.',
        },
        USE_SCHEDULER,
      ],
      examples: ['ssh: connect to host cn042 port 22: No route to host'],
    },
    {
      ...LOGIN_FAILED,
      id: 'ssh.unknown-host',
      match: ['Could not resolve hostname %{peer}', 'ssh: %{peer}: Name or service not known'],
      fatal: true,
      title: 'ssh cannot find a host named {peer}',
      explanation:
        'The name is misspelt in the host list, or is not yet in DNS or /etc/hosts on the node that looked it up.',
      advice: [
        {
          text: "Correct the host file, or add the name to /etc/hosts on every node. In Kubernetes, wait until the workers' names resolve before the launch.",
        },
        { text: 'Look the name up on the node where the launcher runs.', command: 'getent hosts {peer}' },
      ],
      replacesCauseAdvice: true,
      examples: [
        'ssh: Could not resolve hostname cn42: Name or service not known',
        'ssh: cn42: Name or service not known',
      ],
    },
    {
      ...LOGIN_FAILED,
      id: 'ssh.host-key',
      // git prints the same through its own ssh client.
      match: ['Host key verification failed(?:\\. fatal: Could not read from remote)?'],
      unless: 'Could not read from remote',
      title: "ssh does not trust a node's host key",
      explanation:
        'The key is new or has changed, and in a job nobody can answer the question that ssh would ask.',
      advice: [
        {
          text: "Set StrictHostKeyChecking accept-new for the cluster's nodes in ~/.ssh/config. If a node was reinstalled, remove its old key.",
          command: 'ssh-keygen -R {host}',
        },
        TRY_LOGIN,
        USE_SCHEDULER,
      ],
      replacesCauseAdvice: true,
      counterExamples: ['Host key verification failed.\nfatal: Could not read from remote repository.'],
      examples: ['Host key verification failed.'],
    },
    {
      id: 'ssh.cannot-start',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        '(?<message>OpenSSL version mismatch)\\. Built against',
        'terminating, (?<message>\\d+ bad configuration options)',
        '\\bssh: (?<message>symbol lookup error|relocation error)',
      ],
      tier: 'specific-fault',
      priority: 1,
      blame: 'nobody',
      title: 'ssh itself cannot start: {message}',
      explanation:
        "Its configuration is wrong, or LD_LIBRARY_PATH makes it load another OpenSSL than the system's, often conda's.",
      advice: [
        {
          text: 'Run ssh in the same environment, and then without LD_LIBRARY_PATH.',
          command: 'ssh localhost true; env -u LD_LIBRARY_PATH ssh localhost true',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'OpenSSL version mismatch. Built against 30000020, you have 30200010',
        '/home/ada/.ssh/config: terminating, 1 bad configuration options',
        '/usr/bin/ssh: symbol lookup error: /usr/bin/ssh: undefined symbol: EVP_KDF_ctrl',
      ],
    },
    {
      id: 'rsh.refused',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'connect to address \\S+ port 5[14]4: (?:Connection refused|No route)',
        'rcmd: socket: All ports in use',
        '\\brsh: (?:No such file|[Cc]ommand not found)',
      ],
      tier: 'program-error',
      priority: 2,
      blame: 'nobody',
      title: 'rsh could not reach a node',
      explanation: 'The launcher uses rsh, which few clusters still offer.',
      advice: [{ text: 'Tell the launcher to use ssh; the setting is in its manual under "remote shell".' }],
      examples: [
        'connect to address 10.1.0.3 port 544: Connection refused',
        'rcmd: socket: All ports in use',
        '/usr/bin/rsh: No such file or directory',
      ],
    },
    {
      id: 'pdsh.ssh-failed',
      role: 'origin',
      cause: 'launch.remote',
      match: ['pdsh@\\S+ %{peer}: ssh exited with exit code 255'],
      tier: 'weak',
      priority: -1,
      fatal: true,
      blame: 'peer',
      title: 'ssh to {peer} failed',
      explanation: '255 is the status of ssh itself: it could not log in, or lost its connection.',
      advice: [{ text: 'Check that this works without a question.', command: 'ssh {peer} true' }],
      examples: ['pdsh@head: cn002: ssh exited with exit code 255'],
    },
    {
      ...LOGIN_FAILED,
      id: 'ssh.login-refused',
      match: [
        '(?:@%{peer}: )?Permission denied \\((?:publickey|password|gssapi|keyboard|hostbased)',
        'Permission denied, please try again',
        'Too many authentication failures',
        'Bad owner or permissions on \\S+ssh',
      ],
      unless: 'git@',
      title: 'ssh was refused a login[[ on {peer}]]',
      explanation: 'A launcher cannot type a password, so every node must accept your key.',
      advice: [
        {
          text: 'Put a key of yours that needs no passphrase in ~/.ssh/authorized_keys on every node. ssh ignores files that others may write to.',
          command: 'ssh-copy-id {host}',
        },
        TRY_LOGIN,
        USE_SCHEDULER,
      ],
      replacesCauseAdvice: true,
      examples: [
        'ada@cn042: Permission denied (publickey,password).',
        'Permission denied, please try again.',
        'Received disconnect from 10.1.0.42 port 22:2: Too many authentication failures',
        'Bad owner or permissions on /home/ada/.ssh/config',
      ],
      counterExamples: ['git@example.org: Permission denied (publickey).'],
    },
    {
      ...LOGIN_FAILED,
      id: 'ssh.no-job-on-node',
      match: [
        'Access denied by pam_slurm_adopt(?:.{0,80} (?:Connection closed by %{peer} port))?',
        'Access denied: user .{1,60} has no active jobs',
      ],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      implies: { scheduler: 'slurm' },
      title: 'ssh was refused on a node where you have no job',
      explanation:
        'This cluster lets you in only to the nodes of your running jobs, and the launcher tried another.',
      advice: [
        {
          text: "Drop the fixed host file, or write it from the job's own nodes.",
          command: 'scontrol show hostnames > hosts',
        },
        USE_SCHEDULER,
      ],
      replacesCauseAdvice: true,
      examples: [
        'Access denied by pam_slurm_adopt: you have no active jobs on this node',
        'Access denied: user ada (uid=1042) has no active jobs on this node.',
      ],
    },
    {
      ...LOGIN_FAILED,
      id: 'ssh.handshake-dropped',
      match: [
        '(?:ssh|kex)_exchange_identification: ',
        'Connection timed out during banner exchange',
        'Connection (?:closed|reset) by %{peer} port \\d+',
      ],
      tier: 'specific-fault',
      priority: 1,
      confidence: 'likely',
      title: 'sshd[[ on {peer}]] hung up before the login',
      explanation:
        'sshd drops connections when too many arrive at once, when the node is overloaded, or when a rule forbids the login.',
      advice: [
        TRY_LOGIN,
        USE_SCHEDULER,
        {
          who: 'admin',
          text: "Read sshd's log on the node, and raise MaxStartups if it is dropping connections.",
        },
      ],
      examples: [
        'kex_exchange_identification: read: Connection reset by peer',
        'Connection timed out during banner exchange',
        'Connection closed by 10.1.0.42 port 22',
      ],
    },
    {
      id: 'ssh.connection-lost',
      role: 'origin',
      cause: 'launch.daemon-lost',
      match: [
        'Connection to %{peer} closed by remote host',
        'Timeout, server %{peer} not responding',
        'Read from remote host %{peer}: ',
        '(?:client_loop: send disconnect|packet_write_wait: Connection to %{peer}(?: port \\d+)?): Broken pipe',
      ],
      tier: 'wrapper',
      priority: -7,
      blame: 'peer',
      title: 'The ssh connection[[ to {peer}]] broke while the job ran',
      explanation: 'The node went down or off the network, or its sshd was killed.',
      examples: [
        'Connection to cn042 closed by remote host.',
        'Timeout, server cn042 not responding.',
        'Read from remote host cn042: Connection reset by peer',
        'client_loop: send disconnect: Broken pipe',
      ],
    },
    {
      id: 'ssh.notice',
      role: 'harmless',
      match: [
        'Warning: Permanently added',
        'Pseudo-terminal will not be allocated',
        'X11 forwarding (?:request|setup) failed',
        'No xauth data|No protocol specified|Invalid MIT-MAGIC-COOKIE|Authorization required, but no authorization protocol',
        'Failed to add the host to the list of known hosts',
      ],
      title: 'ssh warned about host keys, the terminal or the display',
      explanation: 'A batch job needs neither a terminal nor a display, and goes on.',
      examples: [
        "Warning: Permanently added 'cn042' (ED25519) to the list of known hosts.",
        'Pseudo-terminal will not be allocated because stdin is not a terminal.',
        'X11 forwarding request failed on channel 0',
        'No protocol specified',
        'Failed to add the host to the list of known hosts (/root/.ssh/known_hosts).',
      ],
    },
  ],
} satisfies RulePack;
