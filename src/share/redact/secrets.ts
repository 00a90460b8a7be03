/** Redacts tokens, keys and passwords. */
import { createLiteralReplacer } from './literals.ts';
import type { Mask, Placeholders } from './placeholders.ts';
import { isKnownName } from './vocabulary.ts';

/** Suffixes of keys that hold secrets. Excludes `tokens`, `tokenizer` and the shell's `PWD`. */
const NAME =
  '(?:pass(?:word|wd|phrase)|[_-](?:pass|pwd?|key|auth|pat|jwt|pin|creds?)|\\b(?:pass|pw|passcode)(?==)|\\bpwd(?==[^/~<])|(?:db|pg|ssh|admin|user)pass|(?:api|access|secret|private|auth|licen[cs]e|account)key|' +
  '(?<!unexpected |invalid |[be]os_|pad_|per_)token|secret|credentials?|cookie|signature|\\bsig(?==\\w{12})|precondition_transports)';
const VALUE = `(?:"(?<double>[^"]+)"|'(?<single>[^']+)'|["']?(?<bare>[^\\s"']+))`;
/** For ambiguous keys, the value must mix letters and digits. */
const createMixedValuePattern = (length: number): string =>
  `["']?(?<bare>(?=[\\w+/!-]{0,40}\\d)(?=\\d{0,40}[a-z])(?!0x)[a-z\\d]{${length}}[^\\s"']*)`;

/** Without a separator, `name value` may be prose, so the value is a secret only if it is not on the allow-list. */
const UNLISTED_VALUE = `["']?(?<unlisted>[^\\s"'=:<(-][^\\s"']{3,})`;

const KEY_VALUE_PATTERNS = [
  // A Python argument list, a dotted leader, XML, and csh or module syntax.
  `["']--?[\\w-]{0,40}?(?:${NAME}|pass|key)\\\\?["'], ?\\\\?(?!["']-)${VALUE}`,
  `${NAME} ?\\.{3,200}:? ?${VALUE}`,
  `<\\w{0,30}${NAME}>(?<bare>[^<]+)</`,
  `\\b(?:setenv|set) +\\w{0,60}?(?:${NAME}|key)(?:_id)?[ \\t]+(?!=)(?=\\S+$|["'])${VALUE}`,
  `\\b(?:login|sshpass|mongo\\w*)\\b.{0,200}?[ "']-p(?:["'], ?| +|=)?${VALUE}`,
  `\\blftp\\b.{0,200}? -u [\\w.@-]{1,80},${VALUE}`,
  `\\bredis-cli\\b.{0,200}? -a +${VALUE}`,
  `\\b(?:echo|printf) +${VALUE} *\\| *(?:kinit|sudo -S|\\w+ login|.{0,200}?--pass\\w*-(?:stdin|fd))`,
  `auth(?:=\\(|\\()["'][^"']{1,80}["'], ?${VALUE}`,
  `\\bidentified by ${VALUE}`,
  `(?:pass(?:word|wd|phrase)|(?<!unexpected |invalid |near |[be]os[_ ]|pad[_ ]|per[_ ])token|secret|(?:api|access|licen[cs]e)[ _-]?key)(?: is| was| for \\S{1,60}:)?[ \\t]{1,40}${UNLISTED_VALUE}`,
  `(?:api|access|licen[cs]e) key ?[=:] ?${UNLISTED_VALUE}`,
  `(?:pass(?:word|wd)|token|secret|api[ _-]?key)(?:(?:_[a-z]{1,20}){0,3} ?[=:] ?| )${createMixedValuePattern(8)}`,
  `\\bkey ?[=:] ?${createMixedValuePattern(16)}`,
  `[?&](?:key|code|auth|sig)=(?<bare>[^\\s"'&]+)`,
  `\\bmysql\\w*\\b.{0,200}?[ "']-p(?<bare>[^\\s"']+)`,
  `/(?:services/T\\w+/B\\w+|webhooks/\\d+)/(?<bare>[\\w-]+)`,
  `${NAME}(?:_id|_?\\d)?\\\\?["'\\]]{0,2} {0,40}(?:=>|[=:])[ \\t]{0,40}${VALUE}`,
  `(?:--[\\w-]{0,30}?(?:pass(?:word|wd|phrase)?|pwd?|token|secret|key|auth|credentials?)|wandb login|\\bpassword is) +(?!-)${VALUE}`,
  `(?:authorization["']?: *["']?(?:(?:basic|bearer|token|digest) +)?|\\bbearer +)(?<bare>[^\\s"']+)`,
  `://[^\\s/:@]{0,100}:(?<bare>[^\\s/]{1,300})(?=@)`,
  `(?:[ "']-u|--(?:proxy-)?user)(?:["'], ?|[ =])?["']?[\\w.@-]{1,80}[:%](?<bare>[^\\s"']+)`,
].map((source) => new RegExp(source, 'gid'));

