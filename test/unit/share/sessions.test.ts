import 'fake-indexeddb/auto';
import * as fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { computeFingerprint } from '../../../src/sessions/fingerprint.ts';
import { copyFilesForStorage, parseJobBody } from '../../../src/sessions/job-body.ts';
import { matchesQuery, MAX_STORED_BYTES, parseSession, type Session } from '../../../src/sessions/session.ts';
import * as store from '../../../src/sessions/store.ts';
import { diagnosisArbitrary, createDiagnosis } from './diagnoses.ts';

const diagnosis = createDiagnosis();
const session: Session = {
  version: 1,
  kind: 'job',
  id: 'a',
  saved: 1,
  title: 'Run 7',
  notes: '',
  summary: 'Out of memory',
  keywords: 'cn042',
};

beforeEach(store.deleteAllSessions);

describe('the store', () => {
  test('round-trips any session', async () =>
    await fc.assert(
      fc.property(
        diagnosisArbitrary,
        fc.string({ unit: 'binary' }),
        fc.uint8Array(),
        async (diagnosis, notes, log) => {
          await store.deleteAllSessions();
          const { files } = await copyFilesForStorage(
            [{ name: 'job.log', blob: new Blob([log]) }],
            createDiagnosis(),
          );
          await store.writeSession({ ...session, notes }, { diagnosis, files });
          expect(await store.listSessions()).toEqual([{ ...session, notes }]);
          const body = parseJobBody(await store.readBody('a'));
          expect(body.diagnosis).toEqual(diagnosis);
          expect(new Uint8Array(body.files![0]!.bytes)).toEqual(log);
        },
      ),
      { numRuns: 20 },
    ));

  test('merges concurrent edits and keeps them when the session is rewritten', async () => {
    await store.writeSession(session, { diagnosis });
    await Promise.all([
      store.editSession('a', { title: 'Mine' }),
      store.editSession('a', { notes: 'Tried --mem', view: { tab: 'log' } }),
    ]);
    await store.writeSession({ ...session, saved: 2 }, { diagnosis });
    expect(await store.listSessions()).toEqual([
      { ...session, saved: 2, title: 'Mine', notes: 'Tried --mem', view: { tab: 'log' } },
    ]);
  });

  test('restores a deleted session on undo, but not on a later edit', async () => {
    await store.writeSession(session, { diagnosis });
    const undo = await store.deleteSession('a');
    await store.editSession('a', { notes: 'late' });
    expect([await store.listSessions(), await store.readBody('a')]).toEqual([[], undefined]);
    await undo();
    expect([await store.listSessions(), await store.readBody('a')]).toEqual([[session], { diagnosis }]);
  });
});

test('parseSession distinguishes newer records from damaged ones', async () => {
  expect(parseSession('a', { ...session, version: 2 })).toEqual({ id: 'a', reason: 'newer' });
  expect(parseSession('a', { ...session, kind: 'yet-to-come' })).toEqual({ id: 'a', reason: 'newer' });
  expect(parseSession('a', { ...session, saved: Infinity })).toEqual({ id: 'a', reason: 'damaged' });
  await fc.assert(fc.property(fc.anything(), (record) => 'reason' in parseSession('a', record)));
});

test('invalid details or files do not prevent loading the diagnosis', () => {
  expect(parseJobBody({ diagnosis, details: 7, files: [null] })).toEqual({ diagnosis });
  expect(() => parseJobBody({ diagnosis: {} })).toThrow(/damaged/);
});

test('matchesQuery requires every word, in any field and case', () => {
  expect(['', 'MEMORY cn042', 'run', 'memory cn043'].map((query) => matchesQuery(session, query))).toEqual([
    true,
    true,
    true,
    false,
  ]);
});

test('a large log is not stored and is identified by its content hash', async () => {
  const log = Buffer.alloc(MAX_STORED_BYTES + 1, 'step\n');
  const createInputFiles = (bytes: Uint8Array<ArrayBuffer>, name = 'a.log') => [
    { name, blob: new Blob([bytes]) },
  ];
  const getContentHash = async (bytes = log, name?: string, scanned = diagnosis) =>
    (await computeFingerprint(createInputFiles(bytes, name), scanned))?.content;
  const expectedHash = await getContentHash();
  expect(await copyFilesForStorage(createInputFiles(log), diagnosis)).toEqual({});
  expect(await getContentHash(log, 'copy.log')).toBe(expectedHash);
  expect(await getContentHash(Buffer.from(log).fill('x', log.length - 1))).not.toBe(expectedHash);
  expect(await getContentHash(log.subarray(5))).not.toBe(expectedHash);
  expect(await getContentHash(log, 'a.log', createDiagnosis({ evidence: [] }))).not.toBe(expectedHash);
});
