/** Finds the hosts that keep turning up where jobs fail. */
import { groupBy } from '../model/collections.ts';
import { foldHosts, getHostKey, stripDomain } from '../parse/host-list.ts';
import type { Cause, Confidence } from '../model/vocabulary.ts';
import type { Conclusion } from '../model/diagnosis.ts';

export interface Suspect<Job> {
  host: string;
  /** The jobs that point at it, and that no likelier suspect explains. */
  jobs: Job[];
  /** In how many of them it is only one end of a link. */
  asLinkEnd: number;
}

/** Faults that belong to a machine. A crash or a full memory follows the program to any host. */
const HOST_FAULTS: Cause[] = [
  'node.failure',
  'network.fabric',
  'network.setup',
  'network.tcp',
  'gpu.fault',
  'gpu.setup',
  'launch.remote',
  'launch.daemon-lost',
  'launch.pmi',
];
const WEIGHTS: Record<Confidence, number> = { certain: 1, likely: 0.9, possible: 0.5 };
const MIN_JOBS = 2;
/** A fault on more hosts at once lies with what they share. */
const MAX_CULPRITS = 8;
/** What a scheduler takes as a node's name, which leaves out addresses and the redaction's stand-ins. */
const NODE_NAME = /^(?![\d.]+$|localhost$)[a-z\d][\w.-]*$/i;

/** One of these hosts is at fault. */
interface HostObservation<Job> {
  job: Job;
  hosts: string[];
  isLink: boolean;
  weight: number;
}

function getObservations<Job>(
  job: Job,
  { cause, confidence, hosts, links }: Conclusion,
): HostObservation<Job>[] {
  if (!HOST_FAULTS.includes(cause) || (links.length === 0 && hosts.length > MAX_CULPRITS)) return [];
  // A bad adapter fails at its own end too. Outside the fabric, the near end has only failed to get through.
  const ends = links.map(([from, to]) => (cause === 'network.fabric' ? [from, to] : [to]));
  const groups = links.length > 0 ? ends : hosts.map((host) => [host]);
  return groups.map((group) => ({
    job,
    hosts: group.map(stripDomain).filter((host) => NODE_NAME.test(host)),
    isLink: links.length > 0,
    weight: WEIGHTS[confidence] / groups.length / group.length,
  }));
}

/**
 * Likeliest first. Once a host is a suspect it accounts for its links, so that a healthy host does not become one
 * by talking to it often. Two hosts that only ever fail together cannot be told apart, and both are named.
 */
export function findSuspects<Job>(jobs: Job[], getVerdict: (job: Job) => Conclusion): Suspect<Job>[] {
  const mentions = jobs
    .flatMap((job) => getObservations(job, getVerdict(job)))
    .flatMap((clue) => clue.hosts.map((host) => ({ host, clue })));
  const explained = new Set<HostObservation<Job>>();
  const suspects: Suspect<Job>[] = [];
  let remaining = [...groupBy(mentions, ({ host }) => getHostKey(host)).values()].map((own) => ({
    host: own[0]?.host ?? '',
    clues: own.map(({ clue }) => clue),
    score: 0,
  }));
  const listJobs = (observations: HostObservation<Job>[]): Job[] => [
    ...new Set(observations.map(({ job }) => job)),
  ];
  for (;;) {
    for (const each of remaining) {
      each.clues = each.clues.filter((clue) => !explained.has(clue));
      each.score = each.clues.reduce((sum, { weight }) => sum + weight, 0);
    }
    remaining = remaining
      .filter(({ clues: observations }) => listJobs(observations).length >= MIN_JOBS)
      .sort((a, b) => b.score - a.score);
    const [best] = remaining;
    if (!best) return suspects;
    const indistinguishable = remaining.filter(
      ({ clues: observations }) =>
        observations.length === best.clues.length &&
        observations.every((clue, at) => clue === best.clues[at]),
    );
    for (const { host, clues: observations } of indistinguishable)
      suspects.push({
        host,
        jobs: listJobs(observations),
        asLinkEnd: listJobs(observations.filter(({ isLink }) => isLink)).length,
      });
    for (const clue of best.clues) explained.add(clue);
  }
}

/** Quoted where it has brackets, which a shell would take for a file pattern. */
export function formatExcludeOption(suspects: Suspect<unknown>[]): string {
  const list = foldHosts(suspects.map(({ host }) => host));
  return `--exclude=${list.includes('[') ? `'${list}'` : list}`;
}
