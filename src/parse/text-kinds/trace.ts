/** Finds the commands that a shell prints under `set -x`, behind the default prompt (`PS4`) or a custom one. */
import type { RegionMarker } from './line-ranges.ts';
import { findStringEnd, isShellCode, stripLiterals } from './shell-syntax.ts';

const COMMAND_START = String.raw`[A-Za-z_]\w*\+?=|'|\[\[? |\(\( |[.:](?: |$)|[a-z_./~][\w./+@-]*(?: |$)`;
/** Such as `(job.sh:12):`, `[10:15:00]`, `main():` or `job.sh:3>`. */
const PROMPT_FIELD = String.raw`\[[^\]]{1,80}\]:?|[^\s'"=]{0,80}[:>)|+]|(?:[^\s'"=]{0,80}:)?\d[\d.-]{0,24}`;
const PLUS_PROMPT = new RegExp(
  String.raw`^\++(?!\+) ?(?:(?:${PROMPT_FIELD}) +){0,4}(?<= )(?=${COMMAND_START})`,
);
/** Without plus signs, a prompt is recognised by the commands that commonly take text as an argument. */
const CUSTOM_PROMPT =
  /^(?:[^'"]{0,80}?[\d:>)\]|$#+*=-] ?)?(?=(?:echo|printf|logger|trap|[ezf]?grep|sed|awk|mailx?) (?:['"]|-[-\w]+ )|(?:export|declare -x) \w+=|module (?:load|purge)\b|[A-Z_]{3,}='|'\[' |\[\[ )/;
/** A shell or a launcher may quote the command that failed. */
const FAILURE_REPORT = /error|fail|fault|kill|abort|terminat|exit|cannot|signal|illegal|exception|: line \d/i;
const MAX_CUSTOM_PROMPTS = 4;

function findPrompt(text: string): string | undefined {
  const plusPrompt = PLUS_PROMPT.exec(text)?.[0];
  if (plusPrompt) return /\b(?:error|fatal):/i.test(plusPrompt) ? undefined : plusPrompt;
  const prompt = CUSTOM_PROMPT.exec(text)?.[0];
  return prompt === undefined || FAILURE_REPORT.test(prompt) ? undefined : prompt;
}

/** Patterns for the custom prompts among `prompts`, with any line number or time in them. */
function createPromptPatterns(prompts: (string | undefined)[]): RegExp[] {
  const sources = prompts.flatMap((prompt) =>
    prompt && !prompt.startsWith('+') ? prompt.replace(/\W/g, '\\$&').replace(/\d+/g, '\\d+') : [],
  );
  return [...new Set(sources)].slice(0, MAX_CUSTOM_PROMPTS).map((source) => new RegExp(`^${source}`));
}

export const markTraces: RegionMarker = (texts, kinds) => {
  const prompts = texts.map((text, index) => (kinds[index] === 'output' ? findPrompt(text) : undefined));
  const patterns = createPromptPatterns(prompts);
  // Output may have the same prefix, so the rest of the line must be code.
  const findKnownPrompt = (text: string): string | undefined =>
    patterns
      .map((pattern) => pattern.exec(text)?.[0])
      .find((prompt) => prompt && isShellCode(stripLiterals(text.slice(prompt.length))));
  for (let index = 0; index < texts.length; index++) {
    const text = texts[index] ?? '';
    const prompt = kinds[index] === 'output' ? (prompts[index] ?? findKnownPrompt(text)) : undefined;
    if (prompt === undefined) continue;
    const end = findStringEnd(texts, index, stripLiterals(text.slice(prompt.length)));
    kinds.fill('trace', index, end + 1);
    index = end;
  }
};
