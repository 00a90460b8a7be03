/**
 * What the engine concludes: rule ids, values and evidence, with no prose. It is what sessions and links
 * store; `report/render.ts` words it from the reader's own rules.
 */
import type { Anomaly, JobProgress, KeyPlot, SeriesDetails } from './series.ts';
import type {
  Cause,
  Confidence,
  Effect,
  Facts,
  JoinResult,
  Outcome,
  Reason,
  Role,
  TextKind,
  StepKind,
  Values,
} from './vocabulary.ts';

export interface SourceLocation {
  file: string;
  /** From 1, in the file as it was given. */
  line: number;
}

export interface Evidence extends SourceLocation {
  /** The message with its prefix, after repair: one message of a flattened line, without mail quotes or colours. */
  text: string;
  /** Where the message stands in its line, if it is only a part of it. */
  columns?: [start: number, end: number];
  /** The process. */
  rank?: number;
  host?: string;
  /** The neighbouring messages, in printed order. */
  before?: string[];
  after?: string[];
}

/** Ranks as `0-3,7` or hosts as `cn[001-128]`. `folded` may hold fewer than `count`, or none. */
export interface FoldedSet {
  count: number;
  folded: string;
}

/** Something worked out beside the verdict, such as the silence before a kill. Its rule words it. */
export interface Remark {
  rule: string;
  values: Values;
  evidence: Evidence[];
}

export interface Conclusion {
  rule: string;
  outcome: Outcome;
  cause: Cause;
  confidence: Confidence;
  values: Values;
  /** The most telling first. */
  evidence: Evidence[];
  /** Where the fault began; for a link error, the link's known ends. */
  ranks: number[];
  hosts: string[];
  /** The host pairs that failed, for a link error. */
  links: [from: string, to: string][];
  remarks: Remark[];
}

/** One step from the first fault to the job's end. */
export interface ChainStep {
  rule: string;
  role: 'origin' | 'knock-on' | 'teardown';
  values: Values;
  /** Lines of the whole log. */
  count: number;
  /** The log may have more such lines than `count`. */
  isLowerBound?: boolean;
  /** Lines that the rules did not read may name further ranks or hosts. */
  hasMoreProcesses?: boolean;
  ranks: FoldedSet;
  hosts: FoldedSet;
  evidence: Evidence[];
}

/** Who took part, by role. Nobody stands in two roles. Ranks below the world size that stand in none were silent. */
export interface ProcessSummary {
  ranks: Record<'culprit' | 'victim' | 'other', FoldedSet>;
  hosts: Record<'culprit' | 'victim' | 'other', FoldedSet>;
}

export interface StepSummary {
  kind: StepKind;
  outcome: Outcome;
  /** The message that shows the outcome. */
  evidence: Evidence[];
}

export interface CandidateSummary {
  rule: string;
  values: Values;
  effect: Effect;
  reason: Reason;
  evidence: Evidence[];
}

/** How the verdict was reached. */
export interface Reasoning {
  steps: StepSummary[];
  candidates: CandidateSummary[];
  /** The entries beyond those listed. */
  moreSteps: number;
  moreCandidates: number;
}

export interface SkippedFile {
  name: string;
  reason: string;
}

export interface FileSummary {
  name: string;
  lines: number;
  bytes: number;
  rank?: number;
  /** Absent for the job's output. */
  kind?: TextKind;
  /** The number of its accounting records and kernel events with each result. */
  joins?: Partial<Record<JoinResult, number>>;
}

/** What redaction learnt from the input, including the lines that no diagnosis quotes. */
export type LearntValues = Record<'users' | 'projects' | 'secrets' | 'publicNames', string[]>;

export interface Diagnosis {
  verdict: Conclusion;
  alternatives: Conclusion[];
  /** Absent in format version 1, and in a link that had no room for it. */
  reasoning?: Reasoning;
  chain: ChainStep[];
  census: ProcessSummary;
  facts: Facts;
  files: FileSummary[];
  skipped: SkippedFile[];
  /** Why some input could not be read. Empty if all was. */
  partial: { file: string; reason: string; bytes: number }[];
  /** What the scanner's bounds left out of the tables. Such lines were still searched for faults. */
  dropped: { unlistedLines: number; unlistedSpeakers: number };
  /** Absent where no step counter is found. */
  progress?: JobProgress;
  /** The most relevant to the verdict first. */
  anomalies: Anomaly[];
  plot?: KeyPlot;
  totals: { lines: number; bytes: number };
  /** Stored in sessions. Redaction and `renderReport` remove it. */
  learntValues?: LearntValues;
}

/** The lines behind a count: those that the scan counted under `shapes`, plus `included`, minus `excluded`. */
export interface LineSet {
  shapes: number[];
  /** The job positions of lines, ascending. */
  included: number[];
  excluded: number[];
}

/** One distinct message, or one multi-line trace. */
export interface Message {
  /** The first occurrence without its prefix; a trace has several lines. */
  lines: string[];
  /** The kernel's template ids, by which the viewer filters and two runs are compared. */
  shapes: number[];
  /** Occurrences of the whole message. */
  count: number;
  /** The log may have more occurrences than `count`. */
  isLowerBound?: boolean;
  /** The number of lines that its occurrences take. Absent in format version 1. */
  lineCount?: number;
  /** The job positions of the lines in which it stands beside other messages. */
  included?: number[];
  /** Its role in this job, which may be lesser than its rule's. `plain`: no rule knows it. */
  role: Role | 'plain';
  rule?: string;
  values?: Values;
  ranks: FoldedSet;
  hosts: FoldedSet;
  first: SourceLocation;
  /** The indexes of `Details.slices` in which it occurs. */
  slices: number[];
}

/** Backtraces merged from their outermost frame inwards. */
export interface FrameNode {
  frame: string;
  /** Backtraces through this frame. */
  count: number;
  /** Its callees are too varied to list, so `children` is empty. */
  isCollapsed?: boolean;
  ranks: FoldedSet;
  hosts: FoldedSet;
  first: SourceLocation;
  children: FrameNode[];
}

/** Where the second pass looks for backtraces. */
export interface BacktraceFilter {
  /** The templates of frames and headers. Absent if the scan did not store every template. */
  templateIds?: number[];
  /** No frame precedes this job position. */
  start: number;
}

/** The bulky part of an analysis, which sessions keep and links leave out. */
export interface Details {
  /** Rare and serious first. */
  messages: Message[];
  /** Distinct messages beyond those listed. */
  moreMessages: number;
  /** Absent where the log has no series. */
  progress?: SeriesDetails;
  backtraces: FrameNode[];
  /** Without it, `backtraces` is a sample. */
  hasAllBacktraces?: boolean;
  /** Present until the second pass has replaced the sample. */
  backtraceFilter?: BacktraceFilter;
  /** The lines of each step of `Diagnosis.chain`. Absent in format version 1. */
  chainLines?: LineSet[];
  /** The job's text cut into up to 128 slices of equal size: where each begins and, given stamps, when (ms). */
  slices: (SourceLocation & { time?: number })[];
}
