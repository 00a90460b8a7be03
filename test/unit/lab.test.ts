/**
 * Logs of real runs of a small solver: at most four ranks on two mock hosts, with one fault put in on purpose.
 * They are model-labelled, and a label holds only what the log shows.
 */
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { diagnoseText } from '../tools/local-engine.ts';

const LAB = new URL('../fixtures/lab/', import.meta.url);

test.each(readdirSync(LAB))('%s', async (name) => {
  const read = (file) => readFileSync(new URL(`${name}/${file}`, LAB), 'utf8');
  const { cause, evidence, ranks, hosts } = JSON.parse(read('case.json'));
  const { verdict } = await diagnoseText(read('job.log'));
  expect(verdict).toMatchObject({ cause, ranks, hosts });
  if (evidence.length > 0) expect(evidence).toContain(verdict.evidence[0].line);
});
