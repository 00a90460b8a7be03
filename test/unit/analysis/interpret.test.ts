import { describe, expect, test } from 'vitest';
import { decodeErrno } from '../../../src/parse/errno.ts';
import { formatNodeList } from '../../../src/parse/host-list.ts';
import { translateMessage } from '../../../src/parse/locales.ts';
import { diagnoseText, ruleRegistry } from '../../tools/local-engine.ts';
import { makeProgressLines } from '../../tools/sample-jobs.ts';

const getVerdict = async (input) => (await diagnoseText(input)).verdict;
const joinLines = (...lines) => `${lines.join('\n')}\n`;
const formatBox = (...lines) => joinLines('-'.repeat(74), ...lines, '-'.repeat(74));
const formatExit = (status) => `srun: error: cn17: task 3: Exited with exit code ${status}`;
const formatUcxError = (message) => `[1799402401.123456] [cn17:4245 :0]  rndv.c:364  UCX  ERROR ${message}`;

describe('fallbacks', () => {
  test.each([
    ['failed to allocate a fragment', 'memory.host'],
    ['failed to register buffer with a domain', 'limit.memlock'],
    ['hsa_amd_ipc_memory_create failed', 'gpu.setup'],
    ['socket() failed: errno 24', 'limit.files'],
    ['lane 2 has no key: Input/output error', 'network.setup'],
  ])('UCX ERROR %s is %s', async (message, cause) => {
    const verdict = await getVerdict(joinLines(formatUcxError(message), formatExit(1)));
    expect(verdict).toMatchObject({ cause, confidence: 'possible', evidence: { 0: { line: 1 } } });
    expect(verdict.title).toContain('UCX reported');
  });

  test('a job that finishes has survived them', async () => {
    const noise = joinLines(
      formatUcxError('lane 2 has no key'),
      'cn17:1:2 [0] proxy.cc:33 NCCL WARN Proxy call failed',
    );
    expect(
      (await getVerdict(`${noise}${makeProgressLines(5)}Simulation completed successfully\n`)).cause,
    ).toBe('none');
  });

  test("they yield to a specific rule, and to the program's later error", async () => {
    const noise = 'slurmstepd: error: Problems receiving the token';
    const killed = joinLines(noise, 'srun: error: cn17: task 3: Segmentation fault');
    expect((await getVerdict(killed)).cause).toBe('app.crash');
    expect((await getVerdict(joinLines(noise, 'ERROR: mesh has no cells', formatExit(1)))).cause).toBe(
      'app.error',
    );
    expect((await getVerdict(joinLines(noise, formatExit(1)))).cause).toBe('launch.remote');
  });

  test("NCCL's last error outranks the traceback around it", async () => {
    const log = joinLines(
      'Traceback (most recent call last):',
      '  File "train.py", line 8, in <module>',
      'ncclInternalError: Internal check failed.',
      'Last error:',
      'NET/IB : unable to allocate requests',
    );
    expect(await getVerdict(log)).toMatchObject({ cause: 'limit.mpi', evidence: { 0: { line: 5 } } });
  });

  test("an unknown help message is the launcher's, but a warning or a program's box is no failure", async () => {
    const getCause = async (text) => (await getVerdict(formatBox(text))).cause;
    expect(await getCause('The PBS_NODEFILE variable was not found - no nodes can be allocated')).toBe(
      'launch.resources',
    );
    expect(await getCause('PRRTE could not read the topology. The job will continue without it.')).toBe(
      'none',
    );
    expect(await getCause('The solver did not need a restart file for this case')).toBe('none');
  });

  test('a retired ALPS rule redirects to the topic that its message now gets', async () => {
    const verdict = await getVerdict('Apid 55120 killed. Received node event ec_node_failed for nid 412\n');
    expect(verdict.cause).toBe('node.failure');
    expect(ruleRegistry.find('alps.node-failed').rule.id).toBe(verdict.rule);
  });

  test('a numeric errno is decoded', async () => {
    expect(decodeErrno('err: Unknown error -12 (-12)')).toBe(
      'err: Unknown error -12 [Cannot allocate memory] (-12)',
    );
    expect(decodeErrno('errno 28: No space left on device')).toBe('errno 28: No space left on device');
    expect((await getVerdict(joinLines('write failed, errno = 122', formatExit(1)))).cause).toBe(
      'storage.full',
    );
  });
});

