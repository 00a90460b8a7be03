/** Decides which accounting records are this job's: by id, else by host and time. */
import type { JoinResult } from '../../model/vocabulary.ts';
import { getHostKey, unfoldHosts } from '../../parse/host-list.ts';
import type { JobRecord } from '../../parse/job-records.ts';
import { parseTime } from '../../parse/times.ts';
import { isOtherTime, MAX_HOSTS, type JobIdentity } from './job-identity.ts';

/** Slurm gives each task of an array an id of its own, which is a little higher than the array's. */
const MAX_ARRAY_ID_OFFSET = 10_000;

/** Whether `id` may name the array, or the task, that `recordId` names in the other notation. */
function mayBeSameArrayTask(id: string, recordId: string): boolean {
  if (id.includes('_') === recordId.includes('_')) return false;
  const offset = (parseInt(id) - parseInt(recordId)) * (id.includes('_') ? -1 : 1);
  return offset >= 0 && offset < MAX_ARRAY_ID_OFFSET;
}

function findContradiction(record: JobRecord, job: JobIdentity, ids: string[]): JoinResult | undefined {
  const [recordId] = record.jobIds;
  if (recordId && ids.length > 0) {
    const hasBothNotations =
      record.jobIds.length > 1 || (recordId.includes('_') && ids.some((id) => id.includes('_')));
    if (hasBothNotations || !ids.some((id) => mayBeSameArrayTask(id, recordId))) return 'other-job';
  }
  const times = record.times.flatMap((stamp) => parseTime(stamp) ?? []);
  if (times.length > 1 && isOtherTime(job, times[0] ?? 0, times.at(-1))) return 'other-time';
  const hosts = job.hostKeys.size > 0 ? unfoldHosts(record.hostList ?? '', MAX_HOSTS) : [];
  const isComparable = hosts.length > 0 && hosts.length < MAX_HOSTS;
  return isComparable && !hosts.some((host) => job.hostKeys.has(getHostKey(host))) ? 'other-host' : undefined;
}

/** `isEmbedded` tells whether a record stands in one of the job's output files. */
export function joinAccounting<Entry extends JobRecord>(
  records: Entry[],
  job: JobIdentity,
  isEmbedded: (record: Entry) => boolean,
): Map<Entry, JoinResult> {
  if (!job.hasOutput) return new Map(records.map((record) => [record, 'joined']));
  const statedIds = [...job.loggedIds, ...job.fileNameIds];
  const knownIds = new Set([...statedIds, ...job.guessedIds]);
  const hasKnownId = ({ jobIds }: JobRecord): boolean => jobIds.some((id) => knownIds.has(id));
  const hasExactMatch = records.some(hasKnownId);
  const results = new Map<Entry, JoinResult>();
  const undecided: Entry[] = [];
  for (const record of records) {
    if (hasKnownId(record)) results.set(record, 'joined');
    else if (hasExactMatch && record.jobIds.length > 0) results.set(record, 'other-job');
    else {
      const contradiction = findContradiction(record, job, statedIds);
      // A site's epilogue prints such a block, and the file may have been renamed.
      const mayBeEpilogue =
        !record.rows && isEmbedded(record) && !findContradiction(record, job, job.loggedIds);
      if (contradiction) results.set(record, mayBeEpilogue ? 'unchecked' : contradiction);
      else undecided.push(record);
    }
  }
  // A user who adds the record of a single job means this one.
  const [recordId, otherRecordId] = new Set(records.flatMap(({ jobIds }) => jobIds[0] ?? []));
  // A different number of that length in the output's name is most likely the output's own id.
  const isSingleJob = !otherRecordId && !job.guessedIds.some((id) => id.length === recordId?.length);
  // Of several jobs, the only one that ran on the output's hosts is taken.
  const isOnlyMatch = undecided.length === 1 && Boolean(undecided[0]?.hostList) && job.hostKeys.size > 0;
  for (const record of undecided) {
    const isEpilogue = !record.rows && isEmbedded(record) && undecided.length === 1;
    results.set(record, isSingleJob || isOnlyMatch || isEpilogue ? 'joined' : 'unchecked');
  }
  return results;
}
