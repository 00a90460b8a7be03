/** Turns matches into findings: a role, a weight and an effective rule for each, and one owner for each line. */
import { findEnclosingBox } from '../parse/boxes.ts';
import { parseFrame } from '../parse/frames.ts';
import { addToGroup } from '../model/collections.ts';
import type { Line } from '../parse/line.ts';
import type { Match } from '../rules/matcher.ts';
import type { Blame, Emitter, Rule } from '../rules/rule.ts';
import { getWeight, hasMinTier, splitWeight, type Tier } from '../rules/tiers.ts';
import type { RuleRegistry } from '../rules/registry.ts';
import type { Cause, Role } from '../model/vocabulary.ts';
import { isGeneral, type Reading } from './interpret/reading.ts';
import { classifyTermination } from './outcome/termination.ts';

export { isGeneral };

export interface Finding extends Match {
  /** The rule that says what it means: its own, or the general one for the ending that it reports. */
  effectiveRule: Rule;
  role: Role;
  cause?: Cause;
  tier: Tier;
  /** The sort key: the tier, then the rule's priority. */
  weight: number;
  emitter: Emitter;
  fatal: boolean;
  blame: Blame;
  /** The sort key of the printed order. */
  order: number;
  /** An accounting or kernel record that may be another job's. It can only corroborate or be an alternative. */
  join?: 'unchecked';
}

/** A general rule below this weight only guesses from common words. */
const GUESS_WEIGHT = 45;
const FLAT_MARGIN = 40;
/** A longer part of a flattened line most likely holds several messages. */
const MAX_SINGLE_MESSAGE_LENGTH = 240;

/** An error message in words that no rule knows. */
export const isUnclassifiedError = (finding: Finding): boolean =>
  isGeneral(finding) && !finding.rule.ending && finding.tier === 'weak';

/** Whether a finding is the primary finding's own fault, or that fault in other words. */
export const supportsFinding = (finding: Finding, primaryFinding: Finding): boolean =>
  finding.effectiveRule === primaryFinding.effectiveRule ||
  (finding.role === 'origin' && finding.cause === primaryFinding.cause && hasMinTier(finding, 'crash'));

/** Whether only a number tells this termination from others with the same template. */
export const hasNumericStatus = ({ rule, values, line }: Finding): boolean =>
  rule.ending !== undefined && (values.status !== undefined || /signal:? \d+\s*$/i.test(line.body));

/** Whether a line may hold messages that have nothing to do with each other. */
export const isMultiMessageLine = (line: Line): boolean =>
  Boolean(line.flat) && line.body.length > MAX_SINGLE_MESSAGE_LENGTH;

function createFinding(match: Reading, registry: RuleRegistry): Finding {
  const { rule, line, offset } = match;
  const termination = rule.ending && classifyTermination(rule.ending, match.values);
  const effectiveRule =
    match.effectiveRule ?? ((termination && registry.find(termination.rule)?.rule) || rule);
  const exitedNormally = rule.ending !== undefined && !termination;
  const role = exitedNormally ? 'context' : rule.role === 'origin' ? effectiveRule.role : rule.role;
  const isConsequence = role === 'knock-on' || role === 'teardown';
  const weight =
    (role === 'origin' ? match.weight : undefined) ??
    getWeight({ role, tier: effectiveRule.tier, priority: effectiveRule.priority });
  // A literal, since spreading an object this large is slow.
  return {
    rule,
    pack: match.pack,
    line,
    offset,
    lines: match.lines,
    nearLine: match.nearLine,
    identity: match.identity,
    from: match.from,
    to: match.to,
    values: termination?.values ?? match.values,
    effectiveRule: rule.role === 'origin' ? effectiveRule : rule,
    role,
    cause: rule.role === 'origin' ? effectiveRule.cause : rule.cause,
    tier: splitWeight(weight).tier,
    weight,
    emitter: rule.emitter ?? match.pack.emitter,
    fatal: (isConsequence || role === 'origin') && (rule.fatal ?? (isConsequence || Boolean(termination))),
    blame:
      effectiveRule.blame === 'nobody'
        ? 'nobody'
        : (rule.blame ?? (role === 'origin' ? 'process' : 'nobody')),
    order: line.order + offset,
  };
}

