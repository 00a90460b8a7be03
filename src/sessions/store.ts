/** Sessions in IndexedDB. Each has its own keys and there is no shared index, so a write cannot corrupt another session. */
import { clear, createStore, delMany, get, keys, setMany, update } from 'idb-keyval';
import { parseSession, type Session, type SessionEdit, type UnreadableSession } from './session.ts';

const store = createStore('firstfault', 'sessions');
const HEADER_KEY_PREFIX = 'head:';
const BODY_KEY_PREFIX = 'body:';

/** The read fails if storage is blocked or the value's backing file is missing. `null` then fails schema validation. */
async function readValue(key: string): Promise<unknown> {
  try {
    return await get<unknown>(key, store);
  } catch {
    return null;
  }
}

export async function listSessions(): Promise<(Session | UnreadableSession)[]> {
  const ids = (await keys(store)).flatMap((key) =>
    typeof key === 'string' && key.startsWith(HEADER_KEY_PREFIX) ? key.slice(HEADER_KEY_PREFIX.length) : [],
  );
  const headers = await Promise.all(ids.map((id) => readValue(HEADER_KEY_PREFIX + id)));
  // An edit after a deletion leaves a key whose value is `undefined`.
  return ids.flatMap((id, index) => (headers[index] === undefined ? [] : parseSession(id, headers[index])));
}

export async function readSession(id: string): Promise<Session | undefined> {
  const session = parseSession(id, await readValue(HEADER_KEY_PREFIX + id));
  return 'reason' in session ? undefined : session;
}

export const readBody = (id: string): Promise<unknown> => readValue(BODY_KEY_PREFIX + id);

/** Writes header and body atomically. An existing record with this id keeps its `title`, `notes` and `view`. */
export async function writeSession(session: Session, body: unknown): Promise<void> {
  const { title, notes, view } = (await readSession(session.id)) ?? session;
  await setMany(
    [
      [BODY_KEY_PREFIX + session.id, body],
      [HEADER_KEY_PREFIX + session.id, { ...session, title, notes, view }],
    ],
    store,
  );
}

/** Updates only the fields in `edit`, so concurrent edits from two tabs merge. */
export async function editSession(id: string, edit: SessionEdit): Promise<void> {
  await update<Session | undefined>(
    HEADER_KEY_PREFIX + id,
    (session) => session && { ...session, ...edit },
    store,
  );
}

/** Resolves to a function that restores the deleted session. */
export async function deleteSession(id: string): Promise<() => Promise<void>> {
  const recordKeys = [HEADER_KEY_PREFIX + id, BODY_KEY_PREFIX + id];
  const entries = await Promise.all(
    recordKeys.map(async (key): Promise<[string, unknown]> => [key, await readValue(key)]),
  );
  await delMany(recordKeys, store);
  return () => setMany(entries, store);
}

export async function deleteAllSessions(): Promise<void> {
  await clear(store);
}
