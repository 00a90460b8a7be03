/** Redacts paths and URLs. A component stays only if it is on the allow-list, or names a file or a package. */
import {
  findPackageIndex,
  HOME,
  isGeneric,
  isSystemPath,
  isTemporaryPath,
  PATH,
  splitPath,
} from './path-syntax.ts';
import { mapOutsidePlaceholders, type Mask, type Placeholders } from './placeholders.ts';
import { isDocumentationDomain } from './domains.ts';
import { CODE_FILE_SUFFIX, FILE_SUFFIX, isKnownName, isKnownNameWord, NAME_WORD } from './vocabulary.ts';

export interface PathOptions {
  /** Returns whether `name` is one of the job's programs, partitions or nodes. */
  isPublicName: (name: string) => boolean;
  /** Redacts the user and project names that were learnt. */
  maskNames: Mask;
  keepPaths: boolean;
}

const BINARY_DIRECTORY = /^(?:lib|lib64|libexec|bin)$/;
const SOURCE_ROOT = /^(?:src|include|csrc|ompi|opal|orte|mca|prov|aten|c10|torch|third_party)$/;
const COMPILED_SOURCE_SUFFIX = /\.(?:[ch]|cc|cu|[ch]pp|cxx|f|f90)$/i;
const VERSIONED_PACKAGE = /^([a-z][\w+-]*?)[-_]v?\d+\.\d/i;
const VERSION = /^v?\d+\.\d/;
/** The host of these URLs is a server. In other schemes, such as `s3`, it is a bucket. */
const SERVER_URL = /^(?:https?|s?ftp|ssh|git|tcp|ofi\+\w+|postgres\w*|mysql|redis|mongodb\S*):/;
const RELATIVE_ROOT =
  /^(?:\.{1,2}|\$\w+|[\w.-]+\.(?:io|com|org|net|edu|gov)|(?:scratch|home|user|project|work|data|run|log|result|output|checkpoint|experiment)s?)?\//;
