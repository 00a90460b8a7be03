/** Whom a finding is about, with rank, host and pid joined across lines. */
import { getHostKey, unfoldHosts } from '../../parse/host-list.ts';
import { expandRanges, parseRanges } from '../../parse/number-ranges.ts';
import { NO_IDENTITY } from '../../scan/lexer.ts';
import { isGeneral, type Finding } from '../findings.ts';
import type { AnalysisContext } from '../context.ts';

export interface Subject {
  ranks: number[];
  hosts: string[];
  pid?: number;
}

/** One short line can name a billion hosts. Once the budget is spent, a line names just enough to be "many". */
const MAX_EXPANDED_NAMES = 1 << 19;
const MIN_EXPANDED_NAMES = 9;
const MAX_PREFIXED_MESSAGE_LENGTH = 300;

/** Stands for a rank or host that the log gives in two ways, as when it holds several runs. */
const AMBIGUOUS = null;

class UniqueMap<Key, Value> extends Map<Key, Value | null> {
  record(key: Key, value: Value, same = (a: Value, b: Value): boolean => a === b): void {
    const known = this.get(key);
    if (known === undefined) this.set(key, value);
    else if (known !== AMBIGUOUS && !same(known, value)) this.set(key, AMBIGUOUS);
  }
}

const isSameHost = (a: string, b: string): boolean => getHostKey(a) === getHostKey(b);

