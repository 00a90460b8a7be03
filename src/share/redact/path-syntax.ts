/** Finds paths in text and classifies their directories. */
import { REDACTION_PLACEHOLDER } from '../../model/placeholder.ts';

export const HOME = /^(?:\w*homes?(?:\d*|_\w+)|users?|u\d?|people|staff|students?|~.*)$/i;
export const PROJECT = /^(?:\w*(?:projects?|proj|prj|projappl)\d*|groups?|labs?|cfs|cdirs)$/i;
const STORAGE =
  /^(?:\w*(?:scratch|work|data|lustre|gpfs|beegfs|nfs)\d*|workspace|ws\d|lus|sd|\w?fs\d*|global|cluster|mnt|net|exports?|shared?|storage|nobackup|[a-z]|[a-z]:|\d+|\.*)$/i;
const SOFTWARE = /^(?:sw|soft|software|apps?|appl|opt|modules?|packages|easybuild|spack|common|cvmfs)$/;
const SYSTEM = /^(?:usr|lib\d*|s?bin|etc|dev|proc|sys|var|tmp|run|boot|gnu|nix|snap)$/;

/** A character of a path component. A placeholder counts as one, since secrets and addresses are masked first. */
const CHARACTER = `(?:[^\\s/\\\\:;,'"\`‘’“”()<>[\\]{}|=&*?]|${REDACTION_PLACEHOLDER.source}|(?<=[/\\\\][A-Z])')`;
const NAME = `${CHARACTER}+`;
const PROFILE = `(?<=Users[/\\\\]{1,4})${NAME}(?: \\p{Lu}${CHARACTER}*){1,3}`;
/** Spaces are accepted only in a directory name, which a separator ends. */
const createComponent = (nextWord: string): string =>
  `(?:${NAME}(?: (?:[-&]|\\(\\w{1,20}\\)|${nextWord})){1,6}(?=[/\\\\]\\S)(?<![-&])|${PROFILE}|${NAME})`;
const UNIX_COMPONENT = createComponent(`\\p{Lu}${CHARACTER}*`);
const WINDOWS_COMPONENT = createComponent(`(?![-.~])${NAME}`);
const SLASHES = '(?:\\\\?/)+';

export const PATH = new RegExp(
  [
    `(?<url>(?<![\\w+])(?!file:)[a-z][a-z\\d+]{1,12}://[^\\s/'"]{0,300}(?:/+${NAME})+|\\b(?:s3a?|gs|az|oss|abfss?|wasbs?)://${NAME})`,
    `(?:\\b[A-Za-z]:(?!//)|(?<![\\w/])/(?:mnt|cygdrive)/[a-z](?=/)|(?<![\\w/])/(?:Users|Volumes)(?=/)|(?<![\\w\\\\])\\\\{2,4}[\\w.$-]{2,}(?=\\\\))` +
      `(?:(?:\\\\+|/+)${WINDOWS_COMPONENT})+`,
    // A path starts after a delimiter or a compiler flag. A well-known root also matches inside interleaved text.
    `(?:(?<![\\w.~/)}\\]<\\\\-]|${REDACTION_PLACEHOLDER.source})|(?<=\\s-[A-Za-z]|file://)|(?=/(?:home|scratch|lustre|gpfs)\\d*/))` +
      `(?:${SLASHES}${UNIX_COMPONENT}){2,}`,
    `(?<![\\w~])~[\\w.-]{0,40}(?:/+${UNIX_COMPONENT})+`,
    `(?<relative>(?<![\\p{L}\\w.$@+%#~!^-])(?!-[A-Za-z]/)(?:[\\p{L}\\w.$@+-]{1,255}|(?<=[})]))(?:/+${NAME})+)`,
  ].join('|'),
  'gu',
);

export const splitPath = (path: string): string[] => path.split(/[/\\]+/).filter(Boolean);
export const isGeneric = (part: string): boolean => [HOME, PROJECT, STORAGE].some((kind) => kind.test(part));

/** Returns whether `parts` is in a system or software directory, as opposed to a user's or a project's. */
export function isSystemPath(parts: string[]): boolean {
  const [root = '', second = ''] = parts;
  if (SYSTEM.test(root) || SOFTWARE.test(root))
    return !(HOME.test(second) || /^(?:workspace|ws\d|scratch|projects?)$/i.test(second)) || root === 'run';
  const ownerIndex = parts.findIndex((part) => !isGeneric(part));
  return (
    SOFTWARE.test(parts[ownerIndex] ?? '') && !parts.slice(0, ownerIndex).some((part) => HOME.test(part))
  );
}

/** Directories in which all users create entries, usually named after themselves. */
export const isTemporaryPath = (parts: string[]): boolean =>
  /^(?:tmp|var|run|dev\/shm|dev\/mqueue)\//.test(parts.join('/'));

/** Directories that only packages and the kernel write to. */
const PACKAGE_DIRECTORY =
  /^(?:(?:usr\/)?(?:lib\d*|libexec|s?bin|include)|proc|sys(?!\/fs)|dev(?!\/shm|\/mqueue|\/mapper))\//;

/** Returns the index from which the components of `parts` belong to an installed package, or `parts.length`. */
export function findPackageIndex(parts: string[]): number {
  if (PACKAGE_DIRECTORY.test(parts.join('/'))) return 0;
  const index = parts.findIndex((part) => /^(?:site|dist)-packages$/.test(part));
  return index < 0 ? parts.length : index;
}
