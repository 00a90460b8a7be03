/** Persists the site file that the user loaded. Storage may be blocked, so these functions never reject. */
import { createStore, get, set } from 'idb-keyval';
import type { InputFile } from '../../input/source.ts';
import type { Site } from '../../rules/site-schema.ts';

const STORAGE_KEY = 'loaded';
const store = createStore('firstfault-site', 'files');

export async function readStoredSiteFile(): Promise<InputFile | undefined> {
  try {
    const text = await get<string>(STORAGE_KEY, store);
    return text ? { name: 'The site file that you loaded earlier', blob: new Blob([text]) } : undefined;
  } catch {
    return undefined;
  }
}

/** Resolves to true if the write succeeded. */
export async function storeSite(site: Site | undefined): Promise<boolean> {
  try {
    await set(STORAGE_KEY, site && JSON.stringify(site), store);
    return true;
  } catch {
    return false;
  }
}
