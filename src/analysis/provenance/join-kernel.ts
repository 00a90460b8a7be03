/** Decides which kernel messages concern this job: by its cgroup, pid, host and time. */
import type { JoinResult } from '../../model/vocabulary.ts';
import { getHostKey } from '../../parse/host-list.ts';
import type { Line } from '../../parse/line.ts';
import { moveToNearestYear, parseStamp } from '../../parse/times.ts';
import { getFullText } from './classify.ts';
import { isOtherTime, type JobIdentity } from './job-identity.ts';

const OOM_REPORT_START = /invoked oom-killer/;
const OOM_REPORT_PART = /oom-kill:constraint=|killed as a result of limit|Kill process \d/;
const OOM_REPORT_END = /Killed process \d/;
const MAX_REPORT_LINES = 2000;

const CGROUP_JOB_ID = /\/job_(\d+)\b|\/jobid\/(\d+)|\/job\.(\d+)\./;
const PROCESS_FORMS = [
  /(?:Kill(?:ed)?|reaped) process (?<pid>\d+)(?:, UID \d+,)? \((?<name>[^)]+)\)/,
  /task=(?<name>[^,]+),pid=(?<pid>\d+)/,
  /(?<name>[^\s:]{1,16})\[(?<pid>\d+)\]:? (?:segfault|trap |general protection)/,
  /(?:Killing|task) (?<name>\S{1,16}):(?<pid>\d+) (?:due|blocked)/,
  /Xid .{0,60}? pid=(?<pid>[1-9]\d*)(?:, name=(?<name>[^,]+))?/,
];
/** A fault of a device or a file system affects every process, whichever one the message names. */
const PROCESS_FAULT = /oom|Kill(?:ed)? process|segfault|trap |general protection|Xid \S+ (?:13|31|43),/;
const SYSLOG_HOST = /(\S+) kernel: /;
/** A message this near to the output's last date coincides with the job's end. */
const MAX_END_DISTANCE = 600_000;
/** The ranks of a node start together, so their pids are close. */
const MAX_SIBLING_PID_DISTANCE = 256;

/** Groups the lines of each OOM report, which names its job and its victim in different lines. */
export function groupKernelEvents(lines: Line[]): Line[][] {
  const events: Line[][] = [];
  let report: Line[] | undefined;
  for (const line of lines) {
    const first = report?.[0];
    if (
      OOM_REPORT_START.test(line.body) ||
      first?.file !== line.file ||
      line.line - first.line > MAX_REPORT_LINES
    )
      report = undefined;
    const isEnd = OOM_REPORT_END.test(line.body);
    if (!isEnd && !OOM_REPORT_START.test(line.body) && !OOM_REPORT_PART.test(line.body)) {
      events.push([line]);
      continue;
    }
    if (!report) events.push((report = []));
    report.push(line);
    if (isEnd) report = undefined;
  }
  return events;
}

/** syslog prints no year, so the one nearest to the output's last date is assumed. */
function findEventTime(text: string, endTime: number): number | undefined {
  const stamp = parseStamp(text);
  if (!stamp?.hasDate) return undefined;
  return stamp.hasYear ? stamp.milliseconds : moveToNearestYear(stamp.milliseconds, endTime);
}

function hasSiblingPid({ pids }: JobIdentity, pid: number): boolean {
  for (let distance = 1; distance <= MAX_SIBLING_PID_DISTANCE; distance++)
    if (pids.has(pid - distance) || pids.has(pid + distance)) return true;
  return false;
}

/** `isEmbedded`: the event stands in one of the job's output files. */
export function joinKernelEvent(event: Line[], job: JobIdentity, isEmbedded: boolean): JoinResult {
  if (!job.hasOutput) return 'joined';
  const text = event.map(getFullText).join('\n');
  const jobId = CGROUP_JOB_ID.exec(text)?.slice(1).find(Boolean);
  const ids = [...job.loggedIds, ...job.fileNameIds];
  if (jobId && [...ids, ...job.guessedIds].includes(jobId)) return 'joined';
  // A cgroup has an array task's own id, which its file name does not show.
  if (jobId && ids.some((id) => !id.includes('_'))) return 'other-job';

  const endTime = job.times.at(-1);
  const time = endTime === undefined ? undefined : findEventTime(text, endTime);
  const hasOtherTime = time !== undefined && isOtherTime(job, time);
  const isAtEnd = time !== undefined && endTime !== undefined && Math.abs(time - endTime) <= MAX_END_DISTANCE;
  const host = SYSLOG_HOST.exec(text)?.[1];
  const hasOwnHost = host !== undefined && job.hostKeys.has(getHostKey(host));
  const hasOtherHost = host !== undefined && job.hostKeys.size > 0 && !hasOwnHost;
  const { pid, name } = PROCESS_FORMS.map((form) => form.exec(text)?.groups).find(Boolean) ?? {};
  if (pid && job.pids.has(Number(pid))) return hasOtherTime || hasOtherHost ? 'unchecked' : 'joined';
  if (hasOtherTime) return 'other-time';

  if (pid && PROCESS_FAULT.test(text)) {
    const isRelated = (name !== undefined && job.text.includes(name)) || hasSiblingPid(job, Number(pid));
    if (isRelated && isAtEnd && !hasOtherHost) return 'joined';
    if (!isRelated && job.pids.size > 0) return isEmbedded || isAtEnd ? 'unchecked' : 'other-process';
  } else if (hasOwnHost && isAtEnd) return 'joined';
  // A node that died may have printed nothing in the output.
  if (hasOtherHost) return isEmbedded || isAtEnd ? 'unchecked' : 'other-host';
  return isEmbedded ? 'joined' : 'unchecked';
}
