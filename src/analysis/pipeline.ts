/** The stages of the analysis, in order. */
import type { Line } from '../parse/line.ts';
import { parseLines } from '../parse/read-lines.ts';
import type { Window } from '../scan/windows.ts';
import { analyzeSeries, type SeriesAnalysis } from './anomalies/anomalies.ts';
import { rankCandidates, type Ranking } from './cause/ranking.ts';
import { AnalysisContext, type AnalysisInput } from './context.ts';
import { collectFacts } from './facts.ts';
import { createFindings } from './findings.ts';
import { SubjectIndex } from './identity/subjects.ts';
import { interpretMatches } from './interpret/interpret.ts';
import { reportMissingOutput } from './provenance/missing-output.ts';
import { resolveProvenance } from './provenance/provenance.ts';
import { determineOutcome, type JobOutcome } from './outcome/outcome.ts';
import { findClosingLines, findFinalSuccesses } from './outcome/success.ts';
import { OutputIndex } from './timeline/output.ts';
import { buildVerdict, type VerdictResult } from './verdict/verdict.ts';

export interface AnalysisOptions {
  /** Template ids of a good run's messages. */
  baseline: Set<number>;
  /** Some of the input was not read. */
  isPartial: boolean;
}

/** The result of the stages that do not read the scan's samples. */
export interface MessageAnalysis {
  outcome: JobOutcome;
  ranking: Ranking;
  messageResult: VerdictResult;
}

export interface JobAnalysis extends JobOutcome, VerdictResult, SeriesAnalysis {
  ranking: Ranking;
}

/** Parses the retained text, matches the rules and extracts the job's facts. */
export function buildContext(input: AnalysisInput): AnalysisContext {
  const { lexer, matcher, registry } = input.ruleEngine;
  const lines = parseLines(lexer, input.scanResult);
  const { provenance, matches } = resolveProvenance(input, lines, matcher.match(lexer, lines));
  const isOutput = ({ index }: Line): boolean => (provenance.lineKinds[index] ?? 'output') === 'output';
  const findings = createFindings(interpretMatches(matches, { lines, registry, isOutput }), lines, registry);
  for (const finding of findings)
    if (provenance.lineJoins.get(finding.line) === 'unchecked') finding.join = 'unchecked';
  return new AnalysisContext(input, lines, findings, collectFacts(findings, lines, provenance), provenance);
}

export function runMessageStages(
  input: AnalysisInput,
  { baseline, isPartial }: AnalysisOptions,
): MessageAnalysis {
  const context = buildContext(input);
  // Identity
  const subjects = new SubjectIndex(context);
  // Timeline
  const output = new OutputIndex(context);
  const finalSuccesses = findFinalSuccesses(context, output);
  const closingLines = findClosingLines(context, output);
  // Outcome
  const outcome = determineOutcome({ context, subjects, output, finalSuccesses, closingLines, baseline });
  // Cause
  const ranking = rankCandidates(outcome);
  // Attribution and confidence
  return { outcome, ranking, messageResult: buildVerdict(outcome, ranking, isPartial) };
}

/** Series and anomalies. These stages run again whenever further `samples` have been read. */
export function runSeriesStages(
  { outcome, ranking, messageResult }: MessageAnalysis,
  samples: Window[],
): JobAnalysis {
  const { context } = outcome;
  const result = analyzeSeries(outcome, messageResult, samples);
  return { ...outcome, ranking, ...result, verdict: reportMissingOutput(result.verdict, context.provenance) };
}
