/** Compares the counts of an analysis with the lines that the viewer shows for them. */
import type { Analysis } from '../../src/engine/analysis.ts';
import type { Engine } from '../../src/engine/engine.ts';
import type { Query } from '../../src/viewer/query.ts';
import { createRange, JobText } from '../../src/viewer/job-text.ts';

export function readMatchingRows(engine: Engine, { logs, diagnosis }: Analysis, query: Omit<Query, 'terms'>) {
  const text = new JobText(engine.pool, logs, diagnosis.files);
  const runs = text.groupIntoRuns(createRange(0, text.blocksBefore.at(-1)));
  const request = { runs, query: { terms: [], ...query }, limit: Infinity };
  return text.readRows(request, { signal: new AbortController().signal });
}

export async function findCountMismatches(engine: Engine, analysis: Analysis) {
  const { diagnosis, details } = analysis;
  const counts = [
    ...diagnosis.chain.map(({ rule, count }, index) => ({
      label: rule,
      count,
      ...details.chainLines[index],
    })),
    ...details.messages.map(({ lines, lineCount, shapes, included = [] }) => ({
      label: lines[0],
      count: lineCount,
      shapes,
      included,
      excluded: [],
    })),
  ];
  const mismatches = [];
  for (const { label, count, shapes, ...exceptions } of counts) {
    const rows = await readMatchingRows(engine, analysis, { templateIds: shapes, exceptions });
    if (rows.length !== count || count === 0) mismatches.push({ label, count, rowCount: rows.length });
  }
  return mismatches;
}
