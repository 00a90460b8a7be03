import { REDACTION_PLACEHOLDER } from '../../model/placeholder.ts';

/** `name` is a path component and `value` an argument or table cell that is not on the allow-list. */
export type PrivateKind =
  'secret' | 'user' | 'email' | 'ip' | 'domain' | 'home' | 'project' | 'node' | 'name' | 'value' | 'hidden';

export interface Replacement {
  kind: PrivateKind;
  original: string;
  placeholder: string;
  /** The user chose to export `original` instead of `placeholder`. */
  isKept: boolean;
}

/** Host lists fold on the last number in a name, so node placeholders use letter suffixes. */
const toAlphabeticIndex = (index: number): string =>
  (index < 26 ? '' : toAlphabeticIndex(Math.floor(index / 26) - 1)) + String.fromCharCode(97 + (index % 26));

const toKey = (value: string): string => (value.includes('/') ? value : value.toLowerCase());
const PROTECTED_PLACEHOLDER = /<value-kept(\d+)>/g;

/** Assigns each private value one placeholder, numbered in order of first use. */
export class Placeholders {
  private readonly assigned = new Map<string, Replacement>();
  private readonly counts = new Map<PrivateKind, number>();
  private readonly protectedTexts: string[] = [];
  private readonly keptKeys: ReadonlySet<string>;

  constructor(keptValues: readonly string[] = []) {
    this.keptKeys = new Set(keptValues.map(toKey));
  }

  getOrCreate(kind: PrivateKind, matchedText: string): string {
    const original = this.restoreProtected(matchedText);
    const key = `${kind} ${toKey(original)}`;
    let replacement = this.assigned.get(key);
    if (!replacement) {
      const index = this.counts.get(kind) ?? 0;
      const suffix = kind === 'node' ? toAlphabeticIndex(index) : index + 1;
      const placeholder = index === 0 || kind === 'secret' ? `<${kind}>` : `<${kind}-${suffix}>`;
      const isKept = kind !== 'hidden' && this.keptKeys.has(toKey(original));
      replacement = { kind, original, placeholder, isKept };
      this.counts.set(kind, index + 1);
      this.assigned.set(key, replacement);
    }
    return replacement.isKept ? this.protect(original) : replacement.placeholder;
  }

  /** Returns a temporary placeholder for `text`, which later masks skip and `restoreProtected` reverts. */
  protect(text: string): string {
    return `<value-kept${this.protectedTexts.push(this.restoreProtected(text)) - 1}>`;
  }

  restoreProtected(text: string): string {
    return text.replace(
      PROTECTED_PLACEHOLDER,
      (match, index: string) => this.protectedTexts[Number(index)] ?? match,
    );
  }

  listReplacements(): Replacement[] {
    return [...this.assigned.values()];
  }
}

/** Redacts one kind of private value in `text`. `field` is the nearest key above `text`. */
export type Mask = (text: string, field: string) => string;

const PLACEHOLDER_SEPARATOR = new RegExp(`(${REDACTION_PLACEHOLDER.source})`);

/** Applies `transform` to each part of `text` between placeholders. */
export const mapOutsidePlaceholders = (text: string, transform: (part: string) => string): string =>
  text
    .split(PLACEHOLDER_SEPARATOR)
    .map((part, index) => (index % 2 ? part : transform(part)))
    .join('');
