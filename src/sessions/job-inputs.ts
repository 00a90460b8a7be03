/** The inputs of a job, which the user can extend and reduce. */
import { getBaseName, getOriginalName } from '../input/names.ts';
import type { InputFile } from '../input/source.ts';
import { groupBy } from '../model/collections.ts';
import { hashFile } from './fingerprint.ts';

export interface JobInput extends InputFile {
  /** Absent or 0 for the first input; each "Add to this job" uses the next number. */
  group?: number;
}

export const getGroup = ({ group = 0 }: Pick<JobInput, 'group'>): number => group;

export const assignGroup = (files: InputFile[], group: number): JobInput[] =>
  files.map((file) => ({ ...file, group }));

export const getNextGroup = (inputs: JobInput[]): number =>
  inputs.reduce((max, input) => Math.max(max, getGroup(input)), 0) + 1;

const getNamePattern = (name: string): string => getOriginalName(name).replace(/\d+/g, '0');

/**
 * Returns those of `candidates` whose content is not in `inputs`. Files whose names differ only in their numbers
 * are never duplicates: two ranks may print the same text.
 */
export async function excludeDuplicates<T extends InputFile>(
  candidates: T[],
  inputs: InputFile[],
): Promise<T[]> {
  const candidateSizes = new Set(candidates.map(({ blob }) => blob.size));
  const inputSizes = new Set(inputs.map(({ blob }) => blob.size));
  const namesByHash = new Map<string, { names: Set<string>; patterns: Set<string> }>();
  for (const { name, blob } of inputs.filter((input) => candidateSizes.has(input.blob.size))) {
    const hash = await hashFile(blob);
    const known = namesByHash.get(hash) ?? { names: new Set(), patterns: new Set() };
    known.names.add(name);
    known.patterns.add(getNamePattern(name));
    namesByHash.set(hash, known);
  }
  const newFiles: T[] = [];
  for (const file of candidates) {
    const known = inputSizes.has(file.blob.size) ? namesByHash.get(await hashFile(file.blob)) : undefined;
    if (!known || (!known.names.has(file.name) && known.patterns.has(getNamePattern(file.name))))
      newFiles.push(file);
  }
  return newFiles;
}

/** Chromium refuses to read a file that has changed since it was chosen, so an unreadable `shorter` counts as a prefix. */
async function isPrefix(shorter: Blob, longer: Blob): Promise<boolean> {
  const hash = await hashFile(shorter).catch(() => undefined);
  return hash === undefined || hash === (await hashFile(longer.slice(0, shorter.size)));
}

/**
 * Replaces each of `inputs` of which `candidates` has a longer version. `others` are the candidates that are no
 * version of an input, longer or shorter.
 */
export async function replaceGrownFiles(
  candidates: InputFile[],
  inputs: JobInput[],
): Promise<{ inputs: JobInput[]; replaced: JobInput[]; others: InputFile[] }> {
  const inputsByName = groupBy(inputs, ({ name }) => name);
  const inputsByBaseName = groupBy(inputs, ({ name }) => getBaseName(name));
  const replacements = new Map<JobInput, JobInput>();
  const others: InputFile[] = [];
  for (const file of candidates) {
    // A file that came in its directory may be added again without it.
    const [input, ...namesakes] = inputsByName.get(file.name) ?? inputsByBaseName.get(file.name) ?? [];
    const growth = input && namesakes.length === 0 ? file.blob.size - input.blob.size : 0;
    if (input && growth > 0 && !replacements.has(input) && (await isPrefix(input.blob, file.blob)))
      replacements.set(input, { ...input, blob: file.blob });
    else if (!input || growth >= 0 || !(await isPrefix(file.blob, input.blob).catch(() => false)))
      others.push(file);
  }
  return {
    inputs: inputs.map((input) => replacements.get(input) ?? input),
    replaced: [...replacements.values()],
    others,
  };
}
