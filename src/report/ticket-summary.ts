/** The opening sentences of a ticket: what happened, where, and how far the job got. */
import type { FoldedSet } from '../model/diagnosis.ts';
import { mayHaveMoreProcesses } from '../model/lower-bounds.ts';
import type { Cause, Confidence, Outcome } from '../model/vocabulary.ts';
import { formatDuration, parseDuration } from '../parse/durations.ts';
import { foldHosts } from '../parse/host-list.ts';
import { formatRanges, toRanges } from '../parse/number-ranges.ts';
import type { Report } from './report.ts';
import { formatCountWithNoun } from './text.ts';

/** Formats untrusted text so that it cannot be read as markup. */
type FormatCode = (text: string) => string;

const MAX_LIST_LENGTH = 60;
const MAX_LINKS = 3;

const OUTCOME_PHRASES: Record<Exclude<Outcome, 'failed'>, string> = {
  incomplete: 'stopped before its end',
  undetermined: 'shows no failure in this log',
  succeeded: 'ended normally',
};

const FAILURE_PHRASES: Record<Confidence, [verb: string, qualifier: string]> = {
  certain: ['failed', ''],
  likely: ['failed', ', most likely for the reason above'],
  possible: ['seems to have failed', ', possibly for the reason above'],
};

/** The job was ended from outside, perhaps with no fault of its own. */
const STOPPED_CAUSES: Cause[] = ['cancelled', 'limit.time'];

export const joinSentences = (...sentences: (string | false | undefined)[]): string =>
  sentences.filter(Boolean).join(' ');

export function describeOutcome({ verdict, facts }: Report, formatCode: FormatCode): string {
  const { outcome, cause, confidence } = verdict;
  const seconds = outcome === 'undetermined' ? undefined : parseDuration(facts.elapsed ?? '');
  // The sentence would only repeat the title.
  if (!facts.jobId && !seconds && (outcome !== 'failed' || verdict.title.startsWith('The job'))) return '';
  const job = facts.jobId ? `Job ${formatCode(facts.jobId)}` : 'The job';
  const duration = seconds ? ` after ${formatDuration(seconds)}` : '';
  if (outcome !== 'failed') return `${job} ${OUTCOME_PHRASES[outcome]}${duration}.`;
  if (STOPPED_CAUSES.includes(cause)) return `${job} was stopped${duration}.`;
  const [verb, qualifier] = FAILURE_PHRASES[cause === 'unknown' ? 'certain' : confidence];
  return `${job} ${verb}${duration}${qualifier}.`;
}

function formatGroup({ count, folded }: FoldedSet, noun: string, formatCode: FormatCode): string {
  if (count === 0) return '';
  if (folded.length > MAX_LIST_LENGTH) return formatCountWithNoun(count, noun);
  return `${noun}${count > 1 ? 's' : ''} ${noun === 'rank' ? folded : formatCode(folded)}`;
}

/** Only culprits are given with hosts: a host holds both culprits and victims, so two host counts would not add up. */
export function describeLocation(report: Report, formatCode: FormatCode): string {
  const { verdict, census } = report;
  const { ranks, hosts, links } = verdict;
  const origin = [
    formatGroup({ count: ranks.length, folded: formatRanges(toRanges(ranks)) }, 'rank', formatCode),
    formatGroup({ count: hosts.length, folded: foldHosts(hosts) }, 'host', formatCode),
  ]
    .filter(Boolean)
    .join(' on ');
  if (!origin) return '';
  const listedLinks = links.slice(0, MAX_LINKS).map((ends) => ends.map(formatCode).join(' to '));
  if (links.length > MAX_LINKS) listedLinks.push(`${links.length - MAX_LINKS} more`);
  const victimCount = ranks.length > 0 ? census.ranks.victim.count : 0;
  const isLink = links.length > 0 || verdict.cause === 'network.fabric' || verdict.cause === 'network.tcp';
  return joinSentences(
    isLink ? `The known ends of the failed connection are ${origin}.` : `The failure began at ${origin}.`,
    links.length > 0 && `Failed links: ${listedLinks.join(', ')}.`,
    victimCount > 0 &&
      `${mayHaveMoreProcesses(report) ? 'At least ' : ''}${formatCountWithNoun(victimCount, 'other rank')} stopped only as a result.`,
  );
}

export function describeProgress({ progress = {}, verdict }: Report, formatCode: FormatCode): string {
  const { step, totalSteps, secondsPerStep, checkpoint } = progress;
  const formatStep = (value: number): string => value.toLocaleString('en');
  const total = totalSteps ? ` of ${formatStep(totalSteps)}` : '';
  const pace = secondsPerStep ? `, at ${Number(secondsPerStep.toPrecision(3))} s a step` : '';
  const checkpointDetails = [
    checkpoint?.step !== undefined && `at step ${formatStep(checkpoint.step)}`,
    checkpoint?.path && `to ${formatCode(checkpoint.path)}`,
  ].filter(Boolean);
  return joinSentences(
    step !== undefined && `It reached step ${formatStep(step)}${total}${pace}.`,
    verdict.outcome !== 'succeeded' &&
      checkpointDetails.length > 0 &&
      `Its last checkpoint was written ${checkpointDetails.join(' ')}.`,
  );
}
