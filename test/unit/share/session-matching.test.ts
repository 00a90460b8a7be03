import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { excludeDuplicates, type JobInput } from '../../../src/sessions/job-inputs.ts';
import { describeInput, findSession } from '../../../src/sessions/match-session.ts';
import { MAX_STORED_BYTES, parseSession, type Session } from '../../../src/sessions/session.ts';
import { createDiagnosis } from './diagnoses.ts';

const diagnosis = createDiagnosis();
const createFile = (name: string, text: string): JobInput => ({ name, blob: new Blob([text]) });
const createLargeFile = (name: string, line: string): JobInput => ({
  name,
  blob: new Blob([Buffer.alloc(MAX_STORED_BYTES + 1, line)]),
});
const stdout = createLargeFile('job.out', 'step\n');
const stderr = createLargeFile('job.err', 'warning\n');
const script = createFile('job.sh', 'srun ./solver\n');
const pasted = createFile('pasted.txt', '4711 OUT_OF_MEMORY\n');

/** Returns the session after a drop of the first group and an "Add to this job" for each further one. */
async function createSession(...groups: JobInput[][]): Promise<Session> {
  let session: Session = {
    version: 1,
    kind: 'job',
    id: 'a',
    saved: 1,
    title: '',
    notes: '',
    summary: '',
    keywords: '',
  };
  const inputFiles: JobInput[] = [];
  for (const [group, files] of groups.entries()) {
    inputFiles.push(...files.map((file) => ({ ...file, group })));
    session = { ...session, ...(await describeInput({ inputFiles: [...inputFiles], diagnosis }, session)) };
  }
  return session;
}

const isRecognized = async (session: Session, inputFiles: JobInput[], detached?: Session) =>
  (await findSession({ inputFiles, diagnosis }, [session], detached)) === session;

test('files are recognised in any order, with or without their directory', async () => {
  for (const files of [
    [stdout, stderr],
    [script, pasted],
  ]) {
    const session = await createSession(files);
    expect(await isRecognized(session, files.toReversed())).toBe(true);
    expect(
      await isRecognized(
        session,
        files.map((file) => ({ ...file, name: `run/${file.name}` })),
      ),
    ).toBe(true);
    expect(await isRecognized(session, files.slice(1))).toBe(false);
  }
});

test('a large job with additions is recognised by its large files', async () => {
  const session = await createSession([stdout], [pasted], [stderr], [script]);
  for (const files of [
    [stdout],
    [stderr, stdout],
    [stdout, script, stderr],
    [stdout, pasted, stderr, script],
  ])
    expect(await isRecognized(session, files)).toBe(true);
  for (const files of [[stderr], [pasted], [createLargeFile('job.out', 'other\n')]])
    expect(await isRecognized(session, files)).toBe(false);
});

test('a large log that was added to a small job joins it only while that job is open', async () => {
  const session = await createSession([script], [stdout]);
  expect(await isRecognized(session, [stdout])).toBe(false);
  expect(await isRecognized(session, [stdout], session)).toBe(true);
});

test('a large log is recognised when other rules rank another line first', async () => {
  const reranked = createDiagnosis(
    { evidence: [{ file: 'job.out', line: 2, text: 'Killed' }] },
    { alternatives: [diagnosis.verdict] },
  );
  const session = await createSession([stdout]);
  const findWith = (scanned: typeof diagnosis) =>
    findSession({ inputFiles: [stdout], diagnosis: scanned }, [session]);
  expect(await findWith(reranked)).toBe(session);
  expect(await findWith({ ...reranked, alternatives: [] })).toBeUndefined();
});

test('the log of a version 1 session is recognised', async () => {
  const fixture = readFileSync(new URL('../../fixtures/version-1/session.json', import.meta.url), 'utf8');
  const [body, header] = Object.values<{ files: { name: string; bytes: { utf8: string } }[] }>(
    JSON.parse(fixture),
  );
  const files = body!.files.map(({ name, bytes }) => createFile(name, bytes.utf8));
  expect(await isRecognized(parseSession('a', header) as Session, files)).toBe(true);
});

test('excludeDuplicates drops copies, but not equal output of another rank', async () => {
  const inputs = [createFile('rank.0/stderr', 'Killed\n'), stdout];
  const copies = [
    createFile('rank.0/stderr', 'Killed\n'),
    createFile('pasted.txt', 'Killed\n'),
    { ...stdout, name: 'job (1).out' },
  ];
  const newFiles = [createFile('rank.1/stderr', 'Killed\n'), createFile('rank.0/stderr', 'Failed\n'), stderr];
  expect(await excludeDuplicates([...copies, ...newFiles], inputs)).toEqual(newFiles);
});