/** How programs commonly sign a message. */
const RANK_IN_TEXT =
  /(?:^|[[(<]|--> |: |\b(?:on|in|by|noticed) )(?:MPI )?(?:rank|task|PE|proc(?:essor)?|process(?=\W+\d{1,3}\b)|my_?(?:id|rank|pe))[ =#]{1,3}(\d{1,7})(?=[\])>:,]| on | of |$)|[\w.]:rank(\d+)\b/i;
const HOST_IN_TEXT =
  /(?:\brank[ =]\d+(?: on (?:host |node )?|, host(?:name)?[ =])|\bon (?:host|node) )([a-z][\w-]*\d[\w.-]*\w?)/i;
/** The rank of an error stack stands in its first line. */
const STACK_HEAD = /error stack:/;
const MAX_STACK_LINES = 24;

function findErrorStackRank(context: AnalysisContext, finding: Finding): string | undefined {
  for (const line of context.lines
    .slice(Math.max(0, finding.line.index - MAX_STACK_LINES), finding.line.index + 1)
    .reverse()) {
    const head = context
      .getFindings(line)
      .findLast(({ values, order }) => values.rank && order < finding.order);
    if (head && STACK_HEAD.test(line.body)) return head.values.rank;
    if (line !== finding.line && !line.wrapped && !/\(\d+\)\.*:|^\(unknown\)|PMI_Abort/.test(line.body))
      break;
  }
  return undefined;
}

/** What the rule captured, else what the message is signed with. */
function findNamedProcesses(
  context: AnalysisContext,
  finding: Finding,
): { rankList?: string; hostList?: string } {
  const { values, line, blame, rule } = finding;
  const own = { rankList: values.ranks ?? values.rank, hostList: values.hosts ?? values.host };
  if (own.rankList || own.hostList || blame !== 'process' || (rule.ending && !isGeneral(finding))) return own;
  const next = context.lines[line.index + 1];
  const text = line.flat ? '' : `${line.body}${next && /^(?:-->|\()/.test(next.body) ? ` ${next.body}` : ''}`;
  const [, rank, suffixRank] = (finding.cause !== 'app.mpi-usage' && RANK_IN_TEXT.exec(text)) || [];
  // A program's error box names the rank in its heading, which another rule matches.
  const box = line.flat
    ? undefined
    : context.getFindings(line).find(({ role, values }) => role === 'origin' && values.rank);
  return {
    rankList: findErrorStackRank(context, finding) ?? box?.values.rank ?? rank ?? suffixRank,
    hostList: HOST_IN_TEXT.exec(text)?.[1],
  };
}

function resolveSubject(context: AnalysisContext, finding: Finding, limit: number): Subject {
  const { values, line } = finding;
  const { rankList, hostList } = findNamedProcesses(context, finding);
  // In flattened text, messages without a prefix run on behind one that has it.
  const identity = line.flat && finding.offset > MAX_PREFIXED_MESSAGE_LENGTH ? NO_IDENTITY : finding.identity;
  const prefixRank =
    (line.flat || line.wrapped) && rankList ? undefined : (identity.rank ?? context.files[line.file]?.rank);
  // Under another launcher, srun's tasks are that launcher's daemons.
  const countsDaemons = context.hasDaemons && line.body.startsWith('srun: ');
  const ranks =
    rankList && !countsDaemons && !rankList.startsWith('-') ? expandRanges(parseRanges(rankList), limit) : [];
  const hosts = hostList ? unfoldHosts(hostList, limit) : [];
  const pid = Number(values.pid) || undefined;
  // A launcher or daemon that names a process speaks of someone else.
  const isSelf = identity.kind === 'rank' || identity.kind === 'process' || (!rankList && !hostList && !pid);
  if (!isSelf && prefixRank === undefined) return { ranks, hosts, pid };
  const isElsewhere = hosts[0] && identity.host && !isSameHost(hosts[0], identity.host);
  return {
    // A rank in a message may count within a communicator; a label is the world's.
    ranks: prefixRank !== undefined && !isElsewhere && ranks.length <= 1 ? [prefixRank] : ranks,
    hosts: hosts.length === 0 && identity.host ? [identity.host] : hosts,
    pid: pid ?? (isElsewhere ? undefined : identity.pid),
  };
}

export class SubjectIndex {
  private readonly hostOfRank = new UniqueMap<number, string>();
  private readonly rankOfProcess = new UniqueMap<string, number>();
  private readonly hostOfPid = new UniqueMap<number, string>();
  private readonly subjects = new Map<Finding, Subject>();
  /** By `hostKey`, as far as the kept text shows. */
  readonly knownHosts = new Set<string>();
  /** Lists of ranks or hosts that were too long to unfold whole. */
  truncatedListCount = 0;
  private highestRank = -1;
  /** As stated, or as far as the ranks that the log names show. */
  readonly worldSize: number;

  constructor(context: AnalysisContext) {
    for (const line of context.lines) {
      const rank = context.getRank(line);
      const { host, pid } = line.identity;
      if (host || rank !== undefined)
        this.addSubject({ ranks: rank === undefined ? [] : [rank], hosts: host ? [host] : [], pid });
    }
    let budget = MAX_EXPANDED_NAMES;
    for (const finding of context.findings) {
      const limit = Math.max(MIN_EXPANDED_NAMES, budget >> 2);
      const subject = resolveSubject(context, finding, limit);
      if (subject.ranks.length === limit || subject.hosts.length === limit) this.truncatedListCount++;
      budget -= subject.ranks.length + subject.hosts.length;
      this.subjects.set(finding, subject);
      this.addSubject(subject);
      if (finding.values.peer) this.knownHosts.add(getHostKey(finding.values.peer));
    }
    for (const subject of this.subjects.values()) this.completeSubject(subject);
    this.worldSize = Math.max(
      Number(context.facts.worldSize) || 0,
      this.highestRank + 1,
      context.scanResult.rankLastPositions.length,
    );
  }

  private addSubject({ ranks, hosts, pid }: Subject): void {
    for (const host of hosts) this.knownHosts.add(getHostKey(host));
    for (const rank of ranks) this.highestRank = Math.max(this.highestRank, rank);
    const host = hosts.length === 1 ? hosts[0] : undefined;
    if (host) for (const rank of ranks) this.hostOfRank.record(rank, host, isSameHost);
    if (!pid) return;
    if (host) this.hostOfPid.record(pid, host, isSameHost);
    if (ranks.length === 1) this.rankOfProcess.record(`${getHostKey(host ?? '')}:${pid}`, ranks[0] ?? 0);
  }

  getHost(rank: number): string | undefined {
    return this.hostOfRank.get(rank) ?? undefined;
  }

  getSubject(finding: Finding): Subject {
    return this.subjects.get(finding) ?? { ranks: [], hosts: [] };
  }

  private completeSubject({ ranks, hosts, pid }: Subject): void {
    const pidHost = pid && hosts.length === 0 && this.hostOfPid.get(pid);
    if (pidHost) hosts.push(pidHost);
    const rank =
      this.rankOfProcess.get(`${getHostKey(hosts[0] ?? '')}:${pid}`) ?? this.rankOfProcess.get(`:${pid}`);
    if (ranks.length === 0 && typeof rank === 'number') ranks.push(rank);
    if (hosts.length === 0) hosts.push(...new Set(ranks.flatMap((each) => this.getHost(each) ?? [])));
  }
}
