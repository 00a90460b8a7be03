/** Learns the names and secrets in a text, so that they are also redacted where they stand without context. */
import type { LearntValues } from '../../model/diagnosis.ts';
import { findNamesInContext, type NameCandidate } from './name-contexts.ts';
import { findPathOwners } from './path-owners.ts';
import { findSecrets } from './secrets.ts';
import { findNamesInTables } from './tables.ts';
import { FILE_SUFFIX, isKnownName, isKnownWord, SOFTWARE_WORDS } from './vocabulary.ts';

/** Generic account names and common words that occur even in certain contexts. Replacing them would corrupt the evidence. */
const STOP_WORDS = new Set(
  `root user users admin nobody guest test tests default none null unknown true false home project group all failed
   node host local share shared public private tmp temp build builds src source code lib bin run runs job jobs
   data cache input output results logs file files model models app apps env envs opt software install staff wheel
   proxy execd main gpu cpu rank task error invalid permission cannot unable no undefined sge system
   the and not is in to for of on or at has was with that this id name request requested defined signal
   buffer memory limit limits time process processes space program function application environment script`.split(
    /\s+/,
  ),
);

/** Counts, versions, times and UUIDs. An account such as `2024_117` or `1234-56` is none of these. */
const QUANTITY = /^(?:\d{1,4}|\d+\.[\d.]+\w*|\d+m\d+\.\d+s|0x\w+|[\da-f]{8}-[\da-f-]{27}|\d+[kmgt]i?b?)$/i;

/** `mesh.h5` and `train.rec`, but not `j.doe`. */
const isFileName = (name: string): boolean =>
  FILE_SUFFIX.test(name) || isKnownWord(/^(\w{3,})\./.exec(name)?.[1] ?? '');

function isPlausibleName(
  { name, kind, isCertain }: NameCandidate,
  publicNames: ReadonlySet<string>,
): boolean {
  const key = name.toLowerCase();
  if (
    key.length < 2 ||
    key.includes('<') ||
    STOP_WORDS.has(key) ||
    SOFTWARE_WORDS.has(key) ||
    QUANTITY.test(key)
  )
    return false;
  if (isCertain) return kind === 'project' || /\p{L}/u.test(key);
  if (/^\d+[_-]\d+$/.test(key)) return kind === 'project';
  return key.length > 2 && !isKnownName(name) && !publicNames.has(key) && !isFileName(key);
}

/** `lines` must be in printed order. `publicNames` are the job's programs, partitions and nodes, in lower case. */
export function learnValues(lines: readonly string[], publicNames: Iterable<string> = []): LearntValues {
  const candidates = new Map<string, NameCandidate>();
  const addCandidate = (candidate: NameCandidate): void =>
    void candidates.set(`${candidate.kind} ${candidate.isCertain} ${candidate.name}`, candidate);
  const secrets = new Set<string>();
  findNamesInTables(lines).forEach(addCandidate);
  for (const line of new Set(lines)) {
    findNamesInContext(line).forEach(addCandidate);
    findPathOwners(line).forEach(addCandidate);
    for (const secret of findSecrets(line)) secrets.add(secret);
  }

  const listNames = (
    kind: NameCandidate['kind'],
    isIncluded: (candidate: NameCandidate) => boolean,
  ): string[] => [
    ...new Set(
      [...candidates.values()]
        .filter((candidate) => candidate.kind === kind && isIncluded(candidate))
        .map(({ name }) => name.toLowerCase()),
    ),
  ];
  const programs = listNames('public', () => true);
  const allPublicNames = new Set([...publicNames, ...programs]);
  // A truncated line can end in the start of a name, such as `/home/com` for `/home/compton`.
  const sortedNames = listNames('user', () => true).sort();
  const prefixes = new Set(
    sortedNames.filter((name, index) => isKnownName(name) && sortedNames[index + 1]?.startsWith(name)),
  );
  const isPrivate = (candidate: NameCandidate): boolean =>
    isPlausibleName(candidate, allPublicNames) && !prefixes.has(candidate.name.toLowerCase());
  return {
    users: listNames('user', isPrivate),
    projects: listNames('project', isPrivate),
    secrets: [...secrets],
    publicNames: programs,
  };
}
