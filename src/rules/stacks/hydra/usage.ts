/** Command lines and host files that mpiexec refuses. */
import { defineRemedy } from '../../advice/remedy.ts';
import type { RulePack } from '../../rule.ts';

const FRAME = '\\.c:\\d+\\): ';

export default {
  stack: 'Hydra',
  emitter: 'launcher',
  implies: { launcher: 'hydra' },
  rules: [
    {
      id: 'hydra.unknown-option',
      role: 'origin',
      cause: 'launch.usage',
      match: [`${FRAME}unrecognized argument %{option:token}`],
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'mpiexec does not know the option {option}',
      explanation:
        "This mpiexec is Hydra, from MPICH or Intel MPI. Open MPI's options, such as --oversubscribe, --allow-run-as-root, --mca and -x, mean nothing to it.",
      advice: [
        {
          text: "Drop the option or use Hydra's: -ppn for ranks per node, -f for a host file, -genv NAME VALUE for a variable.",
          command: 'mpiexec --help',
        },
        { text: 'Check that this is the mpiexec you meant.', command: 'which mpiexec; mpiexec --version' },
      ],
      examples: ['[mpiexec@cn001] match_arg (utils/args/args.c:163): unrecognized argument oversubscribe'],
    },
    {
      id: 'hydra.bad-command-line',
      role: 'origin',
      cause: 'launch.usage',
      match: [
        `${FRAME}(?<message>duplicate (?:setting: \\S+|host file.{0,30}setting|environment setting|local binding setting))`,
        `${FRAME}(?<message>no executable (?:specified|provided|given))`,
        '(?<message>(?:Missing executable|No executable provided))\\. Try -h',
        `${FRAME}(?<message>(?:unrecognized (?:launcher|RMK|binding|mapping|membind|pattern specifier|sort order|directive)|bad launcher type|Invalid rmk).{0,60})`,
        `${FRAME}(?<message>error parsing (?:port range|config file)|unable to open config file|invalid (?:universe size|tree width|number of GPUs)|high port < low port|match handler returned error)`,
        '(?<message>Env value and executable are not specified|Too many extra bootstrap arguments|Exec arg not convertible to integer)',
      ],
      tier: 'root-cause',
      priority: -5,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'mpiexec refused its command line: {message}',
      explanation:
        'An option is missing its value, is given twice or has a value that Hydra does not accept. Nothing was started.',
      advice: [
        { text: 'Print the command as the script runs it, to spot empty variables.', command: 'set -x' },
        { text: 'Compare it with the options of this release.', command: 'mpiexec --help' },
      ],
      examples: [
        '[mpiexec@cn001] HYDU_set_int (utils/args/args.c:211): duplicate setting: ppn',
        '[mpiexec@cn001] set_default_values (ui.c:81): no executable provided',
        'No executable provided. Try -help for usages.',
        '[mpiexec@cn001] HYDT_bsci_init (ui.c:81): unrecognized launcher: mosh',
        '[mpiexec@cn001] config_fn (ui.c:81): unable to open config file',
        '[mpiexec@cn001] np_fn (ui.c:81): Exec arg not convertible to integer',
      ],
    },
    {
      id: 'hydra.host-file-missing',
      role: 'origin',
      cause: 'launch.usage',
      match: [
        'unable to open host file: ?(?<path>[^ ]{0,250})',
        '(?:failed to open PBS_NODEFILE|PBS_NODEFILE is not set|No (?:PBS|SGE|LL|COBALT) nodefile found|No LSF node list found|SLURM_(?:NNODES|NODELIST|TASKS_PER_NODE) variable not found)',
      ],
      tier: 'root-cause',
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'mpiexec cannot read its list of hosts[[, {path}]]',
      explanation: 'The host file does not exist where mpiexec runs.',
      advice: [
        ...defineRemedy(
          'host-file',
          {
            text: "In a container, bind the scheduler's spool directory, or unset PBS_NODEFILE for a run on one node.",
            command: 'ls -l {path}',
            when: { path: '~/spool/' },
          },
          {
            text: 'Create the host file or correct its path; a relative one starts from the directory where mpiexec runs. Under a scheduler, leave the option out, and mpiexec finds the nodes itself.',
            command: 'ls -l {path}',
          },
        ),
      ],
      examples: [
        '[mpiexec@cn001] HYDU_parse_hostfile (utils/args/args.c:319): unable to open host file: hosts.txt',
        '[mpiexec@cn001] HYDT_bscd_pbs_query_node_list (ui.c:81): No PBS nodefile found',
      ],
    },
    {
      id: 'hydra.host-file-syntax',
      role: 'origin',
      cause: 'launch.usage',
      match: [
        `${FRAME}token %{word:token} not supported at this time`,
        `${FRAME}(?:unable to process token|error parsing (?:hostfile|machinefile)|hostfile parsing error|too many (?:arguments in line|hosts listed))`,
      ],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'mpiexec cannot make sense of the host file',
      explanation:
        'Hydra wants one "host" or "host:count" on each line. Open MPI\'s "host slots=4" is not accepted.',
      advice: [
        {
          text: 'Rewrite each line as host:count, or leave the file out under a scheduler, where Hydra finds the nodes itself.',
        },
      ],
      examples: [
        '[mpiexec@cn001] HYDU_process_mfile_token (utils/args/args.c:295): token slots not supported at this time',
        '[mpiexec@cn001] mfile_fn (ui.c:81): error parsing hostfile',
      ],
    },
    {
      id: 'hydra.unknown-interface',
      role: 'origin',
      cause: 'network.setup',
      match: ['unable to find (?:IP for )?interface %{interface:token}'],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      blame: 'nobody',
      title: 'The network interface {interface} does not exist or has no address',
      explanation: 'mpiexec was told, by -iface or a variable, to use an interface that this node lacks.',
      advice: [
        {
          text: "List the node's interfaces, then correct or remove -iface, HYDRA_IFACE or I_MPI_HYDRA_IFACE.",
          command: 'ip -brief address',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[mpiexec@cn001] HYDU_sock_get_iface_ip (utils/sock/sock.c:451): unable to find interface ib0',
      ],
    },
    {
      id: 'hydra.does-not-fit',
      role: 'origin',
      cause: 'launch.resources',
      match: [
        `${FRAME}(?<message>user specified host not in the PBS allocated list|processes to be launched have to cover all nodes|ll does not support user-defined host lists)`,
        `${FRAME}(?<message>hwloc_set_(?:cpu|mem)bind failed|unable to bind process|.{0,60}larger than total system size|hardware object not found|error initializing pinning|error parsing processor list)`,
        '(?<message>Not enough pin domains specified for \\d+ MPI ranks|Empty pin domain list)',
      ],
      tier: 'specific-fault',
      priority: -3,
      blame: 'nobody',
      title: "The requested placement does not fit the job's nodes: {message}",
      explanation: 'mpiexec was asked for hosts or cores that the allocation does not contain.',
      advice: [
        {
          text: 'Run without -hosts, -bind-to, -map-by and any I_MPI_PIN_ variables, then add them back one by one.',
        },
      ],
      examples: [
        '[proxy:0:0@cn001] HYDT_topo_hwloc_bind (tools/topo/hwloc/topo_hwloc.c:612): hwloc_set_cpubind failed, rc = -1',
        '[mpiexec@cn001] find_pbs_node_id (ui.c:81): user specified host not in the PBS allocated list',
        '[proxy:0:1@cn002] i_set_pinning (pmip.c:64): Not enough pin domains specified for 8 MPI ranks',
      ],
    },
    {
      id: 'hydra.stdin-too-slow',
      role: 'origin',
      cause: 'launch.usage',
      match: ["process reading stdin too slowly; can't keep up"],
      tier: 'specific-fault',
      priority: 5,
      fatal: true,
      blame: 'nobody',
      title: 'The input is too large to pass through mpiexec',
      explanation:
        'Hydra forwards standard input to rank 0 through a small buffer, and gives up when that fills.',
      advice: [{ text: 'Have the program open its input file by name, instead of redirecting it with "<".' }],
      examples: [
        "[mpiexec@cn001] control_cb (pm/pmiserv/pmiserv_cb.c:326): process reading stdin too slowly; can't keep up",
      ],
    },
  ],
} satisfies RulePack;
