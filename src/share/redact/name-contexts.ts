/** Finds user and project names by the words around them. */

export interface NameCandidate {
  name: string;
  kind: 'user' | 'project' | 'public';
  /** The context admits only a name. Otherwise, a word on the allow-list or a program's name is not one. */
  isCertain: boolean;
}

const LOGIN = '([\\p{L}\\w][\\p{L}\\w-]{0,60}(?:\\.[\\p{L}\\w-]{1,40}){0,2})';
const FULL_NAME = '(\\p{Lu}\\p{Ll}{1,30}(?: \\p{Lu}[\\p{L}.-]{1,30}){1,2})';
const ASSIGNMENT = `\\\\?["']?[ \\t]{0,40}(?:=>|[=:]|\\.{3,200}:?)[ \\t]{0,40}\\\\?["'<]?`;
/** Between an option and its value, on a command line or in a Python argument list. */
const ARGUMENT = `(?:["'], ?["']|[ =]["']?)`;
const USER_KEY = '(?:e?user(?:[ _]?(?:name|id))?|uid|logname|owner|login(?:[ _]?name)?|requestor|submitter)';
const PROJECT_KEY =
  '(?:account(?:[ _]?(?:name|id))?|acct|project(?:[ _]?(?:name|id|code))?|e?group[ _]?(?:name|id|list)|egroup|wckey)';
const ACTION =
  '(?:submitted|started|run|ran|launched|executed|invoked|compiled|built|configured|created|generated|written|owned|cancell?ed|deleted|requested|locked|modified|licensed|job)';

const USER_KEYWORD = 'user|uid|logname|owner|login|requestor|submitter';

/** `keyword` occurs in every match of `source` and is much faster to search for. It ignores letter case. */
type Context = [kind: 'user' | 'project', isCertain: boolean, keyword: string, source: string];

