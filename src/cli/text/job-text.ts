/** One job on one screen: outcome, headline, evidence and steps. It is not redacted. */
import type { Comparison } from '../../compare/compare-runs.ts';
import { parseSegmentName } from '../../input/names.ts';
import type { Evidence, Message } from '../../model/diagnosis.ts';
import { describeFileUsage } from '../../report/file-usage.ts';
import { OUTCOME_LABELS } from '../../report/outcomes.ts';
import { listFactDifferences, listSettingDifferences, summarizeComparison } from '../../report/comparison.ts';
import { renderReport } from '../../report/render.ts';
import type { Report, Step } from '../../report/report.ts';
import {
  formatCountWithNoun,
  removeControlCharacters,
  shortenText,
  toSingleLine,
} from '../../report/text.ts';
import { describeLocation, describeProgress, joinSentences } from '../../report/ticket-summary.ts';
import type { CommandResult } from '../diagnose-inputs.ts';
import { joinSections, OUTCOME_COLORS, wrapText, type TextContext } from './terminal.ts';

const MAX_EVIDENCE = 3;
const MAX_EVIDENCE_LENGTH = 240;
const MAX_LIST_ITEMS = 3;

function formatEvidence(
  { file, line, text }: Evidence,
  { terminal, toDisplayPath }: TextContext,
  maxLength = MAX_EVIDENCE_LENGTH,
): string {
  const { fileName, firstLine } = parseSegmentName(file);
  const location = `${toSingleLine(toDisplayPath(fileName))}:${line + firstLine - 1}:`;
  return `${terminal.applyStyle('cyan', location)} ${shortenText(toSingleLine(text), maxLength)}`;
}

function formatStep({ who, text, command, site }: Step, index: number, { terminal }: TextContext): string[] {
  const description = joinSentences(who === 'admin' && 'For an administrator:', text, site && `(${site})`);
  // A command is not wrapped, so that it can be copied.
  const commandLines = command ? removeControlCharacters(command).split('\n') : [];
  return [
    ...wrapText(description, terminal.width, `${index + 1}. `),
    ...commandLines.map((line) => `     ${terminal.applyStyle('bold', line)}`),
  ];
}

function formatComparison(report: Report, comparison: Comparison, context: TextContext): string[] {
  const { width, applyStyle } = context.terminal;
  const { title, good, added, missing, incomplete } = comparison;
  const formatMessages = (label: string, messages: Message[]): string[] =>
    messages.length === 0
      ? []
      : [
          `${label}: ${incomplete ? 'at least ' : ''}${formatCountWithNoun(messages.length, 'message')}`,
          ...messages
            .slice(0, MAX_LIST_ITEMS)
            .map(({ lines }) => `  ${shortenText(toSingleLine(lines.join(' ')), width - 2)}`),
        ];
  const discounted = report.verdict.remarks.find(({ rule }) => rule === 'general.discounted');
  const summary = joinSentences(
    good.partial.length > 0 && 'That run was only partly read.',
    good.verdict.cause !== 'none' && 'That run seems to have failed too, which may hide the real fault.',
    ...summarizeComparison(comparison),
    discounted && `${discounted.title}.`,
    added.length + missing.length === 0 && 'Both runs print the same messages.',
  );
  return [
    applyStyle('bold', `Compared with ${toSingleLine(title)}`),
    ...wrapText(summary, width),
    ...[...listSettingDifferences(comparison), ...listFactDifferences(report, comparison)]
      .slice(0, MAX_LIST_ITEMS)
      .flatMap(({ name, failed = 'not stated', good = 'not stated' }) =>
        wrapText(`${name}: ${shortenText(failed, width)} (good run: ${shortenText(good, width)})`, width),
      ),
    ...formatMessages('Only in this run', added),
    ...formatMessages('Missing from this run', missing),
  ];
}

/** Lists the files that the user may believe to be evidence, although they were not used as such. */
function formatUnusedFiles({ files }: Report, { terminal, toDisplayPath }: TextContext): string[] {
  const hasOutput = files.some(({ kind }) => !kind);
  return files
    .filter(({ joins }) => !hasOutput || (joins && !joins.joined))
    .slice(0, MAX_LIST_ITEMS)
    .flatMap((file) => wrapText(`${toDisplayPath(file.name)}: ${describeFileUsage(file)}`, terminal.width))
    .map((line) => terminal.applyStyle('dim', line));
}

export function formatJobText({ diagnosis, comparison }: CommandResult, context: TextContext): string {
  const { width, applyStyle } = context.terminal;
  const report = renderReport(diagnosis, context.registry);
  const { outcome, cause, confidence, title, explanation, evidence, advice } = report.verdict;
  const { label, symbol } = OUTCOME_LABELS[outcome];
  const { jobId } = report.facts;
  const qualifiers = [
    outcome === 'failed' && `${context.registry.causes[cause].label}, ${confidence}`,
    jobId && `job ${toSingleLine(jobId)}`,
    report.partial.length > 0 && 'input only partly read',
  ].filter(Boolean);
  const status = applyStyle(['bold', OUTCOME_COLORS[outcome]], `${symbol} ${label}`);
  const summary = joinSentences(
    explanation,
    describeLocation(report, toSingleLine),
    describeProgress(report, toSingleLine),
  );
  return joinSections([
    [
      [status, ...qualifiers].join(' · '),
      ...wrapText(title, width).map((line) => applyStyle('bold', line)),
      ...wrapText(summary, width),
    ],
    evidence
      .slice(0, MAX_EVIDENCE)
      .map((item, index) => formatEvidence(item, context, index === 0 ? MAX_EVIDENCE_LENGTH : width)),
    advice.flatMap((step, index) => formatStep(step, index, context)),
    comparison ? formatComparison(report, comparison, context) : [],
    formatUnusedFiles(report, context),
  ]);
}
