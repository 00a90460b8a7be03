/** Redacts the values of arguments, variables and table cells. A value stays only if it is known to be harmless. */
import { REDACTION_PLACEHOLDER } from '../../model/placeholder.ts';
import type { Mask, Placeholders } from './placeholders.ts';
import { FILE_SUFFIX, isKnownName } from './vocabulary.ts';

/** A rank label or a time stamp. */
const PREFIX = String.raw`^\s*(?:(?:\d+:|\[[^\]]{1,60}\](?:<\w+>)?:?|\d[\d:.TZ-]{7,35}(?= ))\s*){0,2}`;
const createLinePattern = (source: string): RegExp => new RegExp(`(${PREFIX}${source})(.*)$`);

/** Lines in which everything after the first group is data. */
const DATA_LINES = [
  // A shell trace or a prompt, without its program name.
  String.raw`(?:\+{1,9}|\$|\[[^\]]{1,80}\][$#]) (?:[\w./<>+-]+(?: |$))?`,
  String.raw`#(?:SBATCH|PBS|BSUB|COBALT|\$) `,
  // An environment dump, and a list of settings with dotted leaders.
  String.raw`(?:export |declare -x |setenv )?(?=[A-Z_][A-Z\d_]+=(?:\S*$|["'(]))`,
  String.raw`(?:export|declare -x|setenv) \w+`,
  String.raw`[\w-]{1,80} \.{4,200} `,
  // `ls -l`, and rows of sacct, squeue, qstat and bjobs, whose header may be out of sight.
  String.raw`[-dlcbps][-rwxsStT]{9}[.+@]? `,
  String.raw`(?=\S{0,200}\|\S*\|)(?=.*\|(?:[A-Z_]{6,}\+?|\d+:\d+)(?:[| ]|$))(?:\d[\w.+-]*(?=\|))?`,
  String.raw`\d\d[\w.+[\]%-]{0,60}(?= .* (?:(?:COMPLET|FAILED|CANCELLED|TIMEOUT|OUT_OF_ME|NODE_FAIL|RUNNING|PENDING|PREEMPTED)\S*|RUN|PEND|EXIT|DONE|(?:R|PD|CG) +\d+:\d\S*|\d+:\d\S* [RQEFCH])(?: |$))`,
].map(createLinePattern);

/** Lines of an epilogue or a configuration dump. They are filtered only as context, where no rule needs them. */
const LABELLED_LINE = createLinePattern(
  String.raw`[A-Za-z][\w ()/-]{0,40}?[ \t]{0,60}[:=][ \t]{1,60}(?=[^\s(]+$)`,
);
const DIAGNOSTIC_LABEL =
  /error|exception|warning|host|node|device|executable|program|component|framework|function|symbol|version|partition|queue|cluster|signal|module|file|input|solver|job ?id|agent|command/i;

/** Context lines about users, accounts or access. What follows a preposition or a label there may be a name. */
const IDENTITY_TOPIC =
  /\b(?:users?|owner|accounts?|acct|projects?|groups?|quotas?|usage(?!:)|fair-?share|budget|alloc(?=:)|login|logged|publickey|password|sshd|sacctmgr|epilog(?:ue)?|prolog(?:ue)?|(?:new|ch)grp|module)\b/i;
const POSSIBLE_NAME =
  /(\b(?:for|of|by|as|newgrp|chgrp|module(?= [\w.-]+\/[\w.-]+\/)) |\b(?:group|alloc|user|owner|account|project): )([a-z\d][\w./-]*\w)(?=$|[\s,.:;)])/gi;
/** An echoed command without a prompt: a program, up to two operands, and an option. */
const BARE_COMMAND = createLinePattern(String.raw`[a-z][\w-]{1,30} (?=(?:[^\s:]{1,200} ){0,2}-[A-Za-z] )`);

const OPTION = String.raw`(?<![\w-])--?[A-Za-z][\w-]{0,60}`;
const ATTACHED_VALUE = new RegExp(
  String.raw`(${OPTION}=|${OPTION}\\?["'], ?\\?(?=["']))("[^"]*"|'[^']*'|[^\s"']+)`,
  'g',
);
const SEPARATE_VALUE = new RegExp(String.raw`((?<=\s)${OPTION} +)(?!-)("[^"]*"|'[^']*'|\S+)`, 'g');
const COMMAND_LINE =
  /\b(?:command|cmd|cmdline|running|executing|launching|argv|args)\b|\s--?[a-z][\w-]*[ =].*\s--?[a-z]/i;