/** What follows an executable in a backtrace. */
const FRAME_SUFFIX = /^(?:\([\w+]*\) ?|\s?)\[0x|^\(\w*\+0x/;

/** Returns the index of the source tree that contains a source file, or `parts.length`. */
function findSourceRootIndex(parts: string[]): number {
  const index = CODE_FILE_SUFFIX.test(parts.at(-1) ?? '')
    ? parts.findIndex((part) => SOURCE_ROOT.test(part))
    : -1;
  return index < 0 ? parts.length : index;
}

class PathMask {
  private readonly placeholders: Placeholders;
  private readonly options: PathOptions;

  constructor(placeholders: Placeholders, options: PathOptions) {
    this.placeholders = placeholders;
    this.options = options;
  }

  private isPublicName(name: string): boolean {
    return this.options.isPublicName(name) || isKnownName(name);
  }

  /** `openmpi-4.1.5-k3xq7ab`, but not `jdoe-1.0`. */
  private isPublicPackage(component: string): boolean {
    const name = VERSIONED_PACKAGE.exec(component)?.[1];
    return name !== undefined && this.isPublicName(name);
  }

  /** Replaces the span from the first to the last unknown word: `triton_cache_jdoe` becomes `triton_cache_<name>`. */
  maskComponent(component: string): string {
    return mapOutsidePlaceholders(this.options.maskNames(component, ''), (part) => {
      const stem = part.replace(FILE_SUFFIX, '');
      const unknownWords = [...stem.matchAll(NAME_WORD)].filter(
        ([word]) => !isKnownNameWord(word) && !this.isPublicName(word),
      );
      const [first, last] = [unknownWords[0], unknownWords.at(-1)];
      if (!first || !last || this.isPublicName(stem)) return part;
      // An initial belongs to the login: `j.doe`.
      const start = stem.slice(0, first.index).replace(/(?<!\p{L})\p{L}[._-]$/u, '').length;
      const end = last.index + last[0].length;
      return (
        part.slice(0, start) + this.placeholders.getOrCreate('name', part.slice(start, end)) + part.slice(end)
      );
    });
  }

  /** Masks each component of `path` for which `isTrusted` returns false, and preserves the separators. */
  private maskComponents(path: string, isTrusted: (part: string, index: number) => boolean): string {
    let index = 0;
    return path.replace(/[^/\\]+/g, (part) => (isTrusted(part, index++) ? part : this.maskComponent(part)));
  }

  private maskSystemPath(path: string, isExecutable: boolean): string {
    const parts = splitPath(path);
    const isTemporary = isTemporaryPath(parts);
    const binaryIndex = isTemporary ? -1 : parts.findIndex((part) => BINARY_DIRECTORY.test(part));
    const packageIndex = Math.min(
      findPackageIndex(parts),
      findSourceRootIndex(parts),
      binaryIndex < 0 ? Infinity : binaryIndex,
    );
    const hasOwner = !parts.slice(0, -1).every(isKnownName);
    return this.maskComponents(path, (part, index) => {
      // Caches shard their entries by two characters of a hash.
      if (index >= packageIndex || (index > 1 && part.length <= 2)) return true;
      if (index === parts.length - 1 && (isExecutable || /\.so\b/.test(part))) return true;
      if (index === parts.length - 1 && FILE_SUFFIX.test(part)) return hasOwner || !isTemporary;
      return !isTemporary && (this.isPublicPackage(part) || VERSION.test(part));
    });
  }

  /** Returns the start of the suffix that identifies the file but not its owner: `lib/libmpi.so.40`, `site-packages/torch/…`. */
  private findPublicSuffixIndex(parts: string[], isExecutable: boolean): number {
    const packageIndex = findPackageIndex(parts);
    if (packageIndex > 0 && packageIndex < parts.length) return packageIndex;
    const last = parts.length - 1;
    const [parent = '', name = ''] = parts.slice(-2);
    if (last === 0 || (HOME.test(parent) && !parent.startsWith('~'))) return parts.length;
    if (last > 1 && BINARY_DIRECTORY.test(parent)) return last - 1;
    const isBelowOwner = !parts.slice(1, -1).every(isGeneric) || parent.startsWith('~');
    const isPublic =
      isExecutable || /^build/.test(parent) || (/\p{L}/u.test(name) && this.isPublicName(name));
    return FILE_SUFFIX.test(name) || (isBelowOwner && isPublic) ? last : parts.length;
  }

  private maskPrivatePath(path: string, isExecutable: boolean): string {
    const parts = splitPath(path);
    const suffixIndex = this.findPublicSuffixIndex(parts, isExecutable);
    const directories = parts.slice(0, suffixIndex);
    const kind = directories.slice(0, 3).some((part) => HOME.test(part)) ? 'home' : 'project';
    const separator = path.includes('/') ? '/' : '\\';
    const directory = (/^(?:\\\\|\/)?/.exec(path)?.[0] ?? '') + directories.join(separator);
    // Where no directory names the owner, the file name may: `/data/ckpt_jdoe.pt`.
    const mayNameOwner =
      (/scratch|nobackup/i.test(directory) || /[_-]/.test(parts.at(-1) ?? '')) &&
      directories.every((part) => isGeneric(part) || isKnownName(part)) &&
      !directory.startsWith('~') &&
      suffixIndex === parts.length - 1 &&
      !isExecutable &&
      !CODE_FILE_SUFFIX.test(path);
    const suffix = parts.slice(suffixIndex).map((part) => (mayNameOwner ? this.maskComponent(part) : part));
    return [this.placeholders.getOrCreate(kind, directory), ...suffix].join('/');
  }

  maskAbsolutePath(path: string, nextText: string): string {
    const isExecutable = FRAME_SUFFIX.test(nextText);
    return isSystemPath(splitPath(path))
      ? this.maskSystemPath(path, isExecutable)
      : this.maskPrivatePath(path, isExecutable);
  }

  maskRelativePath(path: string, nextText: string): string {
    const parts = splitPath(path);
    // `__FILE__` and `__LINE__` in a library's message: a path within its source tree.
    const isSourceLocation = COMPILED_SOURCE_SUFFIX.test(path) && /^[:(]\d|^ at line/.test(nextText);
    const packageIndex = isSourceLocation ? 0 : Math.min(findPackageIndex(parts), findSourceRootIndex(parts));
    const isProgram = /^\.\/[^/]+$|(?:bin|build)\/[^/]+$/.test(path);
    return this.maskComponents(
      path,
      (part, index) =>
        index >= packageIndex ||
        // A variable, or a host name, which the domain mask handles.
        (index === 0 && /^\$\w+$|\.(?:io|com|org|net|edu|gov)$/.test(part)) ||
        this.isPublicPackage(part) ||
        (index === parts.length - 1 && (isProgram || FILE_SUFFIX.test(part))),
    );
  }

  maskUrl(url: string): string {
    const [, scheme = '', host = '', path = ''] = /^(.*?:\/\/)([^/]*)(.*)$/.exec(url) ?? [];
    if (!SERVER_URL.test(url)) return scheme + this.maskPrivatePath(host + path, false);
    if (isDocumentationDomain(host)) return url;
    return scheme + host + this.maskComponents(path, (part) => FILE_SUFFIX.test(part));
  }
}

/** Fields that hold the path of an input file or of a job's directory. */
const PATH_FIELDS = /^(?:file|name|directory)$/;

export function createPathMask(placeholders: Placeholders, options: PathOptions): Mask {
  const mask = new PathMask(placeholders, options);
  return (text, field) => {
    if (field === 'directory' && !text.includes('/') && !options.keepPaths) return mask.maskComponent(text);
    return text.replace(
      PATH,
      (match, url: string | undefined, relative: string | undefined, offset: number) => {
        // Excludes `read/write` and `MB/s`.
        const isProse = relative && !RELATIVE_ROOT.test(match) && !FILE_SUFFIX.test(match.replace(/\.$/, ''));
        if (isProse && !PATH_FIELDS.test(field)) return match;
        if (options.keepPaths && !(url && SERVER_URL.test(url))) return placeholders.protect(match);
        const path = match.replace(/(?<=[^./])\.{1,3}$/, '');
        const end = offset + match.length;
        const nextText = text.slice(end, end + 200);
        const maskedPath = url
          ? mask.maskUrl(path)
          : relative
            ? mask.maskRelativePath(path, nextText)
            : mask.maskAbsolutePath(path, nextText);
        return maskedPath + match.slice(path.length);
      },
    );
  };
}
