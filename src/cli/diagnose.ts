/** `npm run -s diagnose -- PATH...`: prints one line of JSON for each file or directory, without redaction. */
import type { Engine } from '../engine/engine.ts';
import { openPath } from '../hosts/node/open-path.ts';
import { chooseThreadCount, createThreadedEngine } from '../hosts/node/threaded-engine.ts';
import { getErrorMessage } from '../input/source.ts';
import { renderReport } from '../report/render.ts';
import { BUILT_IN_PACKS } from '../rules/built-in.ts';
import { RuleRegistry } from '../rules/registry.ts';
import { writeOutput } from './output.ts';

const THREAD_ENTRY = new URL('../hosts/node/thread.ts', import.meta.url);
/** A thread that runs from source takes about as long to start as this much takes to scan. */
const MIN_THREADED_BYTES = 512 << 20;

const enginesByThreadCount = new Map<number, Engine>();
const ruleRegistry = new RuleRegistry(BUILT_IN_PACKS);

async function diagnosePath(path: string): Promise<object> {
  const files = await openPath(path);
  const totalBytes = files.reduce((sum, { blob }) => sum + blob.size, 0);
  const engine = enginesByThreadCount.getOrInsertComputed(
    totalBytes < MIN_THREADED_BYTES ? 1 : chooseThreadCount(files),
    (threadCount) => createThreadedEngine(threadCount, THREAD_ENTRY, BUILT_IN_PACKS),
  );
  const { diagnosis } = await engine.analyzeJob(await engine.openJob(files), {
    verdictOnly: true,
    isPrivate: true,
  });
  return renderReport(diagnosis, ruleRegistry);
}

for (const path of process.argv.slice(2)) {
  const result = await diagnosePath(path).catch((error: unknown) => ({ error: getErrorMessage(error) }));
  await writeOutput(`${JSON.stringify(result)}\n`);
}
process.exit();
