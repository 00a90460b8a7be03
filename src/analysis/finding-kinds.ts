/** What a finding says about the job's steps. */
import { groupBy } from '../model/collections.ts';
import type { Cause } from '../model/vocabulary.ts';
import { hasMinTier } from '../rules/tiers.ts';
import type { Finding } from './findings.ts';

/** What the survivors of a dead process report. */
const SECONDARY_CAUSES: Cause[] = [
  'network.fabric',
  'network.tcp',
  'launch.daemon-lost',
  'launch.pmi',
  'hang',
  'runtime.bug',
];

export const hasCause = ({ cause }: Finding, causes: Cause[]): boolean =>
  cause !== undefined && causes.includes(cause);

export const isOrigin = ({ role }: Finding): boolean => role === 'origin';

export const isFault = ({ role }: Finding): boolean => role !== 'context' && role !== 'harmless';

export const isSecondaryFault = (finding: Finding): boolean => hasCause(finding, SECONDARY_CAUSES);

/** A termination from outside the job, after which everything is teardown. */
export const isExternalEnd = (finding: Finding): boolean =>
  isOrigin(finding) && finding.fatal && hasCause(finding, ['limit.time', 'cancelled']);

export const isBareKill = ({ effectiveRule }: Finding): boolean => effectiveRule.id === 'general.killed';

/** An abort or an exit status: the process stopped itself, and the reason is in another message. */
export const needsReason = (finding: Finding): boolean =>
  finding.effectiveRule.marks === 'abort' && !hasMinTier(finding, 'crash');

/** Whether a rank, a daemon or a launcher printed it. */
export const isFromParallelStep = ({ emitter, identity }: Finding): boolean =>
  emitter === 'launcher' || emitter === 'library' || identity.kind !== 'none';

/** The program's own end marker. The script's exit status 0 says nothing about its steps. */
export const isProgramSuccess = ({ rule, emitter }: Finding): boolean =>
  rule.marks === 'success' && emitter !== 'scheduler';

/** A module, environment or directory that the script could not set up. The shell continues after it. */
export const isSetupError = (finding: Finding): boolean =>
  finding.emitter === 'shell' && isOrigin(finding) && !finding.fatal && !hasMinTier(finding, 'crash');

/** Whether the finding tells why a process ended, and not only that it did. */
export const isExplanation = (finding: Finding): boolean =>
  isOrigin(finding) && hasMinTier(finding, 'crash') && !isSecondaryFault(finding);

export const groupByFile = (findings: Finding[]): Map<number, Finding[]> =>
  groupBy(findings, ({ line }) => line.file);

/** The first finding of each rule, which bounds the cost of comparing all findings with each other. */
export const pickFirstOfEachRule = (findings: Finding[]): Finding[] =>
  Array.from(groupBy(findings, ({ effectiveRule }) => effectiveRule).values()).flatMap(
    ([first]) => first ?? [],
  );