/** Whether a stack's own rule knows better what a general rule found in the same line. */
function overridesGeneralRule(specific: Finding, general: Finding): boolean {
  const isApart = general.from > specific.to + FLAT_MARGIN || general.to < specific.from - FLAT_MARGIN;
  if (isMultiMessageLine(general.line) && isApart) return false;
  // An errno's text says more than a fallback, if it means the same in that component.
  if (specific.rule.fallback) return general.cause !== specific.cause || isUnclassifiedError(general);
  if (general.rule.ending || general.role === 'knock-on')
    return specific.role !== 'context' || specific.rule.ending !== undefined;
  if (isUnclassifiedError(general) || specific.role === 'harmless') return true;
  if (general.weight < GUESS_WEIGHT && specific.role !== 'context' && specific.cause !== 'app.error')
    return true;
  if (specific.role === 'context') return false;
  // The rule for a consequence accounts for an errno's text that it matches, and for a transport's "Input/output error".
  if (specific.role === 'teardown' || specific.role === 'knock-on')
    return (
      (general.from >= specific.from && general.to <= specific.to) ||
      (general.cause === 'storage.io' && (specific.rule.emitter ?? specific.pack.emitter) === 'library')
    );
  return hasMinTier(specific, 'crash') && specific.cause !== 'app.error' && !specific.rule.ending;
}

/** A crash report does not say that the process was the launcher's own, but other lines with its pid do. */
function markLauncherCrashes(findings: Finding[], lines: Line[], registry: RuleRegistry): void {
  const effectiveRule = registry.find('general.launcher-crashed')?.rule;
  const crashes = findings.filter(
    (finding) => finding.rule.ending && finding.cause === 'app.crash' && hasMinTier(finding, 'crash'),
  );
  if (!effectiveRule || crashes.length === 0) return;
  const launchers = new Set([
    ...lines.flatMap(({ identity }) =>
      identity.kind === 'daemon' || identity.kind === 'launcher' ? `${identity.host} ${identity.pid}` : [],
    ),
    ...findings.flatMap(({ cause, values }) => (cause === 'runtime.bug' ? (values.pid ?? []) : [])),
  ]);
  for (const crash of crashes) {
    const { host, pid, kind } = crash.line.identity;
    if (
      kind !== 'process' ||
      crash.values.rank ||
      !(launchers.has(`${host} ${pid}`) || launchers.has(`${pid}`))
    )
      continue;
    Object.assign(crash, { effectiveRule, cause: effectiveRule.cause });
  }
}

export function createFindings(matches: Reading[], lines: Line[], registry: RuleRegistry): Finding[] {
  const findings = matches.map((match) => createFinding(match, registry));
  markLauncherCrashes(findings, lines, registry);
  const specificByLine = new Map<Line, Finding[]>();
  for (const finding of findings) {
    for (const line of isGeneral(finding) ? [] : finding.lines) addToGroup(specificByLine, line, finding);
  }
  const isKnownProse = ({ line }: Finding): boolean =>
    Boolean(
      parseFrame(line.body) ??
      findEnclosingBox(lines, line)?.some((other) =>
        specificByLine.get(other)?.some(({ role }) => role !== 'context'),
      ),
    );
  return findings.filter((finding) => {
    const others = specificByLine.get(finding.line) ?? [];
    // A longer message may name a signal, as in "Floating point exception trapping enabled".
    const quotes = (other: Finding): boolean =>
      other.to > finding.to &&
      (other.role === 'harmless'
        ? other.from < finding.to
        : Boolean(other.rule.ending) && other.from < finding.from);
    if (finding.rule.ending && others.some(quotes)) return false;
    // The exception that a victim raises is no error of its own.
    const isWrapper =
      finding.cause === 'app.error' &&
      !finding.rule.ending &&
      finding.rule.marks !== 'abort' &&
      finding.role === 'origin';
    if (isWrapper && !finding.line.flat && others.some(({ role, fatal }) => role === 'knock-on' && fatal))
      return false;
    if (!isGeneral(finding)) return true;
    if (others.some((other) => overridesGeneralRule(other, finding))) return false;
    return !isUnclassifiedError(finding) || !isKnownProse(finding);
  });
}
