/** Failures to start proxies and ranks. */
import { FIX_EXECUTABLE } from '../../advice/launch.ts';
import { RAISE_FILE_LIMIT } from '../../advice/limits.ts';
import { CHOOSE_BOOTSTRAP, LAUNCH_HOSTNAME, LAUNCH_TREE } from '../../advice/mpich.ts';
import { defineRemedy } from '../../advice/remedy.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Hydra',
  emitter: 'launcher',
  implies: { launcher: 'hydra' },
  rules: [
    {
      id: 'hydra.launch-tree-failed',
      role: 'origin',
      cause: 'launch.remote',
      match: ['one of the processes terminated badly; aborting'],
      tier: 'weak',
      priority: 4,
      fatal: true,
      blame: 'nobody',
      from: ['daemon'],
      explains: ['hydra.proxy-ended', 'hydra.proxy-lost'],
      title: 'The launch failed: proxies could not keep their part of the launch tree running',
      explanation:
        "On many nodes, Hydra's helpers (proxies) start one another, usually through ssh. These proxies report that such a child ended with an error. They only report, so their hosts are not to blame.",
      unproved: 'Which node failed, or why. The same lines can come from the clean-up after a hang.',
      advice: [
        ...LAUNCH_HOSTNAME,
        ...LAUNCH_TREE,
        {
          text: 'Check that ssh works from one compute node to another without a password or a question, not only from the first node.',
        },
      ],
      examples: [
        '[proxy:0:12@cn013] HYDT_bscu_wait_for_completion (./tools/bootstrap/utils/bscu_wait.c:101): one of the processes terminated badly; aborting',
      ],
      counterExamples: [
        '[mpiexec@cn001] HYDT_bscu_wait_for_completion (./tools/bootstrap/utils/bscu_wait.c:101): one of the processes terminated badly; aborting',
      ],
    },
    {
      id: 'hydra.proxy-ended',
      role: 'origin',
      cause: 'launch.remote',
      match: ['connection to proxy terminated unexpectedly'],
      tier: 'weak',
      priority: -3,
      fatal: true,
      blame: 'nobody',
      confidence: 'possible',
      title: 'A proxy ended before mpiexec expected it to',
      explanation:
        "mpiexec lost one of the helpers that start ranks on the nodes. The line names only mpiexec's own host.",
      unproved: 'Which node failed, or why.',
      advice: [...LAUNCH_HOSTNAME, ...LAUNCH_TREE],
      examples: ['[mpiexec@cn001] connection to proxy terminated unexpectedly'],
    },
    {
      id: 'hydra.proxy-missing',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'execvp error on file (?<path>\\S{0,200}(?:hydra_pmi_proxy|hydra_bstrap_proxy|pmi_proxy))',
        '(?<path>hydra_pmi_proxy|hydra_bstrap_proxy|\\bpmi_proxy): (?:No such file or directory|[Cc]ommand not found|not found|Permission denied|cannot execute)',
      ],
      tier: 'root-cause',
      priority: 2,
      fatal: true,
      confidence: 'certain',
      title: "Hydra's proxy program cannot be run on a node",
      explanation:
        'mpiexec starts {path|basename} on every node, under the path that it has on the first. On some node it is missing or not executable.',
      advice: [
        {
          text: 'Install this MPI under the same path on every node, or on a shared file system. Check from inside a job.',
          command: 'ssh {host} ls -l {path}',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        'bash: /opt/mpich/bin/hydra_pmi_proxy: No such file or directory',
        '[mpiexec@cn001] HYDU_create_process (ui.c:81): execvp error on file /opt/bin/hydra_pmi_proxy (Permission denied)',
      ],
    },
    {
      id: 'hydra.remote-shell-missing',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'execvp error on file (?<path>(?:\\S{0,200}/)?(?:ssh|rsh|srun|blaunch|qrsh|pbs_tmrsh|pbsdsh|poe)) \\(',
        '(?:unable to find a valid launcher|no appropriate launcher found)',
      ],
      tier: 'root-cause',
      priority: 2,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'mpiexec cannot run the command that starts processes on other nodes[[, {path}]]',
      explanation:
        "Hydra reaches other nodes through ssh or a scheduler's tool, and the one that it chose is not installed here. This is common in containers.",
      advice: [
        ...defineRemedy(
          'fork-launcher',
          {
            text: 'For a run on one machine, start the ranks directly.',
            command: 'export I_MPI_HYDRA_BOOTSTRAP=fork',
            when: { mpi: 'intel-mpi' },
          },
          {
            text: 'For a run on one machine, start the ranks directly. In Intel MPI the variable is I_MPI_HYDRA_BOOTSTRAP.',
            command: 'export HYDRA_LAUNCHER=fork',
          },
        ),
        ...CHOOSE_BOOTSTRAP,
      ],
      replacesCauseAdvice: true,
      examples: [
        '[mpiexec@box] HYDU_create_process (utils/launch/launch.c:75): execvp error on file /usr/bin/ssh (No such file or directory)',
        '[mpiexec@cn001] HYDT_bsci_init (ui.c:81): unable to find a valid launcher',
      ],
    },
    {
      id: 'hydra.option-as-program',
      role: 'origin',
      cause: 'launch.usage',
      match: [
        'execvp error on file (?<option>(?:[-\\u2010-\\u2015\\u2212]|â|\\?{1,3}n)\\S{0,40}|\\d{1,6}|np?) \\(',
      ],
      tier: 'root-cause',
      priority: 2,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'mpiexec took "{option}" for the program',
      explanation:
        'That word belongs to an option. A dash copied from a web page or a PDF is often a longer character than a hyphen, and an empty variable shifts the words along.',
      advice: [
        {
          text: 'Type the mpiexec line again by hand, with plain hyphens, and check that each variable in it has a value.',
        },
      ],
      examples: [
        '[proxy:0:0@cn001] HYDU_create_process (utils/launch/launch.c:75): execvp error on file –n (No such file or directory)',
      ],
      counterExamples: [
        '[proxy:0:0@cn001] HYDU_create_process (utils/launch/launch.c:75): execvp error on file ./solver (No such file or directory)',
      ],
    },
    {
      id: 'hydra.cannot-execute',
      role: 'origin',
      cause: 'env.executable',
      match: ['execvp error on file (?<path>\\S{1,250})(?: \\((?<reason>[A-Za-z ]{1,40})\\))?'],
      unless: 'execvp error on file \\S+ \\((?:Too many open|Cannot allocate|Resource temporarily)',
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      title: 'The program {path} cannot be run[[ on {hosts}]][[: {reason}]]',
      explanation:
        'Hydra could not start the program. A name without a slash is looked up in PATH, not in the current directory, and the file must be executable and present on every node.',
      advice: [
        ...FIX_EXECUTABLE,
        {
          text: "Check the path and the permissions on the job's nodes.",
          command: 'mpiexec -ppn 1 ls -l {path}',
        },
      ],
      examples: [
        '[proxy:0:2@cn003] HYDU_create_process (utils/launch/launch.c:74): execvp error on file ./solver (No such file or directory)',
      ],
    },
    {
      id: 'hydra.working-directory',
      role: 'origin',
      cause: 'env.executable',
      match: ['unable to (?:change wdir|change working directory|chdir) to %{path}'],
      tier: 'root-cause',
      priority: -5,
      title: 'The working directory {path} cannot be entered[[ on {hosts}]]',
      explanation: "Each rank starts in mpiexec's directory, which must exist on every node.",
      advice: [{ text: 'Run from a shared file system, or name another directory with mpiexec -wdir.' }],
      examples: [
        '[proxy:0:1@cn002] launch_procs (pm/pmiserv/pmip_cb.c:668): unable to change wdir to /tmp/run7 (No such file or directory)',
      ],
    },
    {
      id: 'hydra.out-of-descriptors',
      role: 'origin',
      cause: 'limit.files',
      match: [
        '(?:pipe|dup2|accept|socketpair) error \\(Too many open files',
        'cannot open socket \\(Too many open files',
      ],
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      blame: 'host',
      title: 'The launcher ran out of file descriptors[[ on {hosts}]]',
      explanation:
        'Hydra holds several pipes and sockets for each rank and each node, and reached the limit on open files.',
      advice: [RAISE_FILE_LIMIT],
      examples: [
        '[proxy:0@cn001] HYDU_create_process (lib/utils/launch.c:24): pipe error (Too many open files)',
        '[proxy:0:1@cn002] HYDU_sock_connect (pmip.c:64): cannot open socket (Too many open files)',
      ],
    },
    {
      id: 'hydra.fork-failed',
      role: 'origin',
      cause: 'limit.processes',
      match: ['(?:HYDU_create_process|HYD_spawn) ?\\([^()]{1,160}\\): fork (?:failed|error)'],
      tier: 'specific-fault',
      priority: -5,
      fatal: true,
      blame: 'host',
      title: 'The launcher could not create a process[[ on {hosts}]]',
      explanation:
        "The system refused another process, usually at the limit on a user's processes and threads.",

      examples: ['[proxy:0@cn001] HYDU_create_process (lib/utils/launch.c:80): fork failed'],
    },
    {
      id: 'hydra.cannot-call-back',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'unable to connect from "%{from:token}" to "%{server:token}"(?: \\((?<reason>[A-Za-z ]{1,40})\\))?',
        'unable to connect to (?:the main )?server(?: %{server:token} at port %{port:int})?(?: \\(check for firewalls)',
        'HYDU?_sock_connect ?\\([^()]{1,160}\\): connect error',
      ],
      tier: 'specific-fault',
      priority: 3,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'A proxy could not call back to mpiexec[[ on {server}]][[: {reason}]]',
      explanation:
        'The helper started on its node, but its TCP connection to the launcher failed. A firewall, or a host name that leads to the wrong address, is the usual reason.',
      advice: [
        {
          text: "Check that the launching host's name gives its real address on every node, not 127.0.0.1 or 127.0.1.1 from /etc/hosts.",
          command: 'getent hosts {server}',
        },
        { text: 'Pick a network that all nodes share with mpiexec -iface (Intel MPI: I_MPI_HYDRA_IFACE).' },
        {
          who: 'admin',
          text: 'Open the firewall between the nodes, or open a range of ports and name it in MPIEXEC_PORT_RANGE (Intel MPI: I_MPI_PORT_RANGE).',
        },
      ],
      examples: [
        '[proxy:0:1@cn002] HYDU_sock_connect (utils/sock/sock.c:145): unable to connect from "cn002" to "cn001" (No route to host)',
        '[proxy:0:1@cn002] main (pmip.c:64): unable to connect to server cn001 at port 40112 (check for firewalls!)',
        '[proxy:0:1@cn002] HYDU_sock_connect (pmip.c:64): connect error (Connection refused)',
      ],
    },
    {
      id: 'hydra.name-lookup',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'unable to get host address(?: for %{peer})?',
        'getaddrinfo returned error %{int}',
        'unable to get local host ?name',
      ],
      tier: 'specific-fault',
      priority: 7,
      fatal: true,
      confidence: 'certain',
      blame: 'peer',
      title: 'The launcher cannot find the address of [[{peer}, ]]a host in the job',
      explanation:
        'A host name does not resolve. Hydra needs the name of each node, and of the launching host, to resolve everywhere.',
      advice: [
        {
          text: 'Check the spelling in the host list, then look the name up on each node. Add it to /etc/hosts if it is missing.',
          command: 'getent hosts {peer}',
        },
      ],
      examples: [
        '[proxy:0:1@cn002] HYDU_sock_connect (utils/sock/sock.c:141): unable to get host address for head01 (1)',
        '[mpiexec@cn001] HYD_sock_connect (ui.c:81): getaddrinfo returned error -2',
        '[mpiexec@cn001] main (ui.c:81): unable to get local hostname',
      ],
    },
    {
      id: 'hydra.proxy-not-started',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'Launch proxy failed',
        'tm_(?:init|spawn|obit|poll)\\(\\w{0,12}\\) failed with TM error',
        '(?:cannot find (?:[Ss]lurm|ll) proxy ID|proxy ID not available)',
      ],
      tier: 'crash',
      priority: 5,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'mpiexec could not start a proxy',
      explanation:
        "The command that starts Hydra's helper on another node failed. Its own message, if any, stands just above.",
      advice: [...CHOOSE_BOOTSTRAP, ...LAUNCH_HOSTNAME],
      examples: [
        '[mpiexec@cn001] HYDT_bscd_pbs_launch_procs (tools/bootstrap/external/pbs_launch.c:75): tm_spawn() failed with TM error 17000',
        '[mpiexec@cn001] ui_cmd_cb (ui.c:81): Launch proxy failed.',
        '[proxy:0:1@cn002] HYD_pmcd_pmip_get_params (pmip.c:64): proxy ID not available',
      ],
    },
    {
      id: 'hydra.cannot-listen',
      role: 'origin',
      cause: 'launch.remote',
      match: [
        'HYDU?_sock_(?:listen\\w{0,10}|create_and_listen_portstr) ?\\([^()]{1,160}\\): (?:failed to bind|no port to bind|bind error|listen error|cannot open socket)',
      ],
      tier: 'specific-fault',
      priority: -5,
      fatal: true,
      blame: 'nobody',
      title: 'mpiexec could not open a port for its proxies',
      explanation:
        'The launcher needs a TCP port to which its helpers call back, and found none that it may use.',
      advice: [
        {
          text: 'Widen or unset MPIEXEC_PORT_RANGE (Intel MPI: I_MPI_PORT_RANGE). A sandbox must allow listening sockets.',
        },
      ],
      examples: ['[mpiexec@cn001] HYDU_sock_listen (utils/sock/sock.c:67): failed to bind to any port'],
    },
  ],
} satisfies RulePack;
