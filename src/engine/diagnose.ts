/** From what the scan kept to the diagnosis. */
import type { Job, Source } from '../input/source.ts';
import { parseTime } from '../parse/times.ts';
import { getFileIndex } from '../scan/plan.ts';
import { readSamples } from '../scan/read-samples.ts';
import type { ScanResult } from '../scan/scan-result.ts';
import { summarizeBacktraces } from '../summary/backtraces.ts';
import { buildChain } from '../summary/chain.ts';
import { createProfile, type RunProfile } from '../compare/profile.ts';
import type { Details, Diagnosis } from '../model/diagnosis.ts';
import { getLocation } from '../analysis/evidence.ts';
import { summarizeReasoning } from '../summary/reasoning.ts';
import { createSeriesDetails, summarizeSeries } from '../summary/series.ts';
import { foldMessages } from '../summary/messages.ts';
import type { FileName, RuleEngine } from '../analysis/context.ts';
import { summarizeFile } from '../analysis/provenance/provenance.ts';
import {
  runMessageStages,
  runSeriesStages,
  type JobAnalysis,
  type MessageAnalysis,
} from '../analysis/pipeline.ts';
import { collectLearningInput, learnFromScan, type LearningInput } from '../share/redact/learn-from-scan.ts';

/** A job without its bytes. */
export interface JobMetadata extends Omit<Job, 'sources'> {
  files: FileName[];
  /** Template ids of a good run's messages. */
  baseline?: number[];
  /** Some of the job has not been scanned yet. */
  provisional?: boolean;
  /** See `AnalyzeOptions`. */
  isPrivate?: boolean;
}

interface ScanDiagnosis {
  diagnosis: Diagnosis;
  details: () => Details;
  getProfile: () => RunProfile;
}

/** Passes the input of `learnFromScan` to another worker. The caller of the diagnosis then sets `learntValues`. */
export type LearningDelegate = (input: LearningInput) => void | Promise<void>;

/** Each round narrows a gap between samples by a factor of 32, so three reach the onset in 10 GB. */
const MAX_READ_ROUNDS = 3;

const listPartialFiles = ({ files }: ScanResult, metadata: JobMetadata): Diagnosis['partial'] => [
  ...files.flatMap(({ fault }, index) =>
    fault ? [{ file: metadata.files[index]?.name ?? '', reason: fault.reason, bytes: fault.offset }] : [],
  ),
  ...metadata.unread.map(({ name, reason }) => ({ file: name, reason, bytes: 0 })),
];

const analyzeMessages = (
  ruleEngine: RuleEngine,
  scanResult: ScanResult,
  metadata: JobMetadata,
): MessageAnalysis =>
  runMessageStages(
    { ruleEngine, scanResult, files: metadata.files },
    {
      baseline: new Set(metadata.baseline),
      isPartial: listPartialFiles(scanResult, metadata).length > 0 || Boolean(metadata.provisional),
    },
  );

function summarizeAnalysis(analysis: JobAnalysis, metadata: JobMetadata): ScanDiagnosis {
  const { scanResult } = analysis.context;
  const files = scanResult.files.map(({ lines, bytes }, index) => ({
    name: '',
    ...metadata.files[index],
    lines,
    bytes,
  }));
  const { context, subjects, verdict, alternatives } = analysis;
  const sumFiles = (part: 'lines' | 'bytes'): number => files.reduce((sum, file) => sum + file[part], 0);
  const { chain, chainLines, census } = buildChain(analysis);
  const diagnosis: Diagnosis = {
    verdict,
    alternatives,
    reasoning: summarizeReasoning(analysis),
    chain,
    census,
    facts: context.facts,
    files: files.map((file, index) => ({ ...file, ...summarizeFile(context.provenance, index) })),
    skipped: metadata.skipped,
    partial: listPartialFiles(scanResult, metadata),
    dropped: {
      unlistedLines: scanResult.droppedLineCount,
      unlistedSpeakers: scanResult.droppedProcessCount + subjects.truncatedListCount,
    },
    ...summarizeSeries(analysis),
    totals: { lines: sumFiles('lines'), bytes: sumFiles('bytes') },
  };
  const details = (): Details => ({
    ...foldMessages(analysis),
    progress: createSeriesDetails(analysis),
    ...summarizeBacktraces(context),
    chainLines,
    slices: scanResult.slices.map(({ position, line, time: stamp }) => {
      const time = parseTime(stamp ?? '');
      return {
        ...getLocation(context, { file: getFileIndex(position), line: line + 1 }),
        ...(time !== undefined && { time }),
      };
    }),
  });
  return {
    diagnosis,
    details,
    getProfile: () => createProfile(analysis),
  };
}

export function diagnoseProvisionally(
  ruleEngine: RuleEngine,
  scanResult: ScanResult,
  metadata: JobMetadata,
): Diagnosis {
  const analysis = runSeriesStages(analyzeMessages(ruleEngine, scanResult, metadata), scanResult.samples);
  return summarizeAnalysis(analysis, metadata).diagnosis;
}

/** Reads from `sources` the text in which an anomaly begins, if it was not sampled. */
async function analyzeSeriesWithReads(
  messageAnalysis: MessageAnalysis,
  sources: Source[],
): Promise<JobAnalysis> {
  const { scanResult } = messageAnalysis.outcome.context;
  let { samples } = scanResult;
  let analysis = runSeriesStages(messageAnalysis, samples);
  for (let round = 0; round < MAX_READ_ROUNDS; round++) {
    // A file that has changed since the scan cannot be read again, and the first result stands.
    const newSamples = await readSamples(sources, scanResult, analysis.unreadRanges).catch(() => []);
    if (newSamples.length === 0) break;
    samples = [...samples, ...newSamples];
    analysis = runSeriesStages(messageAnalysis, samples);
  }
  return analysis;
}

export async function diagnoseScan(
  ruleEngine: RuleEngine,
  scanResult: ScanResult,
  metadata: JobMetadata,
  sources: Source[],
  delegateLearning?: LearningDelegate,
): Promise<ScanDiagnosis> {
  const messageAnalysis = analyzeMessages(ruleEngine, scanResult, metadata);
  const learningInput = metadata.isPrivate
    ? undefined
    : collectLearningInput(messageAnalysis.outcome.context);
  const [, analysis] = await Promise.all([
    learningInput && delegateLearning?.(learningInput),
    analyzeSeriesWithReads(messageAnalysis, sources),
  ]);
  const result = summarizeAnalysis(analysis, metadata);
  if (learningInput && !delegateLearning) result.diagnosis.learntValues = learnFromScan(learningInput);
  return result;
}