describe('crash ownership', () => {
  const formatCrash = (...frames) =>
    joinLines(
      '[cn17:42] *** Process received signal ***',
      '[cn17:42] Signal: Segmentation fault (11)',
      ...['libc.so.6(+0x3e6f0)', ...frames].map(
        (frame, depth) => `[cn17:42] [ ${depth}] /lib/${frame}[0x7f10]`,
      ),
      'mpirun noticed that process rank 3 with PID 42 on node cn17 exited on signal 11 (Segmentation fault).',
    );

  test.each([
    [
      ['libc.so.6(memcpy+0x1)', 'libmpi.so.40(PMPI_Send+0x1)', 'solver(main+0x1)'],
      'crash.in-communication',
      'app.crash',
    ],
    [['libfabric.so.1(fi_getinfo+0x1)', 'libmpi.so.12(PMPI_Init+0x1)'], 'crash.in-library', 'runtime.bug'],
    [['libcuda.so.1(+0x1)', 'libcuda.so.1(cuInit+0x1)'], 'crash.in-gpu-start-up', 'gpu.setup'],
    [['libcuda.so.1(+0x1)', 'solver(main+0x1)'], 'crash.in-gpu-call', 'app.crash'],
    [['libc.so.6(malloc+0x1)', 'libmpi.so.12(PMPI_Init+0x1)'], 'general.segv', 'app.crash'],
    [['solver(user_op+0x1)', 'libmpi.so.40(PMPI_Reduce+0x1)'], 'general.segv', 'app.crash'],
  ])('%s is %s', async (frames, rule, cause) => {
    expect(await getVerdict(formatCrash(...frames))).toMatchObject({ rule, cause, ranks: [3] });
  });

  test("frames of the launcher alone are no rank's", async () => {
    const log = joinLines(
      '[cn15:204:0:204] Caught signal 11 (Segmentation fault: address not mapped to object at address 0x1b8)',
      ' 0 0x0000000000011a20 hwloc_get_obj()  :0',
      ' 1 0x00000000000b7220 prte_plm_base_daemon_callback()  ???:0',
    );
    expect((await getVerdict(log)).rule).toBe('general.launcher-crashed');
  });
});

describe('records', () => {
  const formatStack = (reason) =>
    joinLines(
      'Abort(1615247) on node 3 (rank 3 in comm 0): Fatal error in PMPI_Bcast: Other MPI error, error stack:',
      'PMPI_Bcast(120): MPI_Bcast(buffer=0x55d0, count=1, MPI_INT, 0, MPI_COMM_WORLD) failed',
      `MPIR_Bcast(88).: ${reason}`,
      formatExit(255),
    );

  test('an error stack shows its innermost reason, with the rank of its first line', async () => {
    expect(await getVerdict(formatStack('The stream index exceeds the number of streams'))).toMatchObject({
      cause: 'app.mpi-usage',
      ranks: [3],
      evidence: { 0: { line: 3 } },
    });
  });

  test('a stack that the program handled is no failure', async () => {
    const stack = joinLines(
      'probe: Other MPI error, error stack:',
      'MPIR_Probe(88).: no window of that name',
    );
    expect(
      (await getVerdict(`${stack}${makeProgressLines(5)}Simulation completed successfully\n`)).cause,
    ).toBe('none');
  });

  test("a victim's errno and exit status blame nobody", async () => {
    const reason = 'OFI poll failed (ofi_events.c:1077:handle_cq_error:Input/output error - CANCELED)';
    expect(await getVerdict(formatStack(reason))).toMatchObject({ cause: 'unknown', ranks: [], hosts: [] });
  });

  test('an exception chain skips a lookup error that the program handled', async () => {
    const formatTraceback = (exception) => [
      'Traceback (most recent call last):',
      '  File "a.py", line 8, in <module>',
      exception,
    ];
    const log = joinLines(
      ...formatTraceback("KeyError: 'adamw2'"),
      'During handling of the above exception, another exception occurred:',
      ...formatTraceback('ValueError: unknown optimizer adamw2'),
    );
    expect((await getVerdict(log)).evidence[0].line).toBe(7);
  });
});

