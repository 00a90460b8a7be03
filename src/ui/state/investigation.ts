import type { Comparison } from '../../compare/compare-runs.ts';
import type { Details, Diagnosis } from '../../model/diagnosis.ts';
import type { Analysis } from '../../engine/analysis.ts';
import type { InputFile } from '../../input/source.ts';
import type { Baseline, JobBody } from '../../sessions/job-body.ts';
import type { JobInput } from '../../sessions/job-inputs.ts';
import type { Omission } from '../../report/omissions.ts';

export interface InputChange {
  added?: JobInput[];
  removed?: JobInput[];
  /** The longer versions that replaced files of the job. */
  replaced?: JobInput[];
  /** The number of offered files that the job already had. */
  duplicateCount?: number;
  /** The comparison could not be repeated, because its session lacks the baseline. */
  endedComparison?: string;
  /** The result of dropping files on a session that had no log. */
  reattachment?: { isSameLog: boolean; title: string };
  /** The number of the session's files that are neither stored nor among the dropped ones. */
  missingCount?: number;
}

/** The open job. Only `diagnosis` is always present, since a link contains nothing else. */
export interface Investigation {
  /** Stays the same when files are added to the job. */
  id: string;
  openedFrom: 'scan' | 'example' | 'link' | 'report' | 'session';
  title: string;
  diagnosis: Diagnosis;
  details?: Details;
  logs?: Analysis['logs'];
  /** The original input, which "Add to this job" extends. */
  inputFiles?: JobInput[];
  /** What the session holds of an input that is not attached. */
  partialInput?: JobBody['partialInput'];
  /** Comparison with a baseline run, whose messages the diagnosis discounts. */
  comparison?: Comparison;
  baseline?: Baseline;
  /** The latest change of the input. Not stored. */
  inputChange?: InputChange;
  /** The text in which the link was found, if it may also hold job output. */
  linkMessage?: InputFile;
  /** The fragment of a link that the log contains. */
  embeddedLink?: string;
  /** The parts omitted to fit the link's length limit. */
  leftOut?: Omission[];
}

/** `crypto.randomUUID` is unavailable in insecure contexts (plain `http://`). */
export const generateId = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');
