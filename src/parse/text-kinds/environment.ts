/** Finds the output of `env`, `printenv`, `declare -x`, `set` and `module show`. */
import { findClosingLine, type RegionMarker } from './line-ranges.ts';
import { findStringEnd, stripLiterals } from './shell-syntax.ts';

const VARIABLE = /^[A-Za-z_]\w*=/;
const UPPER_CASE_VARIABLE = /^\s*(?:[A-Z]{3,}|[A-Z_][A-Z\d]*_\w*)=/;
/** An epilogue's or a program's report, which may follow a dump directly. */
const RESULT_VARIABLE = /^\s*(?:\w*exit_?(?:code|status)|job_?(?:state|id)|error|fatal|rc|status)=/i;
/** A program's fields, as in `NSTEP= 1 X= 2`. Only inside a dump is this a variable whose value has spaces. */
const FIELD_LIST = /^\s*\w+=(?:\s+\S|[^\s"']*\s+[A-Za-z_][\w()]* ?=)/;
const LOGIN_VARIABLE = /^(?:PATH|HOME|SHELL|PWD|SHLVL|USER|LANG|LOGNAME)=/;
const DECLARATION = /^(?:declare|typeset) -[-a-zA-Z]+ \w+/;
const FUNCTION_START = /^(?:BASH_FUNC_\S+|\w+)=\(\) \{|^[\w:.-]+ \(\)$/;
const MODULE_COMMAND =
  /^\s*(?:(?:setenv|pushenv|unsetenv|(?:prepend|append|remove)[-_]path|set[-_]alias|set_shell_function|depends_on|whatis|help|family|LmodError|LmodMessage) ?\(["[]|(?:setenv|unsetenv|(?:prepend|append|remove)-path|module-whatis|set-alias)(?:\t| {2}))/;
/** `env` prints a multi-line value without quotes. */
const MAX_VALUE_LINES = 4;

/** The index of the last line of a function, declaration or module command that starts in line `start`. */
function findDefinitionEnd(texts: string[], start: number): number | undefined {
  const text = texts[start] ?? '';
  if (FUNCTION_START.test(text)) {
    if (text.endsWith('()') && texts[start + 1] !== '{') return undefined;
    return /[; ] ?\}$/.test(text) ? start : findClosingLine(texts, start, (other) => other === '}');
  }
  if (DECLARATION.test(text)) return findStringEnd(texts, start, stripLiterals(text));
  if (!MODULE_COMMAND.test(text)) return undefined;
  const isOpen = text.includes('([[') && !text.includes(']])');
  return isOpen ? findClosingLine(texts, start, (other) => other.includes(']])')) : start;
}

export const markDefinitions: RegionMarker = (texts, kinds) => {
  for (let index = 0; index < texts.length; index++) {
    const end = kinds[index] === 'output' ? findDefinitionEnd(texts, index) : undefined;
    if (end === undefined) continue;
    kinds.fill('environment', index, end + 1);
    index = end;
  }
};

export const markVariables: RegionMarker = (texts, kinds) => {
  const isVariable = (index: number, pattern: RegExp): boolean =>
    kinds[index] === 'environment' ||
    (pattern.test(texts[index] ?? '') && !RESULT_VARIABLE.test(texts[index] ?? ''));
  const isBetweenVariables = (index: number): boolean =>
    kinds[index - 1] === 'environment' &&
    isVariable(index + 1, UPPER_CASE_VARIABLE) &&
    !FIELD_LIST.test(texts[index + 1] ?? '');
  /** The names in the current dump. A repeated name starts another process's dump. */
  const names = new Set<string>();
  let isFullDump = false;
  let lastIndex = -Infinity;
  texts.forEach((text, index) => {
    const gapLineCount = index - lastIndex - 1;
    if (!isVariable(index, UPPER_CASE_VARIABLE) && !(gapLineCount === 0 && isVariable(index, VARIABLE)))
      return;
    if (
      kinds[index] === 'output' &&
      FIELD_LIST.test(text) &&
      !(isFullDump && gapLineCount === 0) &&
      !isBetweenVariables(index)
    )
      return;
    const [name = ''] = text.split('=', 1);
    const isValueGap =
      isFullDump && gapLineCount <= MAX_VALUE_LINES && !names.has(name) && isVariable(index + 1, VARIABLE);
    if (gapLineCount > 0 && isValueGap) kinds.fill('environment', lastIndex + 1, index);
    else if (gapLineCount > 0) {
      names.clear();
      isFullDump = false;
    }
    if (kinds[index] === 'output') kinds[index] = 'environment';
    names.add(name);
    // `env` prints `_` last.
    isFullDump = name !== '_' && (isFullDump || LOGIN_VARIABLE.test(text));
    lastIndex = index;
  });
};
