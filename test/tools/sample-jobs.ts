/** Synthetic logs in the formats common on mailing lists, each with its expected verdict. */

const repeatLines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('');
const SEPARATOR = '-'.repeat(74);

export const makeProgressLines = (steps, from = 0) =>
  repeatLines(
    steps,
    (step) =>
      `${step % 16}: step ${from + step} residual ${(1 / (step + 2)).toExponential(4)} of the pressure solve\n`,
  );

const makeProxyTrace = (index) => {
  const proxy = `[proxy:0:${index}@r1n${String(index).padStart(2, '0')}]`;
  return `${proxy} HYDT_bscu_wait_for_completion (./tools/bootstrap/utils/bscu_wait.c:99): one of the processes terminated badly; aborting
${proxy} HYDT_bsci_wait_for_completion (./tools/bootstrap/src/bsci_wait.c:20): bootstrap device returned error waiting for completion
${proxy} HYD_pmci_wait_for_childs_completion (./pm/pmiserv/pmip_utils.c:940): bootstrap server returned error waiting for completion
${proxy} main (./pm/pmiserv/pmip.c:370): error waiting for event children completion
`;
};

export const SAMPLE_JOBS = {
  proxyCascade: {
    cause: 'launch.remote',
    ranks: [],
    hosts: [],
    text: `Subject: Error on 2000 nodes\n${repeatLines(9, makeProxyTrace)}[mpiexec@r0n00] connection to proxy terminated unexpectedly
Statistics  cpupercent=0,cput=00:00:07,mem=90000kb,ncpus=8000,vmem=2000000kb,walltime=02:30:00\n`,
  },
  hydraKill: {
    cause: 'memory.host',
    ranks: [],
    hosts: ['big07'],
    text: `Grid of 900^3 points\n${'='.repeat(83)}
=   BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES
=   PID 7001 RUNNING AT big07
=   EXIT CODE: 9
=   CLEANING UP REMAINING PROCESSES
${'='.repeat(83)}
APPLICATION TERMINATED WITH THE EXIT STRING: Killed (signal 9)\n`,
  },
  tornPmi: {
    cause: 'launch.remote',
    ranks: [58],
    hosts: ['t0415'],
    text: `[cli_7]: [cli_30]: PMIU_parse_keyvals: unexpected key delimiter at character 1 in 0
[cli_30]: got unexpe[cli_12]: expecting cmd=barrier_out, got 0
_7]: got unexpected response to get :cmd=get kvsname=5.head-spawn-0 key=r1h0
mpiexec: Warning: poll_or_block_event: evt 60 remote system error.
mpiexec: process_start_event: evt 60 task 58 on t0415.
mpiexec: process_start_event: task 58 on t0415 too fast, no obit.
mpiexec: kill_tasks: killing all tasks.\n`,
  },
  mixedVersions: {
    cause: 'env.library',
    ranks: [],
    hosts: ['k11', 'k12'],
    text: `[k11:3001] [[900,0],11] ORTE_ERROR_LOG: Data unpack had inadequate space in file base/odls_base_default_fns.c at line 330
[k12:3002] [[900,0],12] ORTE_ERROR_LOG: Data unpack had inadequate space in file base/odls_base_default_fns.c at line 330
${SEPARATOR}\nmpirun noticed that the job aborted, but has no info as to the process\nthat caused that situation.\n${SEPARATOR}
[k01:2999] *** Process received signal ***
[k01:2999] Signal: Segmentation fault (11)
[k01:2999] *** End of error message ***
./run.sh: line 4:  2999 Segmentation fault      (core dumped) mpirun -np 512 ./hello\n`,
  },
  segfault: {
    cause: 'app.crash',
    ranks: [5],
    hosts: ['cn2'],
    text: `[cn1][[41,1],2][btl_tcp_frag.c:230:mca_btl_tcp_frag_recv] mca_btl_tcp_frag_recv: readv failed: Connection reset by peer (104)
[cn2:881] *** Process received signal ***
[cn2:881] Signal: Segmentation fault (11)
[cn2:881] [ 0] /lib64/libc.so.6(+0x3e6f0)[0x7f00003e6f0]
[cn2:881] [ 1] ./flow(halo_swap+0x4c)[0x401b2c]
[cn2:881] [ 2] ./flow(main+0x90)[0x401d00]
[cn2:881] *** End of error message ***
${SEPARATOR}\nmpirun noticed that process rank 5 with PID 881 on node cn2 exited on signal 11 (Segmentation fault).\n${SEPARATOR}\n`,
  },
  timeLimit: {
    cause: 'limit.time',
    ranks: [],
    hosts: [],
    text: `${makeProgressLines(4)}slurmstepd: error: *** JOB 31 ON cn1 CANCELLED AT 2026-05-04T11:00:00 DUE TO TIME LIMIT ***
srun: Job step aborted: Waiting up to 32 seconds for job step to finish.\n`,
  },
};

/** Two ranks' completion errors, interleaved piece by piece, then quoted and flattened. */
export const MAILED_RETRY_ERRORS = `Any idea? > > It fails on 64 ranks. > > > > [0,1,9][btl_mvapi_component.c:800:mca_btl_mvapi_component_progress] > > from a14 to: a20 [0,1,2][btl_mvapi_component.c:800: > > mca_btl_mvapi_component_progress] from a11 error polling HP > > CQ with status VAPI_RETRY_EXC_ERR status number 12 for Frag : > > 0x2a01 to: a23 error polling HP CQ with status > > VAPI_RETRY_EXC_ERR status number 12 for Frag : 0x2a02 > > ${SEPARATOR} > > btl_mvapi_ib_timeout - The local ack timeout parameter (defaulted to 10).\n`;