const CONTEXTS: Context[] = [
  [
    'user',
    true,
    USER_KEYWORD,
    `(?:(?<![a-z])${USER_KEY}|User/Group)${ASSIGNMENT}(?:\\w{1,30}\\\\{1,2})?${LOGIN}`,
  ],
  ['user', true, 'user ', `\\buser ["'<‘\`]${LOGIN}`],
  ['user', true, 'uid=', `\\be?uid=\\d+ ?\\(${LOGIN}`],
  // `stat`, Kerberos, and the owner of a repository in scp syntax.
  ['user', true, 'uid:', `\\bUid: \\( *\\d+/ *${LOGIN}`],
  ['project', true, 'gid:', `\\bGid: \\( *\\d+/ *${LOGIN}`],
  [
    'user',
    false,
    'kinit|chown|su -|git@',
    `(?:\\b(?:kinit|chown|su -)(?: -\\w+){0,3} |\\bgit@[\\w.-]{1,80}:)${LOGIN}`,
  ],
  // What an epilogue or a banner says about the job's owner.
  [
    'user',
    false,
    '(?:of|for|to) ',
    `\\b(?:(?:process(?:es)?|jobs?|sessions?|quotas?|usage|credentials|tickets?) (?:of|for)|(?:job|session)(?: \\d+)? (?:started|ended|finished|submitted) for|belong(?:s|ing) to) ${LOGIN}(?=$|[,:)]|\\.(?: |$)| (?:on|at|in|from|is|are|has|have|was|were) )`,
  ],
  ['user', false, 'auth=?\\(', `auth=?\\(["']${LOGIN}["'],`],
  ['user', false, 'sudoers', `(?<![\\w.-])${LOGIN} is not in the sudoers`],
  ['user', false, 'job \\d+ \\(', `\\bjob \\d+ \\(${LOGIN}[/:@]`],
  [
    'project',
    false,
    'job \\d+ \\(|logged in as',
    `\\b(?:job \\d+ \\([\\w.-]{1,60}[/:]|logged in as:? [\\w.-]{1,60} \\()${LOGIN}\\)`,
  ],
  [
    'user',
    true,
    '-u|ssh -l',
    `(?:--user(?:name)?|\\b(?:squeue|sacct|qstat|bjobs|scancel|login|sudo)\\b.{0,200}? -u|\\bssh -l)${ARGUMENT}${LOGIN}`,
  ],
  [
    'user',
    true,
    'home|users',
    `(?:^|[/\\\\]|%2F)(?:home\\d*|users)(?:[/\\\\]+|%2F)${LOGIN}(?![\\w/]{0,200}/\\.\\.\\.)`,
  ],
  ['user', true, '~', `(?:^|[\\s/=:"'])~(?=\\p{L})${LOGIN}(?:/|$)`],
  [
    'user',
    true,
    'pytest-of|inductor_|hsperf|mail/',
    `(?:pytest-of-|torchinductor_|hsperfdata_|/var/(?:spool/)?mail/)${LOGIN}`,
  ],
  ['user', true, '@', `(?:openmpi-sessions-|\\bssh |\\bscp |://)${LOGIN}(?::[^\\s/@]{1,300})?@`],
  ['user', true, '[-r][-w][-xs][-r][-w]', `(?:^|\\s)[-dlcbps][-rwxsStT]{9}[.+@]? +\\d+ +${LOGIN}`],
  ['user', true, USER_KEYWORD, `^ ?${USER_KEY}[ \\t]{2,}${LOGIN} *$`],
  [
    'user',
    false,
    'user ',
    `\\buser +(?=\\S{1,60}(?:$| (?:\\(|on |from |does |is |was |has |not |can|exceed))|[a-z]{1,30}\\d)${LOGIN}`,
  ],
  [
    'user',
    false,
    'user|usr |login |logged in|running as|behalf|hello|welcome|dear ',
    `\\b(?:(?:for|by|as|of|to|invalid|unknown) user|user ?name|usr|login|logged in as:?|running as|on behalf of|hello,?|welcome,?|dear) +${LOGIN}`,
  ],
  [
    'user',
    false,
    '\\bby\\b',
    `(?:^\\W{0,20}|\\b${ACTION}\\b.{0,80}? )by(?: user)?[ \\t:=]{1,60}["'<]?${LOGIN}`,
  ],
  [
    'user',
    false,
    'author|entity|operator|contact|\\bpi\\b|whoami',
    `(?:author|entity|operator|contact|\\bpi|whoami)${ASSIGNMENT}${LOGIN}`,
  ],
  ['user', false, ' -u|["\']-u', `[ "']-u${ARGUMENT}?${LOGIN}:`],
  // `ps aux`, Gaussian's archive entry, a two-column table, and a top-level directory.
  ['user', false, '^\\S+ +\\d+ +\\d+\\.\\d ', `^${LOGIN}\\+? +\\d+ +\\d+\\.\\d +\\d+\\.\\d +\\d+ +\\d+ `],
  ['user', false, '-\\d{4}\\\\', `\\\\${LOGIN}\\\\\\d\\d-[a-z]{3}-\\d{4}\\\\`],
  ['user', false, 'user|uid|owner|login', `\\| *${USER_KEY} *\\| *${LOGIN} *\\|$`],
  ['user', false, 'cd /|job(?: \\d+)? for', `(?:\\bcd /|\\bjob(?: \\d+)? for )${LOGIN}(?![\\w/])`],
  // Shell prompts, ssh errors and e-mail addresses.
  [
    'user',
    false,
    '@',
    `(?<![\\w.-])${LOGIN}@[a-z\\d][\\w-]{0,62}(?::[~/ ]|'s |[ :][^\\s\\]]{1,80}\\][$#]|[$#>] | \\S{1,80} %|\\.[a-z]|(?<=@[a-z-]{1,40}\\d{1,9})(?:[ )]|$))`,
  ],
  [
    'user',
    true,
    '-(?:mac|mbp|imac|lap|desk|think|pc)',
    `(?<![\\w-])(\\p{L}{2,30}?\\d{0,6})s?-(?:macbook|mbp|imac|laptop|desktop|thinkpad|pc\\b)`,
  ],
  ['project', true, 'acc[ot]|project|group|wckey', `(?<![a-z])${PROJECT_KEY}${ASSIGNMENT}${LOGIN}`],
  [
    'project',
    true,
    'account|project',
    `(?:\\b(?:account|project) ["'<‘\`]|--(?:account|project)${ARGUMENT})${LOGIN}`,
  ],
  ['project', true, 'group|gid=', `(?:User/Group: [\\w.-]+/|\\b(?:e?gid=|groups=|(?<=\\),))\\d+\\()${LOGIN}`],
  [
    'project',
    true,
    '[-r][-w][-xs][-r][-w]',
    `(?:^|\\s)[-dlcbps][-rwxsStT]{9}[.+@]? +\\d+ +\\S+ +${LOGIN} +\\d`,
  ],
  [
    'project',
    true,
    'acc[ot]|project|group|wckey|department',
    `^ ?(?:${PROJECT_KEY}|group|department)[ \\t]{2,}${LOGIN} *$`,
  ],
  [
    'project',
    false,
    'group|alloc|reservation|bank|charge|budget|grant|award',
    `(?:(?<![a-z] ?)group|(?<![a-z])group(?==)|(?:invalid|unknown) group|(?<![a-z_.:])alloc(?=: )|allocation|reservation|bank|budget|grant|award|charged? to)${ASSIGNMENT}${LOGIN}`,
  ],
  [
    'project',
    false,
    'account|project|grp |group |charged|billed|allocation |balance|budget|share',
    `\\b(?:account|project(?: code)?|grp|(?:for|of|in|to) group|(?:charged|billed) (?:to|against)|(?:balance|budget|fair-?share) (?:of|for)|newgrp|allocation(?= \\S*\\d)) +${LOGIN}`,
  ],
];