const TOKEN_FORMATS = new RegExp(
  [
    '-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?(?:-----END [A-Z ]*-----|$)',
    '(?<![A-Za-z\\d])(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|sk[-_]|rk_(?=live|test)|pypi-|npm_|nvapi-|AIza|ya29\\.)(?=[\\w-]{0,60}[A-Z\\d])[\\w-]{16,}',
    '\\bhf_[A-Za-z\\d]{20,}',
    '\\bA[KS]IA[A-Z\\d]{12,}',
    '\\beyJ[\\w-]{8,}(?:\\.[\\w-]*){0,2}',
    '(?<![A-Za-z\\d])(?=\\d{0,31}[a-fA-F])[a-fA-F\\d]{32,}(?![A-Za-z\\d])',
  ].join('|'),
  'g',
);
const BASE64 = /(?<![\w+/])[A-Za-z\d+/]{32,}={0,2}(?![\w+/])/g;

/** Random text switches between digits, uppercase and lowercase far more often than a path or a symbol name. */
function isLikelyRandom(text: string): boolean {
  const runs = text.match(/[A-Z]+|[a-z]+|\d+/g) ?? [];
  return runs.length > text.length * 0.45 && /[A-Z]/.test(text) && /[a-z]/.test(text);
}

/** Flags such as `USE_AUTH=1`, and the text that follows an unanswered password prompt. */
const NON_SECRET_VALUE =
  /^(?:<(?:secret|value-kept\d+)>.*|\d|true|false|none|null|yes|no|permission)[,;.)]*$/i;

const isProse = (word: string): boolean => isKnownName(word) || /^[~.]?\//.test(word);

function findSecretRanges(text: string, pattern: RegExp): [start: number, end: number][] {
  return [...text.matchAll(pattern)].flatMap(({ indices }) => {
    const { double, single, bare, unlisted } = indices?.groups ?? {};
    if (unlisted && isProse(text.slice(...unlisted))) return [];
    const span = double ?? single ?? bare ?? unlisted;
    return span && !NON_SECRET_VALUE.test(text.slice(...span)) ? [span] : [];
  });
}

/** Every key-value pattern contains one of these. Most lines have none, and skip the patterns. */
const KEYWORD =
  /pass|pw|key|auth|[_-](?:pat|pin)\b|jwt|cred|token|secret|cookie|sig[n=]|precond|login|mysql|mongo|redis|identified|kinit|sudo|bearer|services\/|webhooks|:\/\/|-u/i;
const selectPatterns = (text: string): RegExp[] => (KEYWORD.test(text) ? KEY_VALUE_PATTERNS : []);

/** Returns the secrets that are distinctive enough to be redacted where their key is absent. */
export function findSecrets(text: string): string[] {
  return selectPatterns(text)
    .flatMap((pattern) => findSecretRanges(text, pattern))
    .map((span) => text.slice(...span).replace(/[,;.)\]}]{1,9}$/, ''))
    .filter((secret) => secret.length >= 6 && secret.length <= 500 && !isProse(secret));
}

export function createSecretMask(placeholders: Placeholders, secrets: Iterable<string>): Mask {
  const maskSecret = (secret: string): string => placeholders.getOrCreate('secret', secret);
  const maskCollectedSecrets = createLiteralReplacer(secrets, maskSecret);

  const maskKeyValues = (text: string, pattern: RegExp): string => {
    let offset = 0;
    const parts = findSecretRanges(text, pattern).map(([start, end]) => {
      const part = text.slice(offset, start) + maskSecret(text.slice(start, end));
      offset = end;
      return part;
    });
    return parts.join('') + text.slice(offset);
  };

  return (text) => {
    const withoutTokens = text
      .replace(TOKEN_FORMATS, maskSecret)
      .replace(BASE64, (run) => (isLikelyRandom(run) ? maskSecret(run) : run));
    return maskCollectedSecrets(selectPatterns(text).reduce(maskKeyValues, withoutTokens));
  };
}
