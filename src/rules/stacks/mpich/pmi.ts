/** The ranks' side of the start-up protocol. */
import { MATCH_PMI } from '../../advice/launch.ts';
import type { RulePack } from '../../rule.ts';

export default {
  stack: 'PMI client',
  emitter: 'library',
  rules: [
    {
      id: 'pmi.no-channel',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        'write_line error; fd=\\d+ buf=:.{1,200} : system msg for write_line failure ?: Bad file descriptor',
        '(?:write_line|PMIU_write) error; fd=-?\\d+ buf=:cmd=init\\b',
        'Unable to write to PMI_fd',
        '(?:PMI_PORT initialization failed|unable to decode hostport from|Unable to decide hostport from|Unable to connect process manager|Error reading initack on|Failed to establish singleton init connection)',
      ],
      tier: 'specific-fault',
      priority: 1,
      fatal: true,
      title: '{who} could not reach the launcher at start-up',
      explanation:
        'Each rank inherits a connection to the launcher, named in PMI_FD or PMI_PORT, and found it closed. A container or wrapper script closed it, or a rank started a second MPI program, which inherited the variables.',
      advice: [
        ...MATCH_PMI.map((step) => ({ ...step, when: { ...step.when, launcher: 'srun' } })),
        {
          text: 'Start the program straight from mpiexec. If a wrapper is needed, make it keep open file descriptors, or use mpiexec -pmi-port.',
        },
        {
          text: 'If a rank runs another MPI program, clear PMI_FD, PMI_RANK and PMI_SIZE for that child, or use MPI_Comm_spawn.',
        },
      ],
      replacesCauseAdvice: true,
      examples: [
        '[cli_1]: write_line error; fd=9 buf=:cmd=barrier_in\n:\nsystem msg for write_line failure : Bad file descriptor',
        '[cli_0]: write_line error; fd=9 buf=:cmd=init pmi_version=1 pmi_subversion=1',
        '[cli_0]: Unable to write to PMI_fd',
        '[cli_0]: PMI_PORT initialization failed',
      ],
      counterExamples: ['[cli_2]: write_line error; fd=6 buf=:cmd=get kvsname=kvs_41_0 key=r2h0'],
    },
    {
      id: 'pmi.mismatch',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        '(?:PMI2?_Init|PMI[Xx]_Init|PMI_Get_id|PMI_Get_appnum|PMI2_Job_GetId|PMI2_Info_GetJobAttr|PMI_Get_(?:rank|size|universe_size|clique_\\w+)|PMI_KVS_Get_(?:my_name|\\w+_length_max)) returned -?\\d',
        '(?:PMI2 version mismatch|PMI2 init with process manager failed|PMI2 failed to (?:send|receive) init|PMI2 received malformed|Process manager needs a different PMI version|pmi_version mismatch)',
        '(?:Could not auto detect PMI version|Auto-detection of PMI version failed|PMI[Xx]_Init failed|Error: Unknown PMI version|Runtime environment uses unsupported PMI version|This singleton init program attempted to access)',
      ],
      tier: 'specific-fault',
      priority: -7,
      fatal: true,
      blame: 'nobody',
      title: 'MPI and the launcher do not speak the same start-up protocol',
      explanation:
        'Ranks learn who they are from the launcher through PMI, which comes in several versions. The first exchange failed, so the launcher probably does not suit this MPI build.',
      advice: [...MATCH_PMI],
      examples: [
        'MPIR_pmi_init(168)....: PMI2_Job_GetId returned 14',
        'MPIR_pmi_init(212)...: PMI2 version mismatch',
        'MPIR_pmi_init(212)...: PMIX_Init failed',
      ],
    },
    {
      id: 'pmi.exchange-failed',
      role: 'origin',
      cause: 'launch.pmi',
      match: [
        '(?:PMI_(?:Barrier|KVS_(?:Get|Put|Commit))|PMI2_KVS_(?:Get|Put|Fence)|PMIx_(?:Fence|Get|Put|Commit|Resolve_\\w+)) (?:returned -?\\d|failed)',
        'Missing (?:hostname|port|ifname) or invalid host/port description in business card',
        'PMI2 (?:KVS_(?:Fence|Get|Put)|GetJobAttr|GetNodeAttr|PutNodeAttr) failed',
        '(?:PMI2 Key not found in KVS_Get|PMI2 (?:key|value|command) is too long|unable to populate node ids from PMI_process_mapping)',
      ],
      tier: 'wrapper',
      priority: 5,
      fatal: true,
      blame: 'nobody',
      title: 'Ranks could not exchange their addresses at start-up',
      explanation:
        'During MPI_Init, ranks swap network addresses through the launcher. That fails when the two do not match, or when another rank has already died.',
      unproved: 'That all other ranks were alive.',
      advice: [...MATCH_PMI],
      examples: [
        'MPIR_pmi_barrier(327)....: PMI_Barrier returned -1',
        'MPIDU_bc_table_create(212)...: Missing hostname or invalid host/port description in business card',
        'MPIR_pmi_barrier(212)...: PMI2 KVS_Fence failed',
        'MPIR_pmi_kvs_get(212)...: PMI2 Key not found in KVS_Get',
      ],
    },
    {
      id: 'pmi.broken-exchange',
      role: 'knock-on',
      cause: 'launch.pmi',
      // Ranks write these in pieces to one stream, so fragments must do.
      match: [
        '(?:write_line|PMIU_write) (?:error|failed|failure)',
        '(?:system msg for write|\\bwrite_lin|r; fd=\\d+ buf=)',
        '(?:got unexpe(?:cted (?:respo|command \\S+ in|input cmd)|\\b|$)|cted response to (?:get|put|spawn))',
        '(?:PMIU_parse_keyvals|unexpected key delimiter at character|parse_kevals failed)',
        '[Ee]xpecting cmd=',
        '(?:^readline failed|Error on readline:|Error in PMIU_read_cmd|PMI_Finalize (?:failed|returned))',
      ],
      unless: 'cmd=init\\b',
      title: "A rank's exchange with the launcher broke off",
      explanation:
        'Ranks print this when the launcher stops answering, normally because it is already ending the job. Many write at once, so the lines are often torn.',
      advice: [{ text: "Look for the launcher's own error earlier in the log." }, ...MATCH_PMI],
      examples: [
        '[cli_7]: expecting cmd=barrier_out, got 0',
        'cted response to get :cmd=get kvsname=77.head-spawn-0 key=r2h0',
        '[cli_7]: got unexpe',
        'r; fd=6 buf=:cmd=get kvsname=77.head-spawn-0 key=r2h0',
        '[cli_2]: write_line error; fd=6 buf=:cmd=barrier_in',
        '[cli_2]: PMIU_parse_keyvals: unexpected key delimiter at character 48',
        '[cli_2]: readline failed',
      ],
    },
  ],
} satisfies RulePack;
