import { zipSync } from 'fflate';
import { checkAccessibility, SCREENS } from './support/accessibility.ts';
import { formatOutOfMemory, generateSteps, BATCH_LOGS } from './support/batch-logs.ts';
import { expect, test } from './support/fixtures.ts';

const SITE = {
  name: 'Example HPC',
  rules: [
    {
      id: 'example.health-check',
      role: 'origin',
      cause: 'node.failure',
      match: ['healthcheck: code 77'],
      weight: 90,
      fatal: true,
      title: 'The health check ended the job',
      explanation: 'It found a fault on the node.',
      advice: [{ text: 'Submit the job again.' }],
      examples: ['healthcheck: code 77'],
    },
  ],
};

async function openBatch(app, files = BATCH_LOGS) {
  await app.dropFiles(files);
  await expect(app.page.getByTestId('jobs')).toHaveAttribute('data-final', 'true');
  return app.page.getByTestId('job');
}

test('each job gets a row, and recurring hosts an exclude list', async ({ app, page }) => {
  const rows = await openBatch(app, { ...BATCH_LOGS, 'slurm-111.out': '' });
  await expect(rows).toHaveCount(10);
  await expect(rows.nth(2)).toHaveAttribute('data-cause', 'memory.host');
  await expect(rows.last()).toHaveAttribute('data-cause', 'none');
  await expect(page.getByTestId('cause-total').first()).toContainText('6');
  await expect(page.getByTestId('suspect-host')).toHaveText([/cn017.*102\s*104\s*107/s, /cn090/]);
  await expect(page.getByText("--exclude='cn[017,090]'")).toBeVisible();
  await expect(page.getByText('slurm-111.out')).toBeVisible();
});

test('the table sorts and filters, and exports what it shows', async ({ app, page }) => {
  const rows = await openBatch(app);
  await page.getByRole('button', { name: 'Job', exact: true }).dblclick();
  await expect(rows.first()).toContainText('slurm-110.out');
  await page.getByLabel('Filter the jobs').fill('cn042');
  await expect(rows).toHaveText([/slurm-105/, /slurm-103/]);
  await page.getByRole('button', { name: 'Show all' }).click();
  await page.getByTestId('cause-total').first().click();
  await expect(rows).toHaveCount(6);
  await page.getByRole('button', { name: '3 jobs', exact: true }).click();
  await expect(rows).toHaveCount(3);
  const lines = (await app.download('Export CSV')).text.trim().split('\r\n');
  expect(lines.map((line) => line.split(',')[1])).toEqual(['"job_id"', '"107"', '"104"', '"102"']);
});

test('a row of an archive opens its report, and Back keeps the filter', async ({ app, page }) => {
  const members = Object.entries(BATCH_LOGS).map(([name, text]) => [name, Buffer.from(text)]);
  const rows = await openBatch(app, { 'week.zip': zipSync(Object.fromEntries(members)) });
  await page.getByLabel('Filter the jobs').fill('cn042');
  await rows.last().click();
  await expect(await app.waitForFinalVerdict()).toHaveAttribute('data-cause', 'memory.host');
  await expect(app.verdict).toContainText('StepId=105');
  await expect(page.getByRole('tab', { name: 'Messages' })).toBeVisible();
  await page.goBack();
  await expect(rows).toHaveCount(2);
  await expect(rows.last().getByRole('button', { name: 'slurm-105.out' })).toBeFocused();
});

test('dropping the same batch repeatedly creates one session', async ({ app, page }) => {
  for (let drop = 0; drop < 2; drop++) {
    await (await openBatch(app)).first().click();
    await app.waitForFinalVerdict();
    await page.getByRole('button', { name: 'All jobs' }).click();
    await expect(page.getByRole('button', { name: 'Notes' })).toBeVisible();
    await app.open();
    await expect(page.getByTestId('session')).toHaveText([/10 jobs, 9 failed, 2 suspect hosts/]);
  }
  await page.getByTestId('session').click();
  await expect(page.getByTestId('suspect-host')).toHaveCount(2);
  await page.getByTestId('job').nth(5).click();
  await expect(await app.waitForFinalVerdict()).toHaveAttribute('data-cause', 'limit.time');
});

test('a batch can be reopened as a single job', async ({ app, page }) => {
  await openBatch(app);
  await page.getByRole('button', { name: 'Treat as one job' }).click();
  await expect(await app.waitForFinalVerdict()).toContainText('10 files read');
});

test('files whose names hold no ids can be split into jobs', async ({ app, page }) => {
  await app.dropFiles({
    'first.txt': 'step 1\nsrun: error: cn01: task 0: Segmentation fault\n',
    'second.txt': 'step 1\nsrun: error: cn02: task 0: Out Of Memory\n',
  });
  await page.getByRole('button', { name: 'Treat as separate jobs' }).click();
  await expect(page.getByTestId('job')).toHaveText([/first.*crash/is, /second.*Out of memory/s]);
});

test('the files of one job give one verdict', async ({ app }) => {
  await app.dropFiles({
    'run.o77': generateSteps(5),
    'run.e77': formatOutOfMemory(77, 'cn042'),
    'rsl.error.0000': generateSteps(2),
    'rsl.error.0001': generateSteps(2),
    'dmesg.txt': '[12.5] eth0: link up\n',
    'sacct.txt': 'JobID State\n77 OUT_OF_MEMORY\n',
  });
  await expect(await app.waitForFinalVerdict()).toContainText('6 files read');
});

