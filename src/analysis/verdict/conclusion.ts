/** Builds the conclusion for one candidate: its evidence, its culprit and what its rule may claim. */
import { formatNumberList } from '../../parse/number-ranges.ts';
import { type Cause, type Confidence, type Values } from '../../model/vocabulary.ts';
import type { Candidate } from '../cause/ranking.ts';
import { findCulprit } from '../attribution/culprit.ts';
import type { Conclusion, Evidence } from '../../model/diagnosis.ts';
import { quoteLine } from '../evidence.ts';
import { supportsFinding, type Finding } from '../findings.ts';
import { findAbortReason } from '../cause/abort-reason.ts';
import { createRemark } from './remarks.ts';
import type { AnalysisContext } from '../context.ts';
import { minConfidence } from '../confidence/confidence.ts';
import { needsReason } from '../finding-kinds.ts';
import type { JobOutcome } from '../outcome/outcome.ts';

const MAX_EVIDENCE = 4;
/** A longer text is a library's standing explanation, which adds nothing to the primary finding. */
const MAX_SUPPORT_LENGTH = 300;
const MAX_VALUE_LENGTH = 240;

type TextPosition = Pick<Finding, 'line' | 'offset'>;

function quoteLines(context: AnalysisContext, positions: TextPosition[]): Evidence[] {
  const distinct = positions.filter(
    ({ line }, index) => index < 64 && positions.findIndex((other) => other.line === line) === index,
  );
  return distinct
    .slice(0, MAX_EVIDENCE)
    .map(({ line, offset }, index) => quoteLine(context, line, offset, index === 0));
}

export function createConclusion(
  context: AnalysisContext,
  rule: string,
  cause: Cause,
  confidence: Confidence,
  shown: TextPosition[],
): Conclusion {
  return {
    rule,
    outcome: 'failed',
    cause,
    confidence,
    values: {},
    evidence: quoteLines(context, shown),
    ranks: [],
    hosts: [],
    links: [],
    remarks: [],
  };
}

function collectValues({ primaryFinding, findings }: Candidate): Values {
  const daemons = [...new Set(findings.flatMap(({ line }) => line.identity.daemon ?? []))].slice(0, 4);
  const values: Values = { ...primaryFinding.values };
  if (daemons.length > 0) values.daemons = formatNumberList(daemons);
  for (const [name, value] of Object.entries(values)) values[name] = value.slice(0, MAX_VALUE_LENGTH);
  return values;
}

export function buildConclusion(job: JobOutcome, candidate: Candidate): Conclusion {
  const { context } = job;
  const { primaryFinding, findings } = candidate;
  const { effectiveRule, rule } = primaryFinding;
  const { ranks, hosts, links, identicalCount, countsProcesses, terminationReport, absent } = findCulprit(
    job,
    candidate,
  );
  const conclusion: Conclusion = {
    ...createConclusion(context, effectiveRule.id, primaryFinding.cause ?? 'unknown', 'likely', []),
    confidence: minConfidence(
      effectiveRule.confidence ?? 'likely',
      rule.ending ? (rule.confidence ?? 'certain') : 'certain',
    ),
    values: collectValues(candidate),
    ranks,
    hosts,
    links,
  };
  const support = job.faults.find(
    (other) => other.effectiveRule !== effectiveRule && supportsFinding(other, primaryFinding),
  );
  const isEarlierEqual =
    support &&
    support.order < primaryFinding.order &&
    support.weight >= primaryFinding.weight - 1 &&
    support.line.file === primaryFinding.line.file;
  const shown: TextPosition[] = [isEarlierEqual ? support : primaryFinding, primaryFinding];
  for (const line of [
    ...primaryFinding.lines.slice(0, 2),
    ...(primaryFinding.nearLine ? [primaryFinding.nearLine] : []),
  ])
    shown.push({ line, offset: 0 });
  // The line that gives the culprit's name must be among the evidence.
  const naming = terminationReport ?? findings.find(({ values }) => values.host ?? values.rank);
  for (const line of naming?.lines ?? [])
    shown.push({ line, offset: line === naming?.line ? naming.offset : 0 });
  const record = job.uncheckedRecords.find(({ candidate }) => candidate.cause === primaryFinding.cause);
  if (record) shown.push(record.candidate);
  const isShort = support && support.line.body.length <= MAX_SUPPORT_LENGTH;
  shown.push(
    ...[
      findings.slice(1, 3).find(({ line }) => line.body.length <= MAX_SUPPORT_LENGTH),
      isShort && support,
    ].filter((finding) => !!finding),
  );
  const reasonLine = needsReason(primaryFinding) && findAbortReason(context, primaryFinding, ranks[0]);
  if (reasonLine) {
    shown.unshift({ line: reasonLine, offset: 0 });
    Object.assign(conclusion, { rule: 'general.last-words', cause: 'app.error', confidence: 'likely' });
    conclusion.values.message = reasonLine.body.slice(0, MAX_VALUE_LENGTH);
  }
  conclusion.evidence = quoteLines(context, shown);
  if (rule !== effectiveRule && rule.unproved)
    conclusion.remarks.push(createRemark(context, rule.id, primaryFinding.values));
  if (identicalCount && identicalCount > 1)
    conclusion.remarks.push(
      createRemark(context, countsProcesses ? 'general.all-alike' : 'general.repeated', {
        count: `${identicalCount}`,
      }),
    );
  if (absent) conclusion.remarks.push(createRemark(context, 'general.absent-rank'));
  return conclusion;
}