const ARGUMENT_LIST = /((?:Command '|(?:args|argv|cmd)\W{1,3})\[\s*'[^']*')((?:, '[^']*')+)/g;
const SETTINGS_LIST = /(\bNamespace\(|\benviron\(\{)(.*)/;

/** Options and variables that select an MPI component, a device or a resource. The help desk needs their values. */
const DIAGNOSTIC_KEY =
  /(?:^|\s)(?:--?(?:g?mca(?: \w+)?|mpi|partition|constraint|gres|qos|nodelist|exclude|hosts?|master[-_]addr|(?:cpu|gpu|mem)[-_]bind|(?:bind-to|map-by|rank-by)|march|std|x|genv|m)[ =]|(?:OMPI_MCA|UCX|FI|NCCL|I_MPI|MPICH|OMP|KMP|PSM2)_\w+=|LOADEDMODULES=|module (?:load|add) )["']?$/;
const MAX_KEY_LENGTH = 80;

/** A value, unless it is an option's or a variable's name. */
const WORD = new RegExp(String.raw`(?:${REDACTION_PLACEHOLDER.source}|[^\s"'\x60\\|,;=()[\]{}<>])+`, 'g');
const QUANTITY =
  /^[-+]?(?:[\d.:,-]*\d(?:e[-+]?\d+|[kmgtp]i?b?[nc]?|[smhd]|%)?|[\d-]+T[\d:]+|0x[\da-f]+|\d+(?:x\d+)+|[a-z]{1,2}|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)$/i;
const JOB_STATE = /^(?:OUT_OF_ME\w*|NODE_FAIL|COMPLETI|PEND)\+?$/;

export function createValueMask(placeholders: Placeholders, isPublicName: (name: string) => boolean): Mask {
  const isHarmless = (word: string): boolean => {
    // The path mask has filtered paths already.
    if (/^(?:[~.]{0,2}\/|\w+:\/\/|<(?:home|project)\b|\$)|^-[A-Za-z][a-z_-]*$|^--[\w-]+$/.test(word))
      return true;
    // LAMMPS file names, format strings and PBS job ids.
    if (/^(?:in|log)\.|^%|^\d{4,}\.[a-z]+\d*$/.test(word)) return true;
    if (QUANTITY.test(word) || JOB_STATE.test(word) || FILE_SUFFIX.test(word) || isPublicName(word))
      return true;
    // `2024_117` is an account, and digits between letters suggest a password.
    if (/^\d+_\d+$|[!#^&]|\d[A-Za-z]\d+[A-Za-z]/.test(word)) return false;
    return word
      .replace(REDACTION_PLACEHOLDER, ':')
      .split(/[:/@]|\.(?=:)/)
      .every((part) => isKnownName(part) || isPublicName(part));
  };

  const maskWords = (prefix: string, text: string): string => {
    const line = prefix + text;
    return (
      prefix +
      text.replace(WORD, (word, offset: number) => {
        const start = prefix.length + offset;
        const isKey =
          line[start + word.length] === '=' &&
          /^[\w.-]+=[^=\s]|^[A-Z\d_]+=|^-/.test(line.slice(start, start + word.length + 2));
        const before = line
          .slice(Math.max(0, start - MAX_KEY_LENGTH), start)
          .replace(/(?<=[= ])[\w^,]+,$/, '');
        return isKey || isHarmless(word) || DIAGNOSTIC_KEY.test(before)
          ? word
          : placeholders.getOrCreate('value', word);
      })
    );
  };
  const maskMatch = (_: string, prefix: string, text: string): string => maskWords(prefix, text);

  return (text, field) => {
    const dataLine = DATA_LINES.find((pattern) => pattern.test(text));
    if (dataLine) return text.replace(dataLine, maskMatch);
    const isContext = field === 'before' || field === 'after';
    const label = isContext ? LABELLED_LINE.exec(text)?.[1] : undefined;
    if (label && !DIAGNOSTIC_LABEL.test(label)) return text.replace(LABELLED_LINE, maskMatch);
    if (isContext && BARE_COMMAND.test(text)) return text.replace(BARE_COMMAND, maskMatch);
    const masked = (isContext && IDENTITY_TOPIC.test(text) ? text.replace(POSSIBLE_NAME, maskMatch) : text)
      .replace(ARGUMENT_LIST, maskMatch)
      .replace(ATTACHED_VALUE, maskMatch)
      .replace(
        SETTINGS_LIST,
        (_, prefix: string, list: string) => prefix + list.replace(/(=|': )('[^']*')/g, maskMatch),
      );
    return COMMAND_LINE.test(text) ? masked.replace(SEPARATE_VALUE, maskMatch) : masked;
  };
}
