/** Records how a session's input is recognised, and finds the session of an input that is dropped again. */
import type { Details, Diagnosis } from '../model/diagnosis.ts';
import { computeFingerprint, hashFile, hasSameBytes, hasSameContent } from './fingerprint.ts';
import { isSmallJob, selectStorableInputs } from './job-body.ts';
import { getGroup, type JobInput } from './job-inputs.ts';
import type { Fingerprint, Session } from './session.ts';

export interface ScannedInput {
  inputFiles: JobInput[];
  diagnosis: Diagnosis;
  details?: Details;
}

const fingerprintInput = ({ inputFiles, diagnosis, details }: ScannedInput): Promise<Fingerprint> =>
  computeFingerprint(inputFiles, diagnosis, { details, isSmall: isSmallJob(inputFiles, diagnosis) });

/** Returns the fields that `findSession` reads. `previous` is the session's header before this change. */
export async function describeInput(
  scanned: ScannedInput,
  previous?: Session,
): Promise<Pick<Session, 'input' | 'extendedInput'>> {
  const { inputFiles, diagnosis } = scanned;
  const current = await fingerprintInput(scanned);
  // A comparison changes the diagnosis, but the next drop is first diagnosed without one.
  const isUnchanged = previous?.input?.scan && hasSameBytes(previous.input, current);
  const input = isUnchanged ? previous.input : current;
  if (isSmallJob(inputFiles, diagnosis) || new Set(inputFiles.map(getGroup)).size === 1) return { input };

  const stored = new Set(selectStorableInputs(inputFiles));
  const isFirstStored = inputFiles.slice(0, 1).some((file) => stored.has(file));
  return {
    input,
    extendedInput: {
      first: isFirstStored ? undefined : (previous?.extendedInput?.first ?? previous?.input),
      unstored: await computeFingerprint(inputFiles.filter((file) => !stored.has(file))),
      storedHashes: await Promise.all(Array.from(stored, ({ blob }) => hashFile(blob))),
    },
  };
}

/** Returns whether `inputFiles` are the session's unstored files, with or without some of its stored ones. */
async function hasUnstoredFiles(
  { unstored, storedHashes }: NonNullable<Session['extendedInput']>,
  inputFiles: JobInput[],
): Promise<boolean> {
  const storedSizes = new Set(storedHashes.map((hash) => parseInt(hash)));
  const others: JobInput[] = [];
  for (const file of inputFiles) {
    if (!storedSizes.has(file.blob.size) || !storedHashes.includes(await hashFile(file.blob)))
      others.push(file);
  }
  // The original array has its samples cached.
  const remaining = others.length === inputFiles.length ? inputFiles : others;
  return remaining.length > 0 && hasSameBytes(unstored, await computeFingerprint(remaining));
}

/** `detached` is the open session, if it lacks its log. It is tried first, and accepts a renamed copy of a small log. */
export async function findSession(
  scanned: ScannedInput,
  sessions: Session[],
  detached?: Session,
): Promise<Session | undefined> {
  const { inputFiles, diagnosis } = scanned;
  const current = await fingerprintInput(scanned);
  const isSmall = isSmallJob(inputFiles, diagnosis);
  const candidates = [...(detached ? [detached] : []), ...sessions].filter(({ kind }) => kind === 'job');
  const matchesInput = (session: Session, stored?: Fingerprint): boolean =>
    !!stored &&
    (!isSmall ||
      session === detached ||
      stored.names === current.names ||
      stored.baseNames === current.baseNames) &&
    hasSameContent(stored, current, diagnosis);

  for (const session of candidates) {
    const { input, extendedInput } = session;
    if (matchesInput(session, input) || matchesInput(session, extendedInput?.first)) return session;
    // A large log that was added to another job does not pull that job in, unless that job is open.
    const canExtend = extendedInput && (extendedInput.first !== undefined || session === detached);
    if (canExtend && (await hasUnstoredFiles(extendedInput, inputFiles))) return session;
  }
  return undefined;
}
