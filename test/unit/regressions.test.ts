/** Model-written logs with scripts, noise and other jobs' records. The `note` of each label names its difficulty. */
import { getHostKey } from '../../src/parse/host-list.ts';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { diagnoseText } from '../tools/local-engine.ts';

const DIRECTORY = new URL('../fixtures/regressions/', import.meta.url);
/** Both ends of a failed link are named, whether or not the label lists them. */
const LINK_CAUSES = ['network.fabric', 'network.tcp'];

test.each(readdirSync(DIRECTORY))('%s', async (name) => {
  const readFile = (file) => readFileSync(new URL(`${name}/${file}`, DIRECTORY));
  const label = JSON.parse(readFile('case.json'));
  const fileNames = readdirSync(new URL(name, DIRECTORY)).filter((file) => file !== 'case.json');
  const { verdict } = await diagnoseText(Object.fromEntries(fileNames.map((file) => [file, readFile(file)])));

  expect([label.cause, ...label.also]).toContain(verdict.cause);

  const expectedLines = Object.entries(label.evidence_by_file ?? { 'job.log': label.evidence }).flatMap(
    ([file, lines]) => lines.map((line) => `${file}:${line}`),
  );
  if (expectedLines.length > 0)
    expect(expectedLines).toContain(`${verdict.evidence[0].file}:${verdict.evidence[0].line}`);

  const expected = [...label.ranks, ...label.hosts.map(getHostKey)];
  const ranks = label.ranks.length > 0 ? verdict.ranks : [];
  const hosts = label.hosts.length > 0 ? verdict.hosts.map(getHostKey) : [];
  if (expected.length > 0) {
    expect([...ranks, ...hosts]).not.toEqual([]);
    expect(expected).toEqual(expect.arrayContaining([...ranks, ...hosts]));
  } else if (label.must_name_nobody || !LINK_CAUSES.includes(label.cause))
    expect([...verdict.ranks, ...verdict.hosts]).toEqual([]);

  if (label.fix_terms.length > 0) {
    const advice = verdict.advice
      .map(({ text, command = '' }) => `${text} ${command}`.toLowerCase())
      .join(' ');
    expect(
      label.fix_terms.filter((term) => advice.includes(term.toLowerCase())),
      advice,
    ).not.toEqual([]);
  }
});
