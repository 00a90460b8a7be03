/** State of a batch of jobs. It persists, with its filters, while one of the jobs is open. */
import { diagnoseJobs } from '../../engine/batch-run.ts';
import type { NamedJob } from '../../batch/grouping/group-jobs.ts';
import { deduplicateNames } from '../../input/names.ts';
import type { InputFile, SkippedFile } from '../../input/source.ts';
import type { JobResult } from '../../batch/job-result.ts';
import { mergeJobs, splitJob } from '../../batch/regroup.ts';
import { canBeBaseline } from '../../batch/similar-job.ts';
import type { RuleRegistry } from '../../rules/registry.ts';
import type { BatchBody } from '../../sessions/batch-body.ts';
import type { SharePayload } from '../../share/payload.ts';
import { engine } from '../../hosts/browser/engine.ts';
import type { Investigation } from '../state/investigation.ts';
import { DEFAULT_CRITERIA } from './rows.ts';

/** Rendering after every job would cost more than diagnosing it. */
const RENDER_INTERVAL_MS = 400;
const MAX_COMPARISONS = 16;

interface BatchInput {
  inputFiles: InputFile[];
  jobs: NamedJob[];
  /** Called after each run that was neither superseded nor discarded. */
  onSettled: (table: JobTable) => void;
}

export class JobTable {
  readonly id: string;
  readonly title: string;
  /** Undefined for a table restored from a session. */
  input = $state.raw<BatchInput>();
  /** For a table of shared reports, their payloads by job name. */
  reports?: Map<string, SharePayload>;
  /** The rules that `results` were diagnosed with. */
  registry?: RuleRegistry;
  results = $state.raw<JobResult[]>([]);
  /** A failed job can be compared with one that shows no failure. */
  readonly canCompare = $derived(!!this.input && this.results.some(canBeBaseline));
  skippedFiles = $state.raw<SkippedFile[]>([]);
  total = $state(0);
  isRunning = $state(false);
  criteria = $state({ ...DEFAULT_CRITERIA });
  /** The number of pages of rows that are shown. */
  pageCount = $state(1);
  /** The rows to split or merge. Undefined unless the user is selecting rows. */
  selectedNames = $state.raw<ReadonlySet<string>>();
  /** The row that regains focus when the user returns to the table. */
  lastOpenedJobName = $state<string>();
  /** The jobs that were last left with a comparison, by investigation id. They have no sessions to keep it. */
  // eslint-disable-next-line svelte/prefer-svelte-reactivity -- no view depends on it
  readonly comparisons = new Map<string, Investigation>();
  private readonly unassignedFiles: SkippedFile[];
  private controller = new AbortController();

  constructor(id: string, title: string, { results, leftOver, total }: BatchBody, input?: BatchInput) {
    this.id = id;
    this.title = title;
    this.input = input;
    this.results = results;
    this.skippedFiles = this.unassignedFiles = leftOver;
    this.total = total;
  }

  /** Discards all results. `registry` must be what the engine has loaded. */
  diagnoseAll(registry: RuleRegistry): Promise<void> {
    this.registry = registry;
    this.results = [];
    return this.diagnoseRemaining();
  }

  /** Diagnoses the jobs that have no result. */
  private async diagnoseRemaining(): Promise<void> {
    const { input } = this;
    if (!input) return;
    this.stop();
    const controller = (this.controller = new AbortController());
    const [results, skippedFiles] = [[...this.results], [...this.unassignedFiles]];
    const publishResults = (): void => {
      if (this.controller !== controller) return;
      if (results.length > this.results.length) this.results = [...results];
      this.skippedFiles = [...skippedFiles];
    };
    const timer = setInterval(publishResults, RENDER_INTERVAL_MS);
    this.isRunning = true;
    this.comparisons.clear();
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- a local lookup table
    const diagnosedNames = new Set(results.map(({ name }) => name));
    await diagnoseJobs(
      engine,
      input.jobs.filter(({ name }) => !diagnosedNames.has(name)),
      {
        signal: controller.signal,
        onResult: (result) => results.push(result),
        onFailure: (failure) => skippedFiles.push(failure),
      },
    );
    clearInterval(timer);
    publishResults();
    if (this.controller !== controller) return;
    this.isRunning = false;
    input.onSettled(this);
  }

  stop(): void {
    this.controller.abort();
  }

  /** Stops the run without saving a session, as the input is reopened as a single job. */
  discard(): void {
    this.stop();
    this.controller = new AbortController();
    this.isRunning = false;
  }

  /** Keeps `investigation` if it has a comparison, and forgets it otherwise. */
  updateComparison(investigation: Investigation): void {
    this.comparisons.delete(investigation.id);
    if (investigation.comparison) this.comparisons.set(investigation.id, investigation);
    const [oldestId] = this.comparisons.keys();
    if (oldestId && this.comparisons.size > MAX_COMPARISONS) this.comparisons.delete(oldestId);
  }

  toggleSelection(name: string): void {
    // eslint-disable-next-line svelte/prefer-svelte-reactivity -- it is replaced, never mutated
    const names = new Set(this.selectedNames);
    if (!names.delete(name)) names.add(name);
    this.selectedNames = names;
  }

  private get selectedJobs(): NamedJob[] {
    return this.input?.jobs.filter(({ name }) => this.selectedNames?.has(name)) ?? [];
  }

  private listOutputFiles(job: NamedJob): JobResult['diagnosis']['files'] {
    return (
      this.results.find(({ name }) => name === job.name)?.diagnosis.files.filter(({ kind }) => !kind) ?? []
    );
  }

  get canSplitSelection(): boolean {
    return this.selectedJobs.some((job) => this.listOutputFiles(job).length > 1);
  }

  mergeSelection(): void {
    const [first, ...others] = this.selectedJobs;
    if (first) this.replaceSelection([mergeJobs([first, ...others])]);
  }

  splitSelection(): void {
    this.replaceSelection(this.selectedJobs.flatMap((job) => splitJob(job, this.listOutputFiles(job))));
  }

  private replaceSelection(newJobs: NamedJob[]): void {
    const { input, selectedNames } = this;
    if (!input) return;
    const isKept = ({ name }: { name: string }): boolean => !selectedNames?.has(name);
    this.input = { ...input, jobs: deduplicateNames([...input.jobs.filter(isKept), ...newJobs]) };
    this.total = this.input.jobs.length;
    this.results = this.results.filter(isKept);
    this.selectedNames = undefined;
    this.lastOpenedJobName = newJobs[0]?.name;
    void this.diagnoseRemaining();
  }
}
