/** Classifies a whole file by its content, with its name as a hint. */
import { isLogName } from '../../input/log-names.ts';
import { getBaseName, getOriginalName } from '../../input/names.ts';
import type { TextKind } from '../../model/vocabulary.ts';
import { findJobRecords } from '../job-records.ts';
import { isKernelLog } from './kernel-log.ts';
import { getShare } from './line-ranges.ts';
import { classifyRegions, shortenLine } from './regions.ts';
import { SCRIPT_HEADER } from './script.ts';
import { FAILURE_WORD, MESSAGE_SYNTAX } from './shell-syntax.ts';
import { isSourceCode } from './source.ts';

export const SCRIPT_NAME =
  /\.(?:(?:ba|z|k|t?c)?sh|slurm|slrm|sl|sbatch|sb|pbs|lsf|bsub|qsub|sge|sub|job|cmd|batch)$/i;
const SOURCE_NAME =
  /\.(?:c|cc|cpp|cxx|h|hh|hpp|cu|cuh|hip|f|for|f\d\d|py|pyx|jl|r|m|pl|rs|go|java|js|ts|lua|tcl|ncl|cmake|mk|patch|diff)$|^(?:(?:GNU)?makefile(?:\.\w+)?|CMakeLists\.txt|Dockerfile|Snakefile)$/i;
const PROSE_NAME =
  /^(?:read_?me|notes?|todo|faq|howto|install|changelog|changes|news|licen[cs]e|copying|troubleshooting|known[-_]issues)(?:$|[._-])|\.(?:md|readme|markdown|rst|tex|adoc|org|ipynb|rmd)$/i;
/** A bug report holds the log, whatever stands beside it. */
const REPORT_NAME = /^(?:issue|bug|ticket)(?:$|[\d._-]|report)/i;
const NON_COMMAND = /^\s*(?:[A-Z\d*=[]|[\w.-]+:)/;
const DATA_NAME =
  /\.(?:csv|tsv|ya?ml|toml|ini|cfg|conf|nml|namelist|inp|mdp|xyz|pdb|gro|cif)$|^(?:namelist\.(?:input|wps)|INCAR|POSCAR|KPOINTS|POTCAR)$/i;
/** The command line or the prompt that a terminal shows around a record, or the rule between two records. */
const RECORD_FRAME =
  /\b(?:sacct|seff|scontrol|qstat|qacct|bjobs|bhist) |\b(?:sacct|[$%#>])$|^\S*\$$|^-+$|^WARNING: Efficiency|^The task which had/;

function isAccounting(texts: string[], isComplete: boolean): boolean {
  const { lineIndexes } = findJobRecords(texts);
  const isTruncated = (index: number): boolean => !isComplete && index === texts.length - 1;
  return (
    lineIndexes.size > 0 &&
    texts.every((text, index) => lineIndexes.has(index) || RECORD_FRAME.test(text) || isTruncated(index))
  );
}

/** A header and rows with the same number of separators. */
function isDelimitedTable(texts: string[]): boolean {
  const countFields = (text: string): number => text.replace(/"[^"]*"/g, '').split(',').length;
  const [header = ''] = texts;
  const fieldCount = /^[\w" ./()-]+(?:,[\w"][\w" ./()-]*){2,}$/.test(header) ? countFields(header) : 0;
  return (
    texts.length > 1 && fieldCount > 0 && getShare(texts, (text) => countFields(text) === fieldCount) > 0.9
  );
}

const isMarkdown = (texts: string[]): boolean =>
  /^#{1,2} \w/.test(texts[0] ?? '') && texts.some((text) => /^(?:```|## \w)/.test(text));

function classifyCode(name: string, texts: string[], isComplete: boolean): TextKind | undefined {
  const [first = ''] = texts;
  const hasScriptName = SCRIPT_NAME.test(name);
  if (SOURCE_NAME.test(name) && !isLogName(name.replace(/^[^.]*/, ''))) {
    if (SCRIPT_HEADER.test(first)) return 'script';
    if (
      first.startsWith('#!') ||
      getShare(texts, (text) => isSourceCode(shortenLine(text)) || /^\s*#|^\t/.test(text)) >= 0.2
    )
      return 'source';
  }
  // Output may follow an echoed script, so without a matching name the whole text must be known.
  if (!hasScriptName && !isComplete) return undefined;
  const kinds = classifyRegions(texts);
  const getKindShare = (kind: TextKind): number => getShare(kinds, (other) => other === kind);
  const hasMessage = texts.some(
    (text, index) =>
      kinds[index] === 'output' &&
      !/^\s*#/.test(text) &&
      (MESSAGE_SYNTAX.test(text) || NON_COMMAND.test(text) || FAILURE_WORD.test(text)),
  );
  if (!hasMessage && kinds[0] !== 'output' && kinds.at(-1) !== 'output') {
    const kind = (['script', 'source', 'environment'] as const).find((other) => getKindShare(other) > 0.6);
    if (kind && (kind !== 'environment' || !isLogName(name))) return kind;
  }
  const isScriptLike = SCRIPT_HEADER.test(first) || getKindShare('script') >= (hasMessage ? 0.5 : 0.01);
  return hasScriptName && isScriptLike ? 'script' : undefined;
}

/** `head` is the start of the file's text, and `isComplete` tells whether it is all of it. */
export function classifyFile(path: string, head: string, isComplete: boolean): TextKind {
  const name = getBaseName(getOriginalName(path));
  const texts = head.split(/\r\n?|\n/).flatMap((text) => text.trimEnd() || []);
  if (texts.length === 0 || (REPORT_NAME.test(name) && /\.(?:md|txt)$/i.test(name))) return 'output';
  if (isKernelLog(name, texts, isLogName(name))) return 'kernel-log';
  if (isAccounting(texts, isComplete)) return 'accounting';
  const hasLogName =
    isLogName(name.replace(/\.(?:md|rst|ipynb|csv)$/i, '')) && !/\.(?:ipynb|csv)$/i.test(name);
  if (!hasLogName && PROSE_NAME.test(name) && !SCRIPT_NAME.test(name) && !SOURCE_NAME.test(name))
    return 'prose';
  if (!hasLogName && DATA_NAME.test(name)) return 'data';
  const codeKind = classifyCode(name, texts, isComplete);
  if (codeKind || hasLogName) return codeKind ?? 'output';
  if (isMarkdown(texts) || /^\{\s*"cells":/.test(head)) return 'prose';
  return isDelimitedTable(texts) || (/\.json$/i.test(name) && /^[{[]$/.test(texts[0] ?? ''))
    ? 'data'
    : 'output';
}
