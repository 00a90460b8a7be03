/** Exit statuses that one pattern cannot decode. */
import { SIGKILL } from '../../parse/signals.ts';
import type { Values } from '../../model/vocabulary.ts';
import { classifyTermination, type Termination } from '../outcome/termination.ts';
import { getRule, type Reading, type ReadingStep } from './reading.ts';

const HOST_STATUS_LIST = /\[([\w.-]+)\] (\d[\d,]*)/g;
const MAX_LISTED_FAILURES = 64;

function expandExitCodeList(reading: Reading): Reading[] {
  const lists = [...reading.line.body.slice(reading.offset).matchAll(HOST_STATUS_LIST)];
  const failures = lists.flatMap(([, host = '', list = '']) =>
    list.split(',').flatMap((text, index) => (Number(text) ? { host, index, waitStatus: Number(text) } : [])),
  );
  // Hydra itself kills the remaining ranks after the first failure.
  const ownFailures = failures.filter(({ waitStatus }) => waitStatus !== SIGKILL);
  return (ownFailures.length > 0 ? ownFailures : failures)
    .slice(0, MAX_LISTED_FAILURES)
    .map(({ host, index, waitStatus }) => ({
      ...reading,
      values: {
        host,
        // On several hosts the ranks may be placed round-robin, so the position gives no rank.
        ...(lists.length === 1 && { rank: `${index}` }),
        ...(waitStatus & 0x7f ? { signal: `${waitStatus & 0x7f}` } : { status: `${waitStatus >> 8}` }),
      },
    }));
}

/** Hydra's `Exit codes: [cn017] 0,0,768` becomes one reading for each rank that failed. */
export const readExitCodeLists: ReadingStep = (readings) =>
  readings.flatMap((reading) =>
    reading.rule.id === 'hydra.exit-codes' ? expandExitCodeList(reading) : reading,
  );

const RULE_BY_AMBIGUOUS_STATUS = new Map([
  [152, 'status.possible-cpu-limit'],
  [153, 'status.possible-file-size-limit'],
]);

/** A status of 128 + n means signal n, unless the program announced that number as its own error code. */
export const resolveAmbiguousStatuses: ReadingStep = (readings, { registry }) => {
  const errorCodes = new Set(
    readings.flatMap(({ rule, values }) =>
      rule.cause === 'app.error' && values.code ? Number(values.code) & 0xff : [],
    ),
  );
  return readings.map((reading) => {
    const status = Number(reading.values.status);
    if (!reading.rule.ending || reading.values.signal || !(status > 128 && status < 160)) return reading;
    const id = errorCodes.has(status) ? 'general.exit-status' : RULE_BY_AMBIGUOUS_STATUS.get(status);
    return id ? { ...reading, effectiveRule: getRule(registry, id) } : reading;
  });
};

/** A script that prints a command's status only repeats an earlier report of the death, which also names the process. */
export const dropRepeatedStatuses: ReadingStep = (readings) => {
  const isScriptReport = ({ rule }: Reading): boolean => rule.id === 'general.reported-signal';
  const deathIndex = readings.findIndex(
    (reading) => reading.rule.role === 'origin' && reading.rule.fatal && !isScriptReport(reading),
  );
  return deathIndex < 0
    ? readings
    : readings.filter((reading, index) => index < deathIndex || !isScriptReport(reading));
};

/** Classifies the `status` or `signal` in `values` where no log surrounds it. Undefined for status 0. */
export function getTerminationRule(values: Values): Termination | undefined {
  const rule = RULE_BY_AMBIGUOUS_STATUS.get(Number(values.status));
  return rule ? { rule, values } : classifyTermination('exit', values);
}
