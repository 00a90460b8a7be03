/** Reactive list of stored sessions. Storage failures set `storageError` and are never thrown. */
import type { Session, SessionEdit, UnreadableSession } from '../../sessions/session.ts';
import {
  deleteAllSessions,
  deleteSession,
  editSession,
  listSessions,
  writeSession,
} from '../../sessions/store.ts';

const STORAGE_BLOCKED_MESSAGE =
  'This browser does not let the page store anything, so sessions are not saved. “Save report” keeps a result as a file.';
const STORAGE_FULL_MESSAGE =
  'The browser’s storage is full, so the last change was not saved. Delete some sessions, or use “Save report”.';

class SessionState {
  /** Sorted by save time, newest first. */
  all = $state.raw<Session[]>([]);
  unreadable = $state.raw<UnreadableSession[]>([]);
  /** Message for the last storage failure. */
  storageError = $state<string>();
  /** The deletions that can be undone, latest first. */
  deletions = $state.raw<{ title: string; restore: () => Promise<void> }[]>([]);

  private readonly channel = new BroadcastChannel('firstfault-sessions');
  /** Incremented by each read and write, so that the result of a stale read is discarded. */
  private revision = 0;

  constructor() {
    this.channel.onmessage = () => this.refresh();
  }

  find(id: string): Session | undefined {
    return this.all.find((session) => session.id === id);
  }

  async refresh(): Promise<void> {
    const revision = ++this.revision;
    try {
      const records = await listSessions();
      if (revision !== this.revision) return;
      this.all = records.filter((record) => 'kind' in record).sort((a, b) => b.saved - a.saved);
      this.unreadable = records.filter((record) => 'reason' in record);
    } catch {
      this.storageError = STORAGE_BLOCKED_MESSAGE;
    }
  }

  /** Stores the first of `bodies` that fits the quota. Other sessions are never evicted. */
  async save(session: Session, bodies: unknown[]): Promise<void> {
    for (const body of bodies) {
      if (await this.tryWrite(() => writeSession(session, body))) break;
    }
    await this.refresh();
  }

  async edit(id: string, edit: SessionEdit): Promise<void> {
    this.all = this.all.map((session) => (session.id === id ? { ...session, ...edit } : session));
    await this.tryWrite(() => editSession(id, edit));
  }

  async delete(id: string, title: string): Promise<void> {
    // The row goes at once: a second deletion of `id` would have nothing to restore.
    this.all = this.all.filter((session) => session.id !== id);
    this.unreadable = this.unreadable.filter((session) => session.id !== id);
    await this.tryWrite(async () => {
      const restore = await deleteSession(id);
      this.deletions = [{ title, restore }, ...this.deletions];
    });
    await this.refresh();
  }

  async undoDelete(): Promise<void> {
    const [latest] = this.deletions;
    if (latest && (await this.tryWrite(latest.restore)))
      this.deletions = this.deletions.filter((deletion) => deletion !== latest);
    await this.refresh();
  }

  async deleteAll(): Promise<void> {
    this.deletions = [];
    await this.tryWrite(deleteAllSessions);
    await this.refresh();
  }

  private async tryWrite(write: () => Promise<unknown>): Promise<boolean> {
    this.revision++;
    try {
      await write();
      this.storageError = undefined;
      this.channel.postMessage('changed');
      return true;
    } catch (error) {
      // A write whose own request fails rejects with no `Error` object.
      const isFull = !(error instanceof Error) || error.name === 'QuotaExceededError';
      this.storageError = isFull ? STORAGE_FULL_MESSAGE : STORAGE_BLOCKED_MESSAGE;
      return false;
    }
  }
}

export const sessions = new SessionState();
