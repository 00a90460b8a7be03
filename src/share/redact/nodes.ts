/** Optional redaction of node names. The last number is kept, so `cn[01-04]` becomes `<node>[01-04]` and still folds. */
import { stripDomain } from '../../parse/host-list.ts';
import { mapOutsidePlaceholders, type Mask, type Placeholders } from './placeholders.ts';

const NUMBER = '(?:\\d*\\[[\\d,-]+\\]|\\d+)';
const NUMBERS = new RegExp(NUMBER, 'g');
const LAST_NUMBER = new RegExp(`${NUMBER}(?=[^\\d[]*$)`);

/** Contexts that can contain only a node name. */
const NODE_NAME_CONTEXT =
  /(?:\w@|\b(?:host(?:name)?|node(?:list|name)?)(?:\(s\))?(?: ?[:=] *<?| <)|\b(?:on|to|from|host|node) (?=[a-z-]+\d)|\[(?=[\w.-]+:\d+[\]:])(?![\w-]+\.(?:[ch]|cc|cpp|py|f90):))([a-z][\w-]{0,62})|(?<![\w.-])([a-z][\w-]{0,62}\d)(?:\.[a-z][\w-]*){2}/gi;
const NON_NODE_NAME =
  /^(?:localhost|unknown|none|null|plt|(?:proxy|rank|node|host|cli_|glibc_?)\d?|glibc.*)$/i;

const MAX_NAME_LENGTH = 255;
const MAX_SEGMENTS = 12;
/** Alphanumeric segments joined by hyphens and underscores. A node name is any run of whole segments. */
const COMPOUND_WORD = /(?:[\w-]|\[[\d,-]+\])+/g;
const SEGMENT_BOUNDARY = /([_-]+)(?![\d,-]{0,200}\])/;

/** Generalises the numbers in `name`: `r1n04` and `r2n[01-08]` both have the key `r#n#`. */
const toNodeKey = (name: string): string => name.toLowerCase().replace(NUMBERS, '#');

/** Returns a predicate for `nodes`, and for names that differ from one only in their numbers. */
export function createNodePredicate(nodes: Iterable<string>): (name: string) => boolean {
  const names = Array.from(nodes, stripDomain).filter(
    (name) => name.length <= MAX_NAME_LENGTH && /[a-z]/i.test(name) && name !== 'localhost',
  );
  const keys = new Set(names.map(toNodeKey));
  return (name) => name.length <= MAX_NAME_LENGTH && keys.has(toNodeKey(name));
}

export function findNodeNames(text: string): string[] {
  return Array.from(
    text.matchAll(NODE_NAME_CONTEXT),
    ([, name = '', beforeDomain]) => beforeDomain ?? name,
  ).filter((name) => !NON_NODE_NAME.test(name));
}

export function createNodeMask(placeholders: Placeholders, isNode: (name: string) => boolean): Mask {
  const getNodePlaceholder = (name: string): string => {
    const number = LAST_NUMBER.exec(name)?.[0] ?? '';
    const pattern = name.replace(LAST_NUMBER, '#');
    const placeholder = placeholders.getOrCreate('node', pattern);
    return placeholders.restoreProtected(placeholder) === pattern ? name : placeholder + number;
  };

  const maskWord = (word: string): string => {
    // Segments are at even indexes, and separators at odd ones.
    const parts = word.split(SEGMENT_BOUNDARY);
    let result = '';
    for (let start = 0, end; start < parts.length; start = end + 1) {
      end = Math.min(parts.length, start + 2 * MAX_SEGMENTS - 1);
      while (end > start && !isNode(parts.slice(start, end).join(''))) end -= 2;
      result += end > start ? getNodePlaceholder(parts.slice(start, end).join('')) : parts[start];
      end = Math.max(end, start + 1);
      result += parts[end] ?? '';
    }
    return result;
  };
  return (text) => mapOutsidePlaceholders(text, (part) => part.replace(COMPOUND_WORD, maskWord));
}
