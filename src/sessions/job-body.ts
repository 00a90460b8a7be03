/** The body of a session of kind `job`. */
import * as v from 'valibot';
import type { Diagnosis } from '../model/diagnosis.ts';
import { InputError } from '../input/source.ts';
import { ComparisonSchema, RunProfileSchema } from '../share/compare-schema.ts';
import { DetailsSchema, DiagnosisSchema } from '../share/schema.ts';
import { getGroup, type JobInput } from './job-inputs.ts';
import { MAX_STORED_BYTES } from './session.ts';

const MAX_STORED_FILES = 256;

const StoredFile = v.object({
  name: v.string(),
  bytes: v.instance(ArrayBuffer),
  group: v.optional(v.number()),
});
export type StoredFile = v.InferOutput<typeof StoredFile>;

/** With `comparison.good`, what is needed to compare again after the job's input has changed. */
const Baseline = v.object({
  details: DetailsSchema,
  templateIds: v.array(v.number()),
  profile: v.optional(RunProfileSchema),
});
export type Baseline = v.InferOutput<typeof Baseline>;

/** Invalid optional fields are dropped, so the diagnosis still loads. */
const JobBody = v.object({
  diagnosis: DiagnosisSchema,
  details: v.fallback(v.optional(DetailsSchema), undefined),
  comparison: v.fallback(v.optional(ComparisonSchema), undefined),
  baseline: v.fallback(v.optional(Baseline), undefined),
  /** All input of a small job. */
  files: v.fallback(v.optional(v.array(StoredFile)), undefined),
  /** The small inputs of a large job. */
  partialInput: v.fallback(
    v.optional(v.object({ files: v.array(StoredFile), missingNames: v.array(v.string()) })),
    undefined,
  ),
});
export type JobBody = v.InferOutput<typeof JobBody>;

export function parseJobBody(body: unknown): JobBody {
  const { success, output } = v.safeParse(JobBody, body);
  if (!success)
    throw new InputError(
      'This session is damaged and cannot be opened. Drop its log again; the other sessions are unharmed.',
    );
  return output;
}

const sumSizes = (files: JobInput[]): number => files.reduce((sum, { blob }) => sum + blob.size, 0);

const fitsStorage = (files: JobInput[]): boolean =>
  files.length <= MAX_STORED_FILES && sumSizes(files) <= MAX_STORED_BYTES;

/** A small job's session stores all its input. */
export const isSmallJob = (inputFiles: JobInput[], { totals }: Diagnosis): boolean =>
  totals.bytes <= MAX_STORED_BYTES && fitsStorage(inputFiles);

/** Returns the groups of a large job that fit the storage limits. Pasted text exists nowhere else. */
export function selectStorableInputs(inputFiles: JobInput[]): JobInput[] {
  const groups = new Set(inputFiles.map(getGroup));
  if (groups.size === 1) return [];
  let selected: JobInput[] = [];
  for (const group of groups) {
    const extended = [...selected, ...inputFiles.filter((file) => getGroup(file) === group)];
    if (fitsStorage(extended)) selected = extended;
  }
  return selected;
}

/** Copies the bytes. A stored `File` would be copied regardless of size, or invalidated when its original changes. */
const copyFiles = (inputFiles: JobInput[]): Promise<StoredFile[]> =>
  Promise.all(
    inputFiles.map(async ({ name, blob, group }) => ({ name, group, bytes: await blob.arrayBuffer() })),
  );

export async function copyFilesForStorage(
  inputFiles: JobInput[],
  diagnosis: Diagnosis,
): Promise<Pick<JobBody, 'files' | 'partialInput'>> {
  if (isSmallJob(inputFiles, diagnosis)) return { files: await copyFiles(inputFiles) };
  const stored = new Set(selectStorableInputs(inputFiles));
  if (stored.size === 0) return {};
  const missingNames = inputFiles.filter((file) => !stored.has(file)).map(({ name }) => name);
  return { partialInput: { files: await copyFiles([...stored]), missingNames } };
}

export const toInputFiles = (files: StoredFile[]): JobInput[] =>
  files.map(({ name, bytes, group }) => ({ name, group, blob: new Blob([bytes]) }));
