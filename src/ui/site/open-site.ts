import type { InputFile } from '../../input/source.ts';
import { SITE_BLOCK } from '../../rules/site.ts';
import { app } from '../state/app.svelte.ts';
import { sites } from './sites.svelte.ts';

const HEAD_BYTES = 1000;

/** Loads a single JSON file whose name or `$schema` identifies a site file. Resolves to false for other input. */
export async function openIfSite([first, ...otherFiles]: InputFile[]): Promise<boolean> {
  if (!first?.name.endsWith('.json') || otherFiles.length > 0) return false;
  // Read errors are ignored here: the engine reports them when it opens the file.
  const head = await first.blob
    .slice(0, HEAD_BYTES)
    .text()
    .catch(() => '');
  if (!(first.name + head).includes(SITE_BLOCK)) return false;
  await sites.load(first);
  app.navigateTo('rules');
  return true;
}
