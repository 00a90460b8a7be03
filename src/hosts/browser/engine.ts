/** The page's `Engine` singleton, backed by a pool of Web Workers. */
import { proxy, wrap } from 'comlink';
import InlineWorker from '../../../workers/engine.ts?worker&inline';
import { Engine } from '../../engine/engine.ts';
import { WorkerPool, WORKER_CRASH_MESSAGE, type WorkerHandle } from '../../engine/pool.ts';
import type { EngineWorker } from '../../engine/worker.ts';
import { BUILT_IN_PACKS } from '../../rules/built-in.ts';

/** With more workers the scan is I/O-bound, and a login node's cores are shared. */
const MAX_WORKERS = 6;
export const PRESTARTED_WORKERS = 2;

function spawnWorker(): WorkerHandle {
  const worker = new InlineWorker();
  const crashController = new AbortController();
  const onCrash = (): void => crashController.abort(new Error(WORKER_CRASH_MESSAGE));
  worker.addEventListener('error', onCrash);
  worker.addEventListener('messageerror', onCrash);
  return {
    api: wrap<EngineWorker>(worker) as unknown as EngineWorker,
    proxyCallback: proxy,
    crashSignal: crashController.signal,
    terminate: () => worker.terminate(),
  };
}

const pool = new WorkerPool(
  spawnWorker,
  Math.min(MAX_WORKERS, navigator.hardwareConcurrency || PRESTARTED_WORKERS),
  BUILT_IN_PACKS,
);
pool.prestartWorkers(PRESTARTED_WORKERS);

export const engine = new Engine(pool);
