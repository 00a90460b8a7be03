import { Parser } from 'commonmark';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toMarkdown } from '../../../src/report/markdown.ts';
import { toReportFile } from '../../../src/share/report-file.ts';
import { createDiagnosis, ruleRegistry } from './diagnoses.ts';

const renderTicket = (text: string) => {
  const evidence = [{ file: text, line: 7, text, before: [text], after: [text] }];
  const rest = {
    facts: { program: text, mpiVersion: '4.1.6' },
    partial: [{ file: text, reason: 'It ends.', bytes: 1 }],
  };
  return toMarkdown(
    toReportFile({ diagnosis: createDiagnosis({ evidence, values: { path: text } }, rest) }, ruleRegistry),
  );
};

/** Returns the CommonMark node types of `markdown`, excluding text and inline code. */
function getNodeTypes(markdown: string): string[] {
  const walker = new Parser().parse(markdown).walker();
  const nodeTypes: string[] = [];
  for (let step = walker.next(); step; step = walker.next())
    if (step.entering) nodeTypes.push(step.node.type);
  return nodeTypes.filter((nodeType) => nodeType !== 'text' && nodeType !== 'code');
}

test('a ticket has the verdict, the hosts, the evidence and the versions', () => {
  const ticket = renderTicket('mesh.h5');
  for (const part of [
    'The job failed, most likely for the reason above.',
    'The failure began at rank 17 on host `cn042`.',
    'line 7',
    '> mesh.h5',
    'MPI: 4.1.6',
  ])
    expect(ticket).toContain(part);
});

test('log text cannot change the Markdown structure', async () => {
  const tokens = [
    '`',
    '```',
    '~~~',
    '\n',
    '\r',
    '\n\n# ',
    ' ',
    '<b>',
    '[a](b)',
    '![',
    '*',
    '_',
    '\\',
    '“',
    '”',
    'x',
    '@all',
  ];
  const expected = getNodeTypes(renderTicket('mesh.h5'));
  await fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...tokens), minLength: 1 }), (text) => {
      expect(getNodeTypes(renderTicket(text))).toEqual(expected);
    }),
    { numRuns: 500 },
  );
});
