/** Classifies a crash by the library that owns the innermost frames of its backtrace. */
import { groupBy } from '../../model/collections.ts';
import { parseFrame } from '../../parse/frames.ts';
import { getProcessKey, type Line } from '../../parse/line.ts';
import { getWeight } from '../../rules/tiers.ts';
import { classifyTermination } from '../outcome/termination.ts';
import { getRule, type Reading, type ReadingStep } from './reading.ts';

const MAX_HEADER_LINES = 10;
const MAX_BACKTRACE_LINES = 80;

/** Signal delivery, backtrace printing and the C library's helpers, which run on behalf of their caller. */
const TRANSPARENT =
  /libc[.-]|libpthread|libgfortran|_sigtramp|__funlockfile|sigaction|restore_rt|\b(?:__GI_)?(?:g?signal|raise|abort|killpg|pthread_kill\w*)\b|\b_*mem(?:cpy|move|set)|ucs_(?:handle_|debug_|error_|fatal_)|backtrace|stackframe|sig(?:nal)?_?handler|libucs\.so[\d.]*\(\+|^#\d+ 0x\w+ in \?\?\?$/i;
/** A crash in the allocator follows an earlier overrun by anyone. */
const ALLOCATOR = /\b(?:_int_|__libc_|__GI_\w*?)?(?:malloc|calloc|realloc|c?free)\b/;
const LAUNCHER = /\b(?:prte_|HYD[UT]?_|orte_(?:plm|odls|daemon|rmaps|ras)|libprrte)/;
const MPI_CALL = /\b(?:P?MPI_|p?mpi_|ompi_)|libmpi/;
const COMMUNICATION =
  /\b(?:P?MPI(?:[DRU]\w*)?_|ompi_|opal_|mca_|pmix_|PMIx_|uc[pt]_|fi_|ofi_|cxip_|rxm_|efa_|psm[x23]*_|ibv_|mlx5_|hcoll_|ucc_)|\blib(?:hcoll|mpi|open-pal|pmix|uc[pt]|fabric|psm|ibverbs|mlx5)/;
const FABRIC = /\b(?:uc[pt]_|fi_|ofi_|cxip_|rxm_|efa_|psm[x23]*_)|\blib(?:uc[pt]|fabric|psm)/;
const MPI_START_UP = /\b(?:P?MPI_Init|MPII?R?_Init_thread|p?mpi_init)/;
const LIBRARY_THREAD = /\bstart_thread\b/;
const EVENT_LOOP = /libevent|\bevent_|progress_engine|ucs_(?:async|event)|\bclone3?\b|\bstart_thread\b/;
const GPU_RUNTIME = /\blib(?:cuda|cudart|amdhip64|hsa-runtime64|ze_intel_gpu)\.so/;
const GPU_START_UP = /\b(?:cuInit|hipInit|hsa_init|zeInit)\b/;

/** Innermost first. */
function collectFrames(lines: Line[], report: Line): string[] {
  const frames: string[] = [];
  const processKey = getProcessKey(report.identity);
  let otherLineCount = 0;
  for (const line of lines.slice(report.index + 1, report.index + MAX_BACKTRACE_LINES)) {
    const lineKey = getProcessKey(line.identity);
    if (lineKey && lineKey !== processKey) continue;
    const frame = parseFrame(line.body);
    if (line.windowIndex !== report.windowIndex || frame?.outermostFirst) break;
    // Without prefixes, the backtraces of several processes may be interleaved.
    if (frame?.depth !== undefined && frame.depth < frames.length)
      return frame.depth <= 1 && frames.length > 3 ? frames : [];
    if (frame) frames.push(line.body);
    else if (!line.body.startsWith('at ') && (frames.length > 0 || ++otherLineCount > MAX_HEADER_LINES))
      break;
  }
  return frames;
}

/** The id of the rule for the owner, or undefined if it is the program. */
function findOwnerRule(frames: string[], isAbort: boolean): string | undefined {
  const hasFrame = (pattern: RegExp): boolean => frames.some((frame) => pattern.test(frame));
  if (hasFrame(LAUNCHER) && !hasFrame(MPI_CALL)) return 'general.launcher-crashed';
  const ownFrames = frames.filter((frame) => !TRANSPARENT.test(frame));
  const [innermost = ''] = ownFrames;
  if (hasFrame(ALLOCATOR)) return undefined;
  if (isAbort) return FABRIC.test(innermost) ? 'crash.in-library' : undefined;
  if (GPU_RUNTIME.test(innermost))
    return hasFrame(GPU_START_UP) ? 'crash.in-gpu-start-up' : 'crash.in-gpu-call';
  if (!COMMUNICATION.test(innermost)) return undefined;
  const isLibraryThread =
    hasFrame(LIBRARY_THREAD) &&
    ownFrames.every((frame) => COMMUNICATION.test(frame) || EVENT_LOOP.test(frame));
  return hasFrame(MPI_START_UP) || isLibraryThread ? 'crash.in-library' : 'crash.in-communication';
}

const getTerminationRuleId = ({ rule, values, effectiveRule }: Reading): string | undefined =>
  rule.ending && rule.role === 'origin' && !effectiveRule
    ? classifyTermination(rule.ending, values)?.rule
    : undefined;

/** Where all backtraces of one signal agree, every report of that signal gets their owner, the launcher's too. */
export const classifyCrashes: ReadingStep = (readings, { lines, registry }) => {
  const reportsByRule = groupBy(readings, getTerminationRuleId);
  const owners = new Map<Reading, string>();
  for (const id of ['general.segv', 'general.abort']) {
    const reports = reportsByRule.get(id) ?? [];
    const backtraces = reports
      .map(({ line }) => collectFrames(lines, line))
      .filter(({ length }) => length > 1);
    const [owner, ...others] = new Set(
      backtraces.map((frames) => findOwnerRule(frames, id === 'general.abort')),
    );
    if (owner && others.length === 0) for (const report of reports) owners.set(report, owner);
  }
  return readings.map((reading) => {
    const owner = owners.get(reading);
    if (!owner) return reading;
    // An abort keeps its low weight, so that the message before it still gives the reason.
    const signalRule = getRule(registry, getTerminationRuleId(reading) ?? '');
    return {
      ...reading,
      effectiveRule: getRule(registry, owner),
      weight: signalRule && getWeight(signalRule),
    };
  });
};