/** Letter case matters here: `-A` is an account, and `-a` an array. */
const CASE_SENSITIVE_CONTEXTS: Context[] = [
  [
    'project',
    true,
    '["\' ]-a',
    `(?:#SBATCH|#PBS|#COBALT|#\\$|\\b(?:sbatch|salloc|srun|qsub|sacct|squeue)\\b).{0,400}?[ "']-A${ARGUMENT}?${LOGIN}`,
  ],
  ['project', true, '["\' ]-[pg]', `(?:#BSUB|#PBS|#\\$|\\b[bq]sub\\b).{0,400}?[ "']-[PG]${ARGUMENT}${LOGIN}`],
  [
    'user',
    false,
    '\\bby\\b|author|owner|user|full name',
    `(?:\\b${ACTION.replaceAll(/(?<=[:|])\w/g, '\\w')} by:?|(?:[Aa]uthor|[Oo]wner|[Uu]ser|Full [Nn]ame):)[ \\t]{1,40}${FULL_NAME}`,
  ],
];

/** Parsing a pattern with Unicode properties is slow, and most logs need few of these. */
function createLazyPattern(source: string, flags: string): () => RegExp {
  let pattern: RegExp | undefined;
  return () => (pattern ??= new RegExp(source, flags));
}

const compileContexts = (contexts: Context[], flags: string) =>
  contexts.map(([kind, isCertain, keyword, source]) => ({
    kind,
    isCertain,
    keyword: new RegExp(keyword, 'i'),
    getPattern: createLazyPattern(source, flags),
  }));
const PATTERNS = [...compileContexts(CONTEXTS, 'gimu'), ...compileContexts(CASE_SENSITIVE_CONTEXTS, 'gmu')];

const ANY_KEYWORD = new RegExp([...new Set(PATTERNS.map(({ keyword }) => keyword.source))].join('|'), 'i');

/** Programs, as they appear on command lines and in backtraces. */
const PROGRAM =
  /(?<![\w./])\.\/([\w+-]{2,60})(?![\w/+-])|(?<![\w+-])([\w+-]{2,60})(?:\.(?:exe|x)\b|\(\w*\+0x)|\/bin\/([\w+-]{2,60})(?![\w/+-])/g;
/** The stem of a node's name in Slurm's messages. Directories such as `/scratch/CLUSTER` share it. */
const CLUSTER = / ON ([a-z]{3,30})-?[a-z]?\d/;
const PROGRAM_KEYWORD = /\.\/|\.(?:exe|x)\b|\+0x|\/bin\//;

export function findNamesInContext(text: string): NameCandidate[] {
  const names: NameCandidate[] = [];
  for (const { kind, isCertain, keyword, getPattern } of ANY_KEYWORD.test(text) ? PATTERNS : []) {
    if (!keyword.test(text)) continue;
    for (const [, name = ''] of text.matchAll(getPattern())) names.push({ name, kind, isCertain });
  }
  for (const [, relative, suffixed, installed] of PROGRAM_KEYWORD.test(text) ? text.matchAll(PROGRAM) : [])
    names.push({ name: relative ?? suffixed ?? installed ?? '', kind: 'public', isCertain: false });
  const cluster = CLUSTER.exec(text)?.[1];
  if (cluster) names.push({ name: cluster, kind: 'public', isCertain: false });
  return names;
}
