import { expect, test } from 'vitest';
import { diagnoseText } from '../../tools/local-engine.ts';

const STEPS = Array.from({ length: 30 }, (_, step) => `step ${step} of the solver\n`).join('');
const CLOSING_LINE = 'Job ended at Fri May  1 10:00:00 2026\n';
const diagnoseVerdict = async (input) => (await diagnoseText(input)).verdict;

test.each([
  ['solver exited with code 139', { cause: 'app.crash', confidence: 'likely' }],
  ['Return code: 1', { outcome: 'failed', cause: 'unknown' }],
  ['*** Model run did not complete successfully ***', { outcome: 'failed', cause: 'app.error' }],
  ['Return code: 0', { outcome: 'succeeded' }],
])('"%s" before the closing line of a script', async (report, expected) => {
  expect(await diagnoseVerdict(`${STEPS}${report}\n${CLOSING_LINE}`)).toMatchObject(expected);
});

test('the status that a script prints yields to the report of the death', async () => {
  const kill = 'job.sh: line 4: 25776 Killed                  mpiexec -n 36 ./solver\n';
  expect((await diagnoseVerdict(`${STEPS}${kill}exit status 137\n`)).evidence[0].line).toBe(31);
});

test.each([
  ['Usage: ./heat <nx> <ny>', 'app.error'],
  ['The number of processes must be a square.', 'app.error'],
  ['Failed cells: 0', 'none'],
  ["OSError: [Errno 16] Device or resource busy: '.nfs000000012'", 'none'],
  [`  --oom   abort when out of memory\n${STEPS}`, 'none'],
])('a log that ends in "%s"', async (ending, cause) => {
  expect((await diagnoseVerdict(`Reading input\n${ending}\n`)).cause).toBe(cause);
});

test.each([
  ['Error on proc 6: cannot read restart.6', { ranks: [6] }],
  ['ERROR (myid=8): bad index', { ranks: [8] }],
  ['Error in process 48211: bad index', { ranks: [] }],
  ['ERROR: /local is not mounted on node c4-17', { hosts: ['c4-17'] }],
])('the culprit of "%s"', async (message, expected) => {
  expect(await diagnoseVerdict(`${STEPS}${message}\n`)).toMatchObject(expected);
});

test("a record whose id differs from the number in the output's name does not decide", async () => {
  const record =
    'Job <55041>, User <ada>, Status <EXIT>\nFri May  1 01:00:00: Completed <exit>; TERM_MEMLIMIT: job killed after reaching LSF memory usage limit.\n';
  const output = `${STEPS}[cn2:51] Signal: Segmentation fault (11)\n`;
  expect((await diagnoseVerdict({ 'solver.55123.out': output, 'bhist.txt': record })).cause).toBe(
    'app.crash',
  );
});

test.each([
  ['ERROR: One or more process (first noticed rank 84) terminated with signal 11', { ranks: [84] }],
  [
    'Source file: pme.cpp (line 305)\nMPI rank: 13 (out of 32)\n\nFatal error:\nToo many LINCS warnings (1000)',
    { rule: 'gromacs.blow-up', ranks: [13] },
  ],
  [
    'Host key verification failed.\n[mpiexec@head] check_exit_codes (poll.c:117): unable to run bstrap_proxy on cn07 (pid 31, exit code 65280)',
    { rule: 'ssh.host-key', hosts: ['cn07'] },
  ],
])('the culprit beside the deciding message: %s', async (text, expected) => {
  expect(await diagnoseVerdict(`${text}\n`)).toMatchObject(expected);
});

test.each([
  [(index) => `${index}: ERROR: bad mesh\n`, '9 processes report the same error'],
  [() => 'ERROR: bad mesh\n', 'The same error is printed 9 times'],
])('repeated lines count as processes only if labels tell them apart %#', async (formatLine, title) => {
  const verdict = await diagnoseVerdict(Array.from({ length: 9 }, (_, index) => formatLine(index)).join(''));
  expect(verdict.remarks.map((remark) => remark.title)).toContain(title);
});

test.each([
  ['job.sh: 4: ./solver: not found', 'env.executable'],
  ['dyld[4410]: Library not loaded: @rpath/libmpi.40.dylib', 'env.library'],
  ['[8812.443120] solver[30114]: segfault at 10 ip 000055d0c2a1 sp 00007ffd41e0 error 4', 'app.crash'],
])('the start of "%s" is no wrapper', async (line, cause) => {
  expect((await diagnoseVerdict(`${line}\n`)).cause).toBe(cause);
});

test('a named counter before a bar is no wrapper', async () => {
  const lines = Array.from(
    { length: 200 },
    (_, index) => `[r${index % 4}@cn1] it=${1 + (index >> 2)}/400 | l2=0.5 | 40ms\n`,
  );
  const { progress } = await diagnoseText(lines.map((line) => `[2026-05-01 09:00:05]${line}`).join(''));
  expect(progress).toMatchObject({ step: 50, totalSteps: 400 });
});

test("a crash in a collective library is not certain to be the program's", async () => {
  const frames = ['__funlockfile()', 'hcoll_ml_close()', 'hcoll_finalize()', 'ompi_mpi_finalize()', 'main()'];
  const backtrace = frames.map((frame, depth) => ` ${depth} 0x00000000000168c0 ${frame}  ???:0\n`).join('');
  const report =
    '[cn1:65 :0:65] Caught signal 11 (Segmentation fault: address not mapped)\n==== backtrace (tid: 65) ====\n';
  expect((await diagnoseVerdict(report + backtrace)).rule).toMatch(/^crash\./);
});

test("a step's end in a renamed file is not that of an earlier job", async () => {
  const firstStep =
    '[cn2:5:0:5] ib_mlx5_log.c:171 Transport retry count exceeded on mlx5_0:1/IB\n' +
    'slurmstepd: error: *** STEP 31.0 ON cn1 CANCELLED AT 2026-05-04T11:00:00 DUE TO TIME LIMIT ***\n';
  const text = `${firstStep}${STEPS.repeat(4)}srun: error: cn1: task 0: Exited with exit code 1\n`;
  expect((await diagnoseVerdict({ 'slurm-48.out': text })).cause).toBe((await diagnoseVerdict(text)).cause);
});
