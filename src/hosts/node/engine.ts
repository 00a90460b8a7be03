/** The engine under Node. Its workers run in the calling thread. */
import { Engine } from '../../engine/engine.ts';
import { WorkerPool, type WorkerHandle } from '../../engine/pool.ts';
import { EngineWorker } from '../../engine/worker.ts';
import { BUILT_IN_PACKS } from '../../rules/built-in.ts';
import type { RulePack } from '../../rules/rule.ts';
import { loadKernelBase64 } from './load-kernel.ts';

export function createInProcessHandle(api: EngineWorker): WorkerHandle {
  return {
    api,
    proxyCallback: (listener) => listener,
    crashSignal: new AbortController().signal,
    terminate: () => undefined,
  };
}

/** A `workerCount` above 1 splits the work as the browser does, but runs nothing in parallel. */
export function createLocalEngine(workerCount = 1, packs: RulePack[] = BUILT_IN_PACKS): Engine {
  const kernelBase64 = loadKernelBase64();
  return new Engine(
    new WorkerPool(() => createInProcessHandle(new EngineWorker(kernelBase64)), workerCount, packs),
  );
}
