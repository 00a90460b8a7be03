/** Reads matches together with the text around them, before they become findings. */
import type { Match } from '../../rules/matcher.ts';
import { classifyCrashes } from './crash-owners.ts';
import { readErrorStacks } from './error-stacks.ts';
import { readExceptionChains } from './exception-chains.ts';
import { dropRepeatedStatuses, readExitCodeLists, resolveAmbiguousStatuses } from './exit-statuses.ts';
import { resolveFallbacks } from './fallbacks.ts';
import { readHelpMessages } from './help-messages.ts';
import { explainByLaunchLine } from './launch-line.ts';
import { dropPlaceholderHosts } from './placeholder-hosts.ts';
import { truncateOverflowedRanks } from './rank-overflow.ts';
import type { Reading, ReadingInput, ReadingStep } from './reading.ts';

const STEPS: ReadingStep[] = [
  dropPlaceholderHosts,
  truncateOverflowedRanks,
  dropRepeatedStatuses,
  readExitCodeLists,
  resolveAmbiguousStatuses,
  readErrorStacks,
  readExceptionChains,
  readHelpMessages,
  resolveFallbacks,
  classifyCrashes,
  explainByLaunchLine,
];

export const interpretMatches = (matches: Match[], input: ReadingInput): Reading[] =>
  STEPS.reduce<Reading[]>((readings, step) => step(readings, input), matches);
