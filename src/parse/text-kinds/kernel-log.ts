/** Recognises the kernel's log as dmesg, syslog and journalctl print it. */
import { getShare } from './line-ranges.ts';

const KERNEL_LOG_NAME = /^(?:messages|syslog|kern|journal)/i;
const UPTIME_STAMP = /^(?:<\d>|\w+ *: ?\w+ *: )?\[ *\d{1,8}\.\d{6}\] /;
const DATE_STAMP = /^(?:\w+ *: ?\w+ *: )?\[\w{3} \w{3} +\d+ [\d:]{8} \d{4}\] |^\d{4}-[\d-]+T[\d:]+,\d{6}/;
const SYSLOG_PREFIX = /^(?:\w{3} +\d+ [\d:.]{8,15}|\d{4}-[\d-]+T\S+) \S+ (\S+): /;
/** Programs use the same stamps, so only the message tells that the kernel printed a line. */
const KERNEL_MESSAGE =
  /Linux version \d|oom[-_](?:kill(?:er|:)|reaper)|Kill(?:ed)? process \d+,? (?:\(|UID)|killed as a result of limit|\]: segfault at |[\] ](?:NVRM|mce|MCE|audit|Lustre(?:Error)?|traps|nfs|watchdog|blk_update_request): |EDAC MC|\bmlx[45]_core |Kernel panic|blocked for more than \d+ seconds/;
const MIN_STAMPED_SHARE = 0.8;

const hasDmesgStamp = (text: string): boolean => UPTIME_STAMP.test(text) || DATE_STAMP.test(text);
const hasKernelTag = (text: string): boolean => SYSLOG_PREFIX.exec(text)?.[1] === 'kernel';

export function isKernelLog(name: string, texts: string[], hasLogName: boolean): boolean {
  if (/dmesg/i.test(name) || getShare(texts, hasKernelTag) >= MIN_STAMPED_SHARE) return true;
  const hasStamps = getShare(texts, hasDmesgStamp) >= MIN_STAMPED_SHARE;
  if (KERNEL_LOG_NAME.test(name))
    return hasStamps || getShare(texts, (text) => SYSLOG_PREFIX.test(text)) >= MIN_STAMPED_SHARE;
  const messageShare = getShare(texts, (text) => KERNEL_MESSAGE.test(text));
  return hasStamps && (hasLogName ? messageShare > 0.5 : messageShare > 0);
}

/** The indexes of the kernel's lines among consecutive lines of output, with their prefixes. */
export function findKernelLines(texts: string[]): Set<number> {
  const indexes = new Set<number>();
  for (let index = 0; index < texts.length; index++) {
    const text = texts[index] ?? '';
    if (!hasKernelTag(text) && !(hasDmesgStamp(text) && KERNEL_MESSAGE.test(text))) continue;
    indexes.add(index);
    if (!UPTIME_STAMP.test(text)) continue;
    // Its neighbours with such a stamp are the rest of what dmesg printed.
    for (let before = index - 1; !indexes.has(before) && UPTIME_STAMP.test(texts[before] ?? ''); before--)
      indexes.add(before);
    while (UPTIME_STAMP.test(texts[index + 1] ?? '')) indexes.add(++index);
  }
  return indexes;
}
