/** The last stage: detects the anomalies in the job's series and applies their effects to the verdict. */
import type { Conclusion } from '../../model/diagnosis.ts';
import type { Anomaly } from '../../model/series.ts';
import type { PositionRange } from '../../scan/read-samples.ts';
import type { Window } from '../../scan/windows.ts';
import { getLocation } from '../evidence.ts';
import type { JobModel } from '../job.ts';
import { extractSeries, type JobSeries } from '../series/job-series.ts';
import type { VerdictResult } from '../verdict/verdict.ts';
import { detectCollectiveLag } from './collectives.ts';
import type { Detection } from './detection.ts';
import { detectDivergence } from './divergence.ts';
import { isStoppedExternally, type AnomalyRecord, type Effect } from './effects/effect.ts';
import { failOnDivergence } from './effects/ends-diverged.ts';
import { explainFailure } from './effects/explains-failure.ts';
import { concludeHang } from './effects/hang.ts';
import { nameHangCulprit } from './effects/hang-culprit.ts';
import { explainMemoryKill } from './effects/memory-kill.ts';
import { addNotes } from './effects/notes.ts';
import { reportProgress } from './effects/progress-headline.ts';
import { markIncomplete } from './effects/short-of-total.ts';
import { detectGrowth } from './growth.ts';
import { detectOutlier } from './outlier.ts';
import { measureFinalSilence, type Silence } from './silence.ts';
import { detectSlowPhase, detectSlowProcesses } from './slowdown.ts';
import { detectStall, findUnreadRankEnds } from './stall.ts';

const MAX_LISTED_PROCESSES = 1024;
const MAX_NAMED_PROCESSES = 4;

/** Each sees the verdict that the earlier ones left. */
const EFFECTS: Effect[] = [
  failOnDivergence,
  explainFailure,
  concludeHang,
  nameHangCulprit,
  explainMemoryKill,
  markIncomplete,
  reportProgress,
  addNotes,
];

export interface SeriesAnalysis {
  series: JobSeries;
  anomalies: AnomalyRecord[];
  /** Text that was not sampled and would make the result more exact. */
  unreadRanges: PositionRange[];
}

/** A crash leaves its victims at arbitrary points, so only these verdicts are compared by rank. */
const mayHaveHung = (verdict: Conclusion): boolean =>
  isStoppedExternally(verdict) ||
  verdict.cause === 'hang' ||
  verdict.outcome === 'undetermined' ||
  verdict.outcome === 'incomplete';

function detectAnomalies(series: JobSeries, verdict: Conclusion, silence: Silence | undefined): Detection[] {
  const growths = detectGrowth(series);
  const slowProcesses = detectSlowProcesses(series);
  const stall =
    detectCollectiveLag(series) ?? (mayHaveHung(verdict) ? detectStall(series, silence) : undefined);
  const isStuck = stall !== undefined || isStoppedExternally(verdict) || verdict.cause === 'hang';
  const isTimeGrowing = growths.some(({ source }) => source?.metric === series.stepTime);
  return [
    detectDivergence(series),
    stall,
    isStuck && silence?.isLong !== false ? detectOutlier(series) : undefined,
    ...growths,
    slowProcesses,
    isTimeGrowing || slowProcesses ? undefined : detectSlowPhase(series),
  ].filter((detection) => detection !== undefined);
}

function createAnomaly(series: JobSeries, { kind, rule, line, step, processes, values }: Detection): Anomaly {
  const listed = processes.slice(0, MAX_LISTED_PROCESSES);
  const ranks = listed.flatMap(({ rank }) => rank ?? []);
  const hosts = [...new Set(listed.flatMap((process) => series.getHost(process) ?? process.host ?? []))];
  const hasStep = step !== undefined && !series.counter?.isInterpolated;
  const formatList = (items: (string | number)[]): string => items.slice(0, MAX_NAMED_PROCESSES).join();
  return {
    kind,
    ...getLocation(series.context, line),
    ranks,
    hosts,
    rule,
    ...(step !== undefined && { step }),
    values: {
      ...values,
      ...(hasStep && { onsetStep: `${step}` }),
      ...(ranks.length === 1 && { oddRank: formatList(ranks) }),
      ...(ranks.length > 1 && { oddRankCount: `${ranks.length}` }),
      ...(hosts.length > 0 && hosts.length <= MAX_NAMED_PROCESSES && { oddHosts: formatList(hosts) }),
    },
  };
}

export function analyzeSeries(
  job: JobModel,
  result: VerdictResult,
  samples: Window[],
): SeriesAnalysis & VerdictResult {
  const series = extractSeries(job, samples);
  const kill = isStoppedExternally(result.verdict) ? result.winner?.primaryFinding.line : undefined;
  const silence = mayHaveHung(result.verdict) ? measureFinalSilence(series, kill) : undefined;
  const anomalies = detectAnomalies(series, result.verdict, silence).map((detection) => ({
    detection,
    anomaly: createAnomaly(series, detection),
  }));
  const unreadRanges = [
    ...anomalies.flatMap(({ detection: { unreadRange } }) => (unreadRange ? [unreadRange] : [])),
    ...(isStoppedExternally(result.verdict) || result.verdict.cause === 'hang'
      ? findUnreadRankEnds(series)
      : []),
  ];
  const input = { series, anomalies, silence };
  const finalResult = EFFECTS.reduce(
    (current, applyEffect) => ({ ...current, ...applyEffect(input, current) }),
    result,
  );
  return { ...finalResult, series, anomalies, unreadRanges };
}
