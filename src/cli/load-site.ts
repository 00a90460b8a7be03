import { readFileSync } from 'node:fs';
import { validateSitePack } from '../engine/services/rule-service.ts';
import { createEngineWorker } from '../hosts/node/create-worker.ts';
import { findTemplateWarning } from '../report/validate-templates.ts';
import { BUILT_IN_PACKS } from '../rules/built-in.ts';
import type { RulePack } from '../rules/rule.ts';
import type { Site } from '../rules/site-schema.ts';
import { createSitePack, readSite } from '../rules/site.ts';
import { createPathError } from './output.ts';

/** Throws if the file at `path` fails the validation that the page applies. */
export async function loadSite(path: string): Promise<{ site: Site; pack: RulePack; warning?: string }> {
  let blob: Blob;
  try {
    blob = new Blob([readFileSync(path)]);
  } catch (cause) {
    throw createPathError(path, cause);
  }
  const site = await readSite({ name: path, blob }, (pack) =>
    validateSitePack(pack, BUILT_IN_PACKS, createEngineWorker()),
  );
  const pack = createSitePack(site);
  return { site, pack, warning: findTemplateWarning(path, pack, BUILT_IN_PACKS) };
}
