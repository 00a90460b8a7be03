/** Renders command templates. A value is substituted only as an operand, never as an option or as executable code. */
import type { Template } from '../rules/rule.ts';
import { REDACTION_PLACEHOLDER } from '../model/placeholder.ts';
import { evaluateExpression, TEMPLATE_VARIABLE, resolveOptionalSections, type Scope } from './template.ts';
import { toSingleLine } from './text.ts';

const NUMBER = /^\d{1,12}$/;
const HOST = /^[A-Za-z\d][\w.-]*$/;

const VALUE_PATTERNS = new Map(
  Object.entries({
    rank: NUMBER,
    peerRank: NUMBER,
    pid: NUMBER,
    worldSize: NUMBER,
    nodes: NUMBER,
    ranksPerNode: NUMBER,
    cpus: NUMBER,
    ranks: /^\d[\d,-]*$/,
    host: HOST,
    peer: HOST,
    hosts: /^[A-Za-z\d][\w.,[\]-]*$/,
    partition: /^\w[\w.,-]*$/,
    jobId: /^[\dƒf][\w.+[\]-]*$/,
  }),
);

const MAX_VALUE_LENGTH = 400;
const NEEDS_NO_QUOTES = /^[\w./][\w.,:/@%+=-]*$/;

/** Programs that execute, download or delete their operands, or pass them to another shell. */
const UNSAFE_PROGRAMS = [
  '(?:mpi|s|ap|js|ib|prte|p|torch)run|mpiexec[\\w.]*|flux|sbatch|salloc|[qb]sub|ssh|pdsh|clush',
  '(?:ba|z|t?c)?sh|source|eval|exec|env|export|sudo|time|timeout|watch|xargs|nohup|python[\\d.]*|perl|julia|make',
  'valgrind|[sl]trace|perf|numactl|taskset|compute-sanitizer|cuda-memcheck|singularity|apptainer|--args|run',
  'install|load|curl|wget|git|scp|rsync|rm|mv|cp|ln|dd|tee|chmod|chown|truncate|p?kill|killall|scancel|qdel',
].join('|');
const UNSAFE_OPERAND_CONTEXT = new RegExp(`(?:^|[\\s/])(?:${UNSAFE_PROGRAMS})\\s|^\\s*\\.\\s|>\\s*\\S*$`);
const ONLY_ASSIGNMENTS = /^\s*(?:\w+=\S*\s+)*[./]*$/;

/** Returns the last simple command of `line`. A command substitution does not start a new one. */
function getLastCommand(line: string): string {
  const withoutSubstitutions = line.replace(/\$\([^()]*\)|`[^`]*`/g, 'x');
  return withoutSubstitutions === line
    ? (line.split(/[|;(`\n]|(?<!>)&/).pop() ?? '')
    : getLastCommand(withoutSubstitutions);
}

/** Returns whether `value`, which has no entry in `VALUE_PATTERNS`, may follow the command line `prefix`. */
function isSafeOperandPosition(prefix: string, value: string): boolean {
  const command = getLastCommand(prefix.replace(TEMPLATE_VARIABLE, 'x'));
  if (ONLY_ASSIGNMENTS.test(command)) return false;
  // An open quote in the template would cancel the quoting added to `value`.
  if (/['"]/.test(prefix.replace(/'[^']*'|"[^"]*"/g, '')) && !NEEDS_NO_QUOTES.test(value)) return false;
  if (!UNSAFE_OPERAND_CONTEXT.test(command)) return true;
  return /^\d[\d.:-]*[A-Za-z]{0,3}$/.test(value) || (/\s--?[\w-]+=$/.test(command) && /^\w+$/.test(value));
}

function formatOperand(expression: string, scope: Scope, prefix: string): string | undefined {
  const value = evaluateExpression(expression, scope);
  if (value === undefined || value.length > MAX_VALUE_LENGTH) return undefined;
  // csh expands `!` and fish reads `\` even between single quotes.
  if (value !== toSingleLine(value) || /^[-+]|[!\\…]/.test(value) || value.search(REDACTION_PLACEHOLDER) >= 0)
    return undefined;
  const valuePattern = VALUE_PATTERNS.get(expression.split('|')[0] ?? '');
  if (!(valuePattern ? valuePattern.test(value) && prefix.trim() : isSafeOperandPosition(prefix, value)))
    return undefined;
  return NEEDS_NO_QUOTES.test(value) ? value : `'${value.replaceAll("'", `'\\''`)}'`;
}

/** The placeholder keeps a scaling filter, as in `<nodes*2>`: without it the command would repeat the failed job. */
function formatPlaceholder(expression: string): string {
  const [name, filter] = expression.split('|');
  return `<${name}${filter === 'half' ? '/2' : filter === 'double' ? '*2' : ''}>`;
}

/** Renders a missing, redacted or unsafe value as `<name>`. */
export function renderCommand(template: Template, scope: Scope): string {
  const resolved = resolveOptionalSections(
    template,
    (expression) => evaluateExpression(expression, scope) !== undefined,
  );
  return resolved.replace(
    TEMPLATE_VARIABLE,
    (_, expression: string, offset: number) =>
      formatOperand(expression, scope, resolved.slice(0, offset)) ?? formatPlaceholder(expression),
  );
}