describe('exit statuses', () => {
  test('153 is a signal only possibly, and not where Intel Fortran announced it', async () => {
    expect(await getVerdict(joinLines(formatExit(153)))).toMatchObject({
      cause: 'storage.full',
      confidence: 'possible',
    });
    const log = joinLines(
      'forrtl: severe (153): allocatable array or pointer is not allocated',
      formatExit(153),
    );
    expect(await getVerdict(log)).toMatchObject({ cause: 'app.error', ranks: [3] });
  });

  test.each([
    ['[cn17] 0,0,768', { cause: 'app.error', ranks: [2], hosts: ['cn17'] }],
    ['[cn17] 0,9,139', { cause: 'app.crash', ranks: [2], hosts: ['cn17'] }],
    ['[cn17] 9,9 [cn18] 11,9', { cause: 'app.crash', ranks: [], hosts: ['cn18'] }],
    ['[cn17] 0,0', { cause: 'none' }],
  ])("Hydra's exit codes %s", async (list, expected) => {
    expect(await getVerdict(`[mpiexec@cn17] Exit codes: ${list}\n`)).toMatchObject(expected);
  });

  test('signal 10 is a bus error where macOS says so', async () => {
    const log =
      'mpirun noticed that process rank 1 with PID 0 on node mac exited on signal 10 (Bus error: 10).\n';
    expect((await getVerdict(log)).rule).toBe('general.bus');
  });
});

describe('the launch line', () => {
  const formatScript = (command) => joinLines('#!/bin/bash', '#SBATCH --ntasks=8', command);

  test('explains too few slots by the request', async () => {
    const log = formatBox(
      'There are not enough slots available in the system to satisfy the 16',
      'slots that were requested',
    );
    const verdict = await getVerdict({ 'job.sh': formatScript('mpirun -np 16 ./solver'), 'job.log': log });
    expect(verdict.title).toBe('The launch line starts 16 ranks, but the job requested 8');
  });

  test('explains a failed launch by mpirun inside srun, and proves no failure alone', async () => {
    const script = formatScript('srun mpirun ./solver');
    const log = "slurmstepd: error: mpi/pmi2: invalid PMI1 init command: `error'\n";
    expect((await getVerdict({ 'job.sh': script, 'job.log': log })).rule).toBe('launch.nested-launchers');
    expect((await getVerdict({ 'job.sh': script, 'job.log': makeProgressLines(5) })).cause).toBe('none');
  });
});

describe('locales', () => {
  test.each([
    ['job.sh: Zeile 12: 41234 Getötet ./solver', 'job.sh: line 12: 41234 Killed ./solver'],
    ['job.sh : ligne 3 : mpirun : commande introuvable', 'job.sh: line 3: mpirun: command not found'],
    [
      'job.sh, linha 3: 77 Falha de segmentação (imagem do núcleo gravada) ./a',
      'job.sh: line 3: 77 Segmentation fault (core dumped) ./a',
    ],
    [
      'job.sh: 第 3 行： 77 段错误 （核心已转储） ./a',
      'job.sh: line 3: 77 Segmentation fault (core dumped) ./a',
    ],
    ['write: Нет такого файла или каталога', 'write: No such file or directory'],
    ['Abandoned cells: 3', 'Abandoned cells: 3'],
  ])('%s', (message, expected) => expect(translateMessage(message)).toBe(expected));

  test('a translated message is found in the middle of a long log', async () => {
    const log = `${makeProgressLines(9000)}job.sh: строка 12: 41234 Убито ./solver\n${makeProgressLines(9000)}`;
    expect((await getVerdict(log)).cause).toBe('memory.host');
  });
});

describe('hosts', () => {
  test('a placeholder is no host', async () => {
    const verdict = await getVerdict(
      joinLines('mlx5: host_unknown: got completion with error:', 'Aborted (core dumped)'),
    );
    expect(verdict).toMatchObject({ cause: 'network.fabric', hosts: [] });
  });

  test('a node list has no address, domain or text after a bracket', () => {
    expect(formatNodeList(['10.0.0.18', 'cn017.lab', 'cn018', 'a1-ib', 'a2-ib'])).toBe(
      'cn[017-018],a1-ib,a2-ib',
    );
  });
});