test('outcomes and first errors filter the table, and a group has one reply', async ({ app, page }) => {
  const rows = await openBatch(app, { 'slurm-99.out': generateSteps(3), ...BATCH_LOGS });
  await expect(rows.first()).toHaveAttribute('data-outcome', 'failed');
  await page.getByTestId('outcome-total').first().click();
  await expect(rows).toHaveCount(9);
  const group = page.getByTestId('first-error').filter({ hasText: /memory/i });
  await group.getByRole('button', { name: /^2 jobs/ }).click();
  await expect(rows).toHaveText([/slurm-103/, /slurm-105/]);
  await expect(group.getByRole('button', { name: 'Copy reply' })).toBeVisible();
});

test('rows can be merged and split again', async ({ app, page }) => {
  const rows = await openBatch(app);
  await page.getByRole('button', { name: 'Split or merge' }).click();
  await page.getByRole('checkbox', { name: 'slurm-101.out' }).check();
  await page.getByRole('checkbox', { name: 'slurm-110.out' }).check();
  await page.getByRole('button', { name: 'Merge into one job' }).click();
  await expect(rows.filter({ hasText: 'slurm-101.out' })).toContainText('2 files');
  await expect(rows).toHaveCount(9);
  await page.getByRole('button', { name: 'Split or merge' }).click();
  await page.getByRole('checkbox', { name: 'slurm-101.out' }).check();
  await page.getByRole('button', { name: 'Split by file' }).click();
  await expect(rows).toHaveCount(10);
  await expect(rows.last()).toContainText('slurm-110.out');
});

test('one file that two jobs appended to gives two rows', async ({ app }) => {
  const text = `Job 4711 running on cn042\n${generateSteps(3)}Job 4712 running on cn042\n${formatOutOfMemory(4712, 'cn042')}`;
  const rows = await openBatch(app, { 'all.out': text });
  await expect(rows).toHaveText([/from line 5.*Failed/s, /from line 1\).*End not shown/s]);
  await rows.first().click();
  await expect(await app.waitForFinalVerdict()).toHaveAttribute('data-cause', 'memory.host');
});

test('Back returns to an earlier table, and to its job with the comparison', async ({ app, page }) => {
  const rows = await openBatch(app);
  await rows.first().click();
  await app.waitForFinalVerdict();
  await page.getByRole('tab', { name: 'Compare' }).click();
  await page
    .getByRole('tabpanel')
    .locator('input[type=file]')
    .first()
    .setInputFiles({ name: 'good.out', mimeType: 'text/plain', buffer: Buffer.from(generateSteps(50)) });
  await expect(page.getByRole('button', { name: 'Stop comparing' })).toBeVisible();
  await page.getByRole('button', { name: 'All jobs' }).click();
  await page.getByLabel('Filter the jobs').fill('cn042');
  await rows.first().click();
  await app.waitForFinalVerdict();
  await openBatch(app, {
    'slurm-1.out': generateSteps(1),
    'slurm-2.out': generateSteps(1),
    'slurm-3.out': generateSteps(1),
  });
  await expect(rows).toHaveCount(3);
  await page.goBack();
  await expect(await app.waitForFinalVerdict()).toHaveAttribute('data-cause', 'memory.host');
  await page.goBack();
  await expect(rows).toHaveText([/slurm-103/, /slurm-105/]);
  await page.goBack();
  await expect(page.getByRole('button', { name: 'Stop comparing' })).toBeVisible();
});

test('loading a site file diagnoses the table again', async ({ app, page }) => {
  const rows = await openBatch(app, {
    'slurm-1.out': 'healthcheck: code 77\n',
    'slurm-2.out': generateSteps(1),
  });
  await expect(rows.first()).toHaveAttribute('data-cause', 'none');
  await app.dropFiles({ 'firstfault-site.json': JSON.stringify(SITE) });
  await page.getByRole('button', { name: 'All jobs' }).click();
  await expect(rows.first()).toHaveAttribute('data-cause', 'node.failure');
});

test('the session of a job with skipped source code reopens its own log', async ({ app, page }) => {
  await app.dropFiles({ 'a.c': 'int main() {\n}\n', 'job.log': formatOutOfMemory(77, 'cn042') });
  await expect(await app.waitForFinalVerdict()).toContainText(
    /a\.c\s*Remove\s*Skipped\. It is source code\./,
  );
  await app.open();
  await page.getByTestId('session').click();
  await page.getByRole('tab', { name: 'Log' }).click();
  await expect(page.getByTestId('log-line').filter({ hasText: 'StepId=77' })).toBeVisible();
  await expect(page.getByTestId('log-line').filter({ hasText: 'int main' })).toHaveCount(0);
});

test('with large text, the badges stay within their cells', { tag: '@file' }, async ({ app, page }) => {
  const rows = await openBatch(app);
  await page.evaluate(() => (document.documentElement.style.fontSize = '200%'));
  const overflows = await rows
    .locator('.badge:visible')
    .evaluateAll((badges) =>
      badges.map(
        (badge) => badge.getBoundingClientRect().right - badge.closest('td')!.getBoundingClientRect().right,
      ),
    );
  expect(overflows.length).toBeGreaterThan(9);
  expect(Math.max(...overflows)).toBeLessThanOrEqual(0);
});

for (const screen of SCREENS) {
  test.describe(`${screen.colorScheme}, ${screen.viewport.width} px`, { tag: '@file' }, () => {
    test.use(screen);
    test('the table passes axe', async ({ app, page }) => {
      const rows = await openBatch(app);
      await checkAccessibility(page, 'table');
      await rows.first().click();
      await app.waitForFinalVerdict();
      await checkAccessibility(page, 'a job of the table');
    });
  });
}
