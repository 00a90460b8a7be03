/** Shortcuts for tests that run the engine under Node. */
import { createLocalEngine } from '../../src/hosts/node/engine.ts';
import { renderReport } from '../../src/report/render.ts';
import { BUILT_IN_PACKS } from '../../src/rules/built-in.ts';
import { RuleRegistry } from '../../src/rules/registry.ts';

export { createLocalEngine };

export const ruleRegistry = new RuleRegistry(BUILT_IN_PACKS);

let sharedEngine;
export const getSharedEngine = () => (sharedEngine ??= createLocalEngine());

/** `input` is the text or bytes of one log, or an object that maps file names to those. */
export async function analyzeText(input, options = {}, engine = getSharedEngine()) {
  const contents = typeof input === 'string' || input instanceof Uint8Array ? { 'job.log': input } : input;
  const files = Object.entries(contents).map(([name, content]) => ({ name, blob: new Blob([content]) }));
  return engine.analyzeJob(await engine.openJob(files), options);
}

export async function diagnoseText(input, options = {}) {
  return renderReport((await analyzeText(input, options)).diagnosis, ruleRegistry);
}
