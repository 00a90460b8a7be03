import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

/** The built app under test. */
export const DIST = resolve(process.env.FIRSTFAULT_DIST ?? 'dist');
export const DIST_FILE_URL = pathToFileURL(join(DIST, 'index.html')).href;
export const RESULTS_DIRECTORY = join(DIST, '../test-results');
