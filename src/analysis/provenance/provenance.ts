/** The provenance stage: keeps the matches that stand in this job's output, or in a record that joins it. */
import type { FileSummary } from '../../model/diagnosis.ts';
import type { JoinResult } from '../../model/vocabulary.ts';
import type { Line } from '../../parse/line.ts';
import type { Match } from '../../rules/matcher.ts';
import type { RuleRegistry } from '../../rules/registry.ts';
import type { AnalysisInput } from '../context.ts';
import { interpretRows } from './accounting-rows.ts';
import { isAdmissible, isKernelMessage } from './admission.ts';
import { classifyText, type LocatedRecord } from './classify.ts';
import { identifyJob } from './job-identity.ts';
import { joinAccounting } from './join-accounting.ts';
import { groupKernelEvents, joinKernelEvent } from './join-kernel.ts';
import type { Provenance } from './result.ts';

function createRowMatches(
  { rows = [], fileLines }: LocatedRecord,
  hasLoggedFault: boolean,
  registry: RuleRegistry,
): Match[] {
  return interpretRows(rows, hasLoggedFault).flatMap(({ row, ruleId, values }) => {
    const [line] = fileLines[row.index] ?? [];
    const entry = registry.find(ruleId);
    if (!line || !entry) return [];
    const { identity, order, body } = line;
    return [
      { ...entry, values, line, lines: [line], identity, offset: 0, from: order, to: order + body.length },
    ];
  });
}

export function resolveProvenance(
  input: AnalysisInput,
  lines: Line[],
  allMatches: Match[],
): { provenance: Provenance; matches: Match[] } {
  const { records, ...kinds } = classifyText(input, lines);
  const hasOutput = kinds.fileKinds.includes('output');
  const admitted = allMatches.filter((match) => isAdmissible(match, kinds, hasOutput));
  const provenance: Provenance = { ...kinds, lineJoins: new Map(), fileJoins: new Map() };
  const kernelLines = lines.filter(({ index }) => kinds.lineKinds[index] === 'kernel-log');
  if (records.length === 0 && kernelLines.length === 0) return { provenance, matches: admitted };

  const job = identifyJob(input, lines, admitted, kinds);
  const isEmbedded = (recordLines: Line[]): boolean =>
    kinds.fileKinds[recordLines[0]?.file ?? 0] === 'output';
  const setJoin = (recordLines: Line[], result: JoinResult): void => {
    for (const line of recordLines) provenance.lineJoins.set(line, result);
    const file = recordLines[0]?.file ?? 0;
    const counts = provenance.fileJoins.get(file);
    provenance.fileJoins.set(file, { ...counts, [result]: (counts?.[result] ?? 0) + 1 });
  };
  const recordJoins = joinAccounting(records, job, (record) => isEmbedded(record.lines));
  for (const [record, result] of recordJoins) setJoin(record.lines, result);
  const joinedIds = records.flatMap(
    (record) => (recordJoins.get(record) === 'joined' && record.jobIds[0]) || [],
  );
  const hasSeveralJobs = new Set(joinedIds).size > 1;
  const faultLines = new Set(
    admitted
      .filter((match) => isKernelMessage(match) && match.rule.role === 'origin')
      .map(({ line }) => line),
  );
  for (const event of groupKernelEvents(kernelLines))
    if (event.some((line) => faultLines.has(line)))
      setJoin(event, joinKernelEvent(event, job, isEmbedded(event)));

  const hasLoggedFault = admitted.some(
    ({ rule, line }) =>
      kinds.lineKinds[line.index] === 'output' && rule.role === 'origin' && (rule.fatal ?? rule.ending),
  );
  // The patterns see one row at a time and assume that its first column is the id.
  const rowLines = new Set(records.flatMap((record) => (record.rows ? record.lines : [])));
  const matches = [
    ...admitted.filter(({ line, rule }) => !rowLines.has(line) && rule.id !== 'slurm.accounting-table'),
    ...records.flatMap((record) => createRowMatches(record, hasLoggedFault, input.ruleEngine.registry)),
  ].filter(({ line, rule }) => {
    const result = provenance.lineJoins.get(line);
    if (!result) return true;
    // The figures of several jobs must not be mixed.
    if (hasSeveralJobs && rule.role === 'context' && !rule.marks) return false;
    // An unchecked record may suggest a cause, but it gives no facts and proves no outcome.
    return result === 'joined' || (result === 'unchecked' && rule.role === 'origin');
  });
  return { provenance, matches: matches.sort((a, b) => a.line.order + a.offset - (b.line.order + b.offset)) };
}

/** What the diagnosis stores of a file's provenance. Plain output has no entry, which keeps links short. */
export function summarizeFile(
  { fileKinds, fileJoins }: Provenance,
  file: number,
): Pick<FileSummary, 'kind' | 'joins'> {
  const kind = fileKinds[file];
  const joins = fileJoins.get(file);
  return { ...(kind !== 'output' && { kind }), ...(joins && { joins }) };
}
