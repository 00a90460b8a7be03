/** Reads the job's numeric series, without knowing its program. */
import type { Checkpoint, JobProgress } from '../../model/series.ts';
import { toPosition } from '../../scan/plan.ts';
import type { Window } from '../../scan/windows.ts';
import type { AnalysisContext } from '../context.ts';
import type { JobModel } from '../job.ts';
import { findStepCounter, type StepCounter, type StepMark } from './counter.ts';
import { indexMessages, type Stream } from './messages.ts';
import { findCheckpoints, summarizeProgress } from './progress.ts';
import { collectSampledText, type SampledText } from './sampled-lines.ts';
import { createMetrics, measureStepTime, type Metric } from './tracks.ts';

export interface JobSeries {
  context: AnalysisContext;
  text: SampledText;
  counter?: StepCounter;
  /** Includes `stepTime`. */
  metrics: Metric[];
  stepTime?: Metric;
  progress?: JobProgress;
  checkpoints: Checkpoint[];
  getHost(process: Omit<Stream, 'file'>): string | undefined;
  /** Whether `mark` is the last step of `stream`: no unread text lies between it and the rank's last line. */
  showsLastStep(stream: Stream, mark: StepMark): boolean;
}

export function extractSeries({ context, subjects }: JobModel, samples: Window[]): JobSeries {
  const text = collectSampledText(context, samples);
  const { messages, hostsByRank } = indexMessages(context, text.lines);
  const counter = findStepCounter(context, text, messages);
  const metrics = createMetrics(messages, counter);
  const stepTime = counter && measureStepTime(counter, metrics);
  if (stepTime && !metrics.includes(stepTime)) metrics.push(stepTime);
  const checkpoints = findCheckpoints(context, text.lines, counter);
  return {
    context,
    text,
    counter,
    metrics,
    stepTime,
    checkpoints,
    progress: counter && summarizeProgress(context, text.lines, counter, stepTime, checkpoints.at(-1)),
    showsLastStep({ rank, file }, { line }) {
      const { rankLastPositions, files } = context.scanResult;
      const fileEnd = toPosition(file, (files[file]?.bytes ?? 0) - 1);
      const rankEnd = line.identity.rank === undefined ? 0 : rankLastPositions[rank ?? -1];
      return text.findRun(line.position) === text.findRun(Math.min(rankEnd || fileEnd, fileEnd));
    },
    getHost: ({ rank, host }) =>
      rank === undefined ? host : (subjects.getHost(rank) ?? hostsByRank.get(rank)),
  };
}
