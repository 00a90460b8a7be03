/** Faults in the launcher itself, and messages that it cannot read. */
import { MATCH_PMI } from '../../advice/launch.ts';
import { TRY_OTHER_RELEASE } from '../../advice/mpich.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'Hydra',
  emitter: 'launcher',
  implies: { launcher: 'hydra' },
  rules: [
    {
      id: 'hydra.version-mismatch',
      role: 'origin',
      cause: 'env.library',
      match: ['UI version string does not match proxy version'],
      tier: 'root-cause',
      priority: -2,
      fatal: true,
      confidence: 'certain',
      title: 'mpiexec and its proxy come from different MPI releases',
      explanation: 'The nodes have different installations under the same path.',
      advice: [
        {
          text: 'Compare the version on each node, and install the same one everywhere.',
          command: 'mpiexec --version',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[proxy:0:1@cn002] procinfo (pm/pmiserv/pmip_cb.c:831): UI version string does not match proxy version',
      ],
    },
    {
      id: 'hydra.bad-pmi-command',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        '(?:unknown|Unrecognized) PMI (?:\\d )?command: (?<command>\\S{0,60})',
        "(?:PMI version mismatch; \\d|PMI-v2 doesn't support|unable to parse PMI command|unable to convert args to tokens)",
        'args_to_tokens ?\\([^()]{1,160}\\): assert',
        'unable to find (?:token: \\w+|(?:key|value|pmiid|pmirank) token)',
        "kvsname \\(\\S+\\) does not match this group's kvs space",
      ],
      // Old launchers do not know the command with which MPI_Abort announces itself.
      unless: 'PMI command: abort',
      tier: 'specific-fault',
      blame: 'host',
      title: 'Hydra received a start-up message that it does not understand',
      explanation:
        'Ranks talk to the launcher in a protocol called PMI. Either the MPI library speaks another version of it, or the program wrote into the PMI socket by mistake.',
      advice: [
        ...MATCH_PMI,
        {
          text: 'Check that the program never writes to, closes or reuses a file descriptor that it did not open.',
        },
      ],
      examples: [
        '[proxy:0:1@cn002] proxy_process_pmi_cb (../../src/pm/i_hydra/proxy/proxy_pmi.c:174): unknown PMI command: hello',
        '[proxy:0:1@cn002] pmi_cb (pmip.c:64): unable to parse PMI command',
        '[proxy:0:1@cn002] HYD_pmcd_pmi_args_to_tokens (pmip.c:64): assert (count) failed',
        '[proxy:0:1@cn002] fn_get (pmip.c:64): unable to find token: key',
        "[mpiexec@cn001] fn_put (ui.c:81): kvsname (kvs_7_0) does not match this group's kvs space (kvs_9_0)",
      ],
    },
    {
      id: 'hydra.internal-error',
      role: 'origin',
      cause: 'runtime.bug',
      match: [
        '(?:hydra_pmi_proxy|hydra_bstrap_proxy|mpiexec\\.hydra|\\bmpiexec): \\S+:\\d+: \\S+ Assertion',
        '\\.[ch]:\\d+\\): assert \\(.{1,120}\\) failed',
        '(?:could not find fd to deregister|registering (?:duplicate|bad) fd|waitpid returned incorrect pid)',
        '(?:Segmentation fault|Floating point exception|Aborted) ?(?:\\(core dumped\\) )?mpiexec\\.hydra',
        'glibc detected \\W{0,8}\\S*(?:mpiexec|mpirun|pmi_proxy)',
        "(?:Error in|overflow detected\\W{1,6}) ?.?\\S*(?:mpiexec(?:\\.hydra)?|(?:pmi|bstrap)_proxy)(?:': | terminated)",
      ],
      unless: 'assert \\((?:!\\*?closed|s)\\)|args_to_tokens|exitcodes != NULL|pollfds|revents',
      tier: 'program-error',
      priority: -1,
      blame: 'nobody',
      title: 'Hydra itself failed an internal check',
      explanation: 'The fault is in the launcher, not in your program.',
      advice: [
        TRY_OTHER_RELEASE,
        {
          text: "If Intel MPI's launcher crashes at once, try its other way of reading the node's layout.",
          command: 'export I_MPI_HYDRA_TOPOLIB=ipl',
          when: { mpi: ['intel-mpi', '?'] },
        },
      ],
      examples: [
        "hydra_pmi_proxy: src/pmi_wire.c:420: PMIU_cmd_add_str: Assertion `pmicmd->num_tokens < 1000' failed.",
        '[mpiexec@cn001] HYDU_create_proxy_list (ui.c:81): assert (node_list != NULL) failed',
        '[proxy:0:1@cn002] HYDT_dmx_deregister_fd (pmip.c:64): could not find fd to deregister: 7',
        '/opt/bin/mpirun: line 103: 7120 Segmentation fault mpiexec.hydra "$@" 0<&0',
        '*** glibc detected *** mpiexec: double free or corruption (!prev): 0x01c4e2a0 ***',
        '*** buffer overflow detected ***: /opt/mpi/bin/hydra_pmi_proxy terminated',
      ],
      counterExamples: ['[mpiexec@cn001] control_cb (pm/pmiserv/pmiserv_cb.c:208): assert (!closed) failed'],
    },
    {
      id: 'hydra.poll-failed',
      role: 'knock-on',
      match: ['assert \\(.{0,40}(?:pollfds\\[i\\]\\.revents|exitcodes != NULL)'],
      title: 'Hydra polled a connection that had already closed',
      explanation: 'This check fails when proxies vanish while the job is being ended.',
      examples: [
        '[mpiexec@cn001] main (../../src/pm/i_hydra/mpiexec/mpiexec.c:2045): assert (pg->intel.exitcodes != NULL) failed',
      ],
    },
  ],
} satisfies RulePack;
