/** Infers user and project names from their position in a path. */
import type { NameCandidate } from './name-contexts.ts';
import { findPackageIndex, HOME, isGeneric, isSystemPath, PATH, PROJECT, splitPath } from './path-syntax.ts';
import { FILE_SUFFIX, isKnownName } from './vocabulary.ts';

/** Where an owner's name can stand. Deeper directories are the owner's own. */
const MAX_OWNER_DEPTH = 7;
/** A directory in which owners are found. Most lines have none, and skip the search for paths. */
const PATH_KEYWORD =
  /(?:home|user|people|staff|student|proj|prj|group|lab|cdirs|scratch|work|data|lus|fs|global|cluster|mnt|net|export|share|storage|nobackup|tmp|shm)\w{0,12}[/\\]|\/(?:[a-z]|sd|ws|\d)\d*\\?\/|[a-z]:[/\\]/i;
const LOGIN_LIKE = /^[a-z][a-z.]{2,}\d*$|^[a-z]{1,2}\d{3,}[a-z]*$/;

/** `/tmp/jdoe_4711` and `/dev/shm/cache-jdoe`. */
function findTemporaryOwners(parts: string[]): NameCandidate[] {
  const entry = parts.find((part) => !isKnownName(part)) ?? '';
  const names = FILE_SUFFIX.test(entry) ? [] : entry.split(/[-_@.]/).filter((word) => !isKnownName(word));
  return names.length === 1 && LOGIN_LIKE.test(names[0] ?? '')
    ? names.map((name) => ({ name, kind: 'user', isCertain: false }))
    : [];
}

/** `/lustre/projects/chem04/jdoe/run` and `/glade/derecho/scratch/jdoe`. */
function findStorageOwners(parts: string[]): NameCandidate[] {
  const owners: NameCandidate[] = [];
  for (const [index, name] of parts.entries()) {
    const parent = parts[index - 1];
    const previous = owners.at(-1);
    if (parent === undefined || isGeneric(name) || FILE_SUFFIX.test(name)) continue;
    if (previous?.isCertain) break;
    if (HOME.test(parent)) {
      // A profile such as `Maria Garcia` also yields each of its words.
      const names = new Set([name, ...name.split(' ').filter((word) => word.length > 2)]);
      for (const word of names) owners.push({ name: word, kind: 'user', isCertain: true });
    } else if (isGeneric(parent) && (!previous || /scratch/i.test(parent))) {
      const isProject = !previous && parts.slice(0, index).some((part) => PROJECT.test(part));
      owners.push({ name, kind: isProject ? 'project' : 'user', isCertain: false });
    } else if (owners.length === 1 && previous?.name === parent && LOGIN_LIKE.test(name)) {
      if (previous.kind === 'project' || /\d\d$/.test(name))
        owners.push({ name, kind: 'user', isCertain: false });
    }
  }
  return owners;
}

export function findPathOwners(text: string): NameCandidate[] {
  if (!PATH_KEYWORD.test(text)) return [];
  return [...text.matchAll(PATH)].flatMap(({ 0: path, groups }) => {
    if (groups?.relative ?? groups?.url ?? path.startsWith('~')) return [];
    const allParts = splitPath(path.replace(/\.$/, ''));
    const parts = allParts.slice(0, Math.min(MAX_OWNER_DEPTH, findPackageIndex(allParts)));
    if (!isSystemPath(allParts)) return findStorageOwners(parts);
    return /^\/(?:tmp|var\/tmp|dev\/shm)\//.test(path) ? findTemporaryOwners(parts) : [];
  });
}
