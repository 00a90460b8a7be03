/** What a job's own output says about it, for comparison with accounting records and kernel lines. */
import { guessJobId, parseSchedulerId } from '../../input/job-id.ts';
import { getHostKey, unfoldHosts } from '../../parse/host-list.ts';
import type { Line } from '../../parse/line.ts';
import { parseTime } from '../../parse/times.ts';
import type { Match } from '../../rules/matcher.ts';
import type { AnalysisInput } from '../context.ts';
import { getFullText } from './classify.ts';
import type { TextKinds } from './result.ts';

export interface JobIdentity {
  /** Whether the input holds any output. */
  hasOutput: boolean;
  /** Ids that the output states. */
  loggedIds: string[];
  /** Ids in the output's file names, where these follow a scheduler's pattern. */
  fileNameIds: string[];
  /** Numbers in other file names. They confirm a record, but contradict none. */
  guessedIds: string[];
  /** Only the hosts that the output names, which may be few of the job's. */
  hostKeys: Set<string>;
  pids: Set<number>;
  /** The dates in the output, ascending, in milliseconds. */
  times: number[];
  text: string;
}

export const MAX_HOSTS = 4096;
const HOUR = 3_600_000;
/** The two logs may be in different time zones. */
const MAX_ZONE_DIFFERENCE = 26 * HOUR;
/** The only date in a log may be that of the job's start. */
const MAX_RUN_TIME = 14 * 24 * HOUR;
const BUILD_DATE = /\b(?:built|build|compiled|configured|linked|version|released?|SMP)\b/i;
const PID = /\b(?:pid|PID)\b[ :=]{1,3}(\d{2,7})\b|: line \d+: +(\d{2,7}) [A-Z]/g;
/** A job that submits its successor prints that job's id. */
const SUBMISSION = /\bsubmitted\b/i;

/** Whether the interval from `start` to `end` is too far from every date in the output to be the job's. */
export const isOtherTime = ({ times }: JobIdentity, start: number, end = start): boolean =>
  times.length > 0 && !times.some((time) => end > time - MAX_ZONE_DIFFERENCE && start < time + MAX_RUN_TIME);

export function identifyJob(
  { files, scanResult }: AnalysisInput,
  lines: Line[],
  matches: Match[],
  { fileKinds, lineKinds }: TextKinds,
): JobIdentity {
  const isOwnLine = ({ index, file }: Line): boolean =>
    fileKinds[file] === 'output' && lineKinds[index] !== 'accounting' && lineKinds[index] !== 'kernel-log';
  const ownLines = lines.filter(isOwnLine);
  const ownMatches = matches.filter(({ line }) => isOwnLine(line) && lineKinds[line.index] !== 'script');
  const outputFiles = files.filter((_, index) => fileKinds[index] === 'output');
  const fileNameIds = outputFiles.flatMap(({ name }) => parseSchedulerId(name) ?? []);
  const getIds = (selected: Match[]): string[] => [
    ...new Set(selected.flatMap(({ values }) => values.jobId ?? [])),
  ];
  const statedIds = getIds(ownMatches.filter(({ line }) => !SUBMISSION.test(line.body)));
  const hostLists = new Set(
    ownMatches.flatMap(({ values }) => values.hosts ?? values.host ?? values.peer ?? []),
  );
  const hosts = [...scanResult.hosts, ...unfoldHosts([...hostLists].join(), MAX_HOSTS)];
  const text = ownLines.map((line) => line.text).join('\n');
  const pids = [
    ...ownLines.map(({ identity }) => identity.pid),
    ...ownMatches.map(({ values }) => values.pid),
    ...Array.from(text.matchAll(PID), ([, pid, shellPid]) => pid ?? shellPid),
  ];
  const times = ownLines.flatMap((line) =>
    BUILD_DATE.test(line.text) ? [] : (parseTime(getFullText(line)) ?? []),
  );
  return {
    hasOutput: outputFiles.length > 0,
    loggedIds: statedIds.length + fileNameIds.length > 0 ? statedIds : getIds(ownMatches),
    fileNameIds: [...new Set(fileNameIds)],
    guessedIds: [...new Set(outputFiles.flatMap(({ name, rank }) => guessJobId(name, rank) ?? []))],
    hostKeys: new Set(hosts.map(getHostKey)),
    pids: new Set(pids.map(Number).filter(Boolean)),
    times: [...new Set(times)].sort((a, b) => a - b),
    text,
  };
}
