/** Composes a report as a reply to the job's owner. `markdown.ts` and `plain-text.ts` supply the markup. */
import type { Evidence } from '../model/diagnosis.ts';
import { describeFacts } from './facts.ts';
import { formatOmissions, type Omission } from './omissions.ts';
import type { Report, Step } from './report.ts';
import { formatCountWithNoun, shortenText } from './text.ts';
import { describeLocation, describeOutcome, describeProgress, joinSentences } from './ticket-summary.ts';
import { REDACTION_PLACEHOLDER } from '../model/placeholder.ts';

export interface TicketFormat {
  formatHeading: (text: string, level: 1 | 2) => string;
  /** Rule text, in which log text stands between curly quotes. */
  formatProse: (text: string) => string;
  formatCode: (text: string) => string;
  formatBlock: (lines: string[], language: string, indent?: string) => string;
}

export type TicketReport = Report & { leftOut?: Omission[] };

/** The progress sentence and a step of the advice already say these. */
const OMITTED_REMARKS = ['progress.stopped-at', 'general.slow-or-hung'];
const CONTEXT_LINES = 3;
/** Evidence within this many lines of the first is part of the same message. */
const SAME_MESSAGE_LINES = 6;
const MAX_EVIDENCE = 3;
const MAX_LIST_ITEMS = 5;
const MAX_CONTEXT_LENGTH = 200;
const MAX_EVIDENCE_LENGTH = 600;
/** A gap in a command, which the reader must fill. */
const COMMAND_PLACEHOLDER = /<[A-Za-z][\w*/]*>|\bjob\.sh\b/;

const formatList = (items: string[]): string => items.map((item) => `- ${item}`).join('\n');

const toSentence = (text: string): string => (/[.?!]$/.test(text) ? text : `${text}.`);

/** Quotes the first item with its context, and the others only if they are separate messages. */
function formatEvidence(evidence: Evidence[], { formatCode, formatBlock }: TicketFormat): string[] {
  const [first, ...others] = evidence;
  if (!first) return [];
  const before = first.before?.slice(-CONTEXT_LINES) ?? [];
  const after = first.after?.slice(0, CONTEXT_LINES) ?? [];
  const isSeparate = ({ file, line, text }: Evidence): boolean =>
    text !== first.text && (file !== first.file || Math.abs(line - first.line) > SAME_MESSAGE_LINES);
  const formatContext = (lines: string[]): string[] =>
    lines.map((line) => `  ${shortenText(line, MAX_CONTEXT_LENGTH)}`);
  return [first, ...others.filter(isSeparate)].slice(0, MAX_EVIDENCE).map((item) => {
    const marked = `> ${shortenText(item.text, MAX_EVIDENCE_LENGTH)}`;
    const lines = item === first ? [...formatContext(before), marked, ...formatContext(after)] : [marked];
    return `${formatCode(item.file)}, line ${item.line}:\n\n${formatBlock(lines, 'text')}`;
  });
}

function formatStep({ who, text, command, site }: Step, index: number, format: TicketFormat): string {
  const { formatProse, formatBlock } = format;
  const description = `${who === 'admin' ? 'For an administrator: ' : ''}${formatProse(text)}${site ? ` (${formatProse(site)})` : ''}`;
  return `${index + 1}. ${description}${command ? `\n\n${formatBlock([command], 'sh', '   ')}` : ''}`;
}

function formatJobFacts({ facts, files, totals }: Report, { formatCode, formatProse }: TicketFormat): string {
  const names = files.slice(0, MAX_LIST_ITEMS).map(({ name }) => formatCode(name));
  if (files.length > MAX_LIST_ITEMS) names.push(`${files.length - MAX_LIST_ITEMS} more`);
  // A link may hold any text in a fact.
  const formatFact = (value: string): string =>
    /^[\w ,:()-]*(?:\.\d[\w ,:()-]*)*$/.test(value) ? formatProse(value) : formatCode(value);
  return formatList([
    ...describeFacts(facts, false).map(([name, value]) => `${name}: ${formatFact(value)}`),
    `Log: ${names.join(', ')} (${formatCountWithNoun(totals.lines, 'line')})`,
  ]);
}

export function composeTicket(report: TicketReport, format: TicketFormat): string {
  const { formatHeading, formatProse, formatCode } = format;
  const { verdict, alternatives, partial, leftOut = [] } = report;
  const formatSection = (heading: string, ...parts: string[]): string[] =>
    parts.some(Boolean) ? [formatHeading(heading, 2), ...parts] : [];
  const otherTitles = new Set(verdict.confidence === 'certain' ? [] : alternatives.map(({ title }) => title));
  otherTitles.delete(verdict.title);

  const body = [
    formatHeading(formatProse(verdict.title), 1),
    joinSentences(describeOutcome(report, formatCode), formatProse(verdict.explanation)),
    joinSentences(describeLocation(report, formatCode), describeProgress(report, formatCode)),
    joinSentences(
      ...verdict.remarks
        .filter(({ rule }) => !OMITTED_REMARKS.includes(rule))
        .map(({ title, explanation }) => formatProse(`${toSentence(title)} ${explanation}`)),
    ),
    formatList(
      partial
        .slice(0, MAX_LIST_ITEMS)
        .map(({ file, reason }) => `${formatCode(file)} was only partly read: ${formatProse(reason)}`),
    ),
    ...formatSection('What to do', ...verdict.advice.map((step, index) => formatStep(step, index, format))),
    ...formatSection('Evidence', ...formatEvidence(verdict.evidence, format)),
    ...formatSection('What the log leaves open', formatList(verdict.unproved.map(formatProse))),
    ...formatSection('Other possible causes', formatList([...otherTitles].map(formatProse))),
    ...formatSection('The job', formatJobFacts(report, format)),
  ]
    .filter(Boolean)
    .join('\n\n');

  const redactedName = body.match(REDACTION_PLACEHOLDER)?.[0];
  const gap = COMMAND_PLACEHOLDER.exec(verdict.advice.map(({ command }) => command).join('\n'))?.[0];
  const footer = joinSentences(
    'Diagnosed by Firstfault.',
    gap ? `In the commands, put your own values for names such as ${formatCode(gap)}.` : '',
    redactedName ? `Names such as ${formatCode(redactedName)} replace private values.` : '',
    leftOut.length > 0 ? `Made from a link that left out ${formatOmissions(leftOut)}.` : '',
  );
  return `${body}\n\n${footer}\n`;
}
