import { expect, test } from 'vitest';
import { diagnoseText } from '../../tools/local-engine.ts';

const OUTPUT = 'Tue Mar  3 14:02:00 CET 2026\n[cn017:4242] solver: step 1\n';
const formatKill = (pid, name) =>
  `Out of memory: Killed process ${pid} (${name}) total-vm:912kB, anon-rss:612kB`;
const formatCgroupKill = (jobId) =>
  `[88.000001] a.out invoked oom-killer: gfp_mask=0xcc0\n[88.000002] oom-kill:constraint=CONSTRAINT_MEMCG,oom_memcg=/slurm/uid_1/job_${jobId},task=a.out,pid=77,uid=1\n[88.000003] ${formatKill(77, 'a.out')}`;
const PANIC = 'kernel: Kernel panic - not syncing: Fatal exception';

test.each([
  ['the pid', `[88.000001] ${formatKill(4242, 'a.out')}`, 'joined', 'memory.host'],
  ['the cgroup', formatCgroupKill(4711), 'joined', 'memory.host'],
  [
    'the name and the time',
    `[Tue Mar  3 14:02:11 2026] ${formatKill(77, 'solver')}`,
    'joined',
    'memory.host',
  ],
  [
    'a sibling pid and the time',
    `[Tue Mar  3 14:02:11 2026] ${formatKill(4250, 'a.out')}`,
    'joined',
    'memory.host',
  ],
  ['the host and the time', `Mar  3 14:02:11 cn017 ${PANIC}`, 'joined', 'node.failure'],
  ['the name alone', `[88.000001] ${formatKill(77, 'solver')}`, 'unchecked', 'none'],
  ['the pid at another time', `[Mon Feb  9 03:11:02 2026] ${formatKill(4242, 'a.out')}`, 'unchecked', 'none'],
  ['the time on a silent host', `Mar  3 14:02:11 cn099 ${PANIC}`, 'unchecked', 'none'],
  ['another cgroup', formatCgroupKill(4690), 'other-job', 'none'],
  ['another time', `Feb  9 03:11:02 cn017 ${PANIC}`, 'other-time', 'none'],
  ['another host', `Mar  3 18:00:00 cn099 ${PANIC}`, 'other-host', 'none'],
  ['another process', `[88.000001] ${formatKill(77, 'matlab')}`, 'other-process', 'none'],
])('a kernel event with %s', async (_, event, result, cause) => {
  const { verdict, files } = await diagnoseText({ 'slurm-4711.out': OUTPUT, 'node.txt': `${event}\n` });
  expect(files[0]).toMatchObject({ kind: 'kernel-log', joins: { [result]: 1 } });
  expect(verdict.cause).toBe(cause);
});

test('a kernel log given alone, or pasted into output that does not contradict it, is diagnosed', async () => {
  const event = `[88.000001] ${formatKill(77, 'a.out')}\n`;
  expect((await diagnoseText({ 'dmesg.txt': event })).verdict.cause).toBe('memory.host');
  expect((await diagnoseText(`step 1\nstep 2\n${event}`)).verdict.cause).toBe('memory.host');
});

test('an old kernel event that the script prints is not the cause', async () => {
  const event = `[Mon Feb  9 03:11:02 2026] ${formatKill(77, 'matlab')}\n`;
  expect((await diagnoseText(OUTPUT + event)).verdict.cause).toBe('none');
});

test('other errors in a kernel log are not the job’s', async () => {
  const files = {
    'job.log': OUTPUT,
    'dmesg.txt': '[1.000001] ACPI Error: Method execution failed, aborting\n',
  };
  expect((await diagnoseText(files)).verdict.cause).toBe('none');
});

test('an unchecked event is an alternative that blames no host of the job', async () => {
  const { alternatives } = await diagnoseText({
    'job.log': 'srun: error: cn002: task 1: Segmentation fault\n',
    'dmesg.txt': `[88.000001] ${formatKill(77, 'matlab')}\n`,
  });
  expect(alternatives).toMatchObject([{ cause: 'memory.host', ranks: [], hosts: [] }]);
});
