import { expect, type Page } from '@playwright/test';
import { randomBytes } from 'node:crypto';

/** Writes `records` to the app's IndexedDB store. A `{ utf8 }` value is stored as the `ArrayBuffer` of that text. */
export function putRecords(page: Page, records: Record<string, unknown>): Promise<void> {
  return page.evaluate(async (json) => {
    const records = JSON.parse(json, (_, value) =>
      value?.utf8 ? new TextEncoder().encode(value.utf8).buffer : value,
    );
    const request = indexedDB.open('firstfault');
    request.onupgradeneeded = () => request.result.createObjectStore('sessions');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction('sessions', 'readwrite');
    for (const [key, value] of Object.entries(records)) transaction.objectStore('sessions').put(value, key);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(new Error(transaction.error?.name));
    });
  }, JSON.stringify(records));
}

/** Adds random records of decreasing size until the quota is exhausted. Set a small quota first. */
export async function fillStorage(page: Page): Promise<void> {
  for (let size = 1 << 18, index = 0; size >= 256; index++) {
    await putRecords(page, { [`filler:${index}`]: randomBytes(size).toString('base64') }).catch(
      () => (size /= 2),
    );
  }
}

/** Waits until a session's stored view has `line` as its target. Leaving the page aborts a pending write. */
export async function waitForStoredLine(page: Page, line: number): Promise<void> {
  const readStoredLines = () =>
    page.evaluate(async () => {
      const request = indexedDB.open('firstfault');
      await new Promise((resolve) => (request.onsuccess = resolve));
      const records = request.result.transaction('sessions').objectStore('sessions').getAll();
      await new Promise((resolve) => (records.onsuccess = resolve));
      return records.result.map(({ view }) => view?.target?.line);
    });
  await expect.poll(readStoredLines).toContain(line);
}
