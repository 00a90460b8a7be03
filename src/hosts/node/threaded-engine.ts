/** The engine of the command. The main thread is its first worker, so small input starts no thread. */
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { proxy, wrap } from 'comlink';
import { Engine } from '../../engine/engine.ts';
import { WorkerPool, type WorkerHandle } from '../../engine/pool.ts';
import type { EngineWorker } from '../../engine/worker.ts';
import type { InputFile } from '../../input/source.ts';
import type { RulePack } from '../../rules/rule.ts';
import { createEngineWorker } from './create-worker.ts';
import { createEndpoint } from './endpoint.ts';
import { createInProcessHandle } from './engine.ts';

/** A login node's cores are shared. */
const MAX_DEFAULT_THREADS = 4;
/** Scanning less than this takes no longer than starting a thread. */
const MIN_BYTES_PER_THREAD = 32 << 20;
/** Diagnosing a small job takes about as long as scanning this much. */
const FILE_COST_BYTES = 1 << 19;
/** An archive of this type may hold many jobs, or members that are scanned in parallel. */
const ARCHIVE_NAME = /\.(?:zip|tgz|tar\.\w+)$/;
const ARCHIVE_COST_FACTOR = 50;

/** `availableParallelism` respects CPU affinity and cgroup quotas. */
export const getDefaultThreadCount = (): number => Math.min(MAX_DEFAULT_THREADS, availableParallelism());

export function chooseThreadCount(inputFiles: InputFile[], maxThreads = getDefaultThreadCount()): number {
  const cost = inputFiles.reduce(
    (sum, { name, blob }) =>
      sum + FILE_COST_BYTES + blob.size * (ARCHIVE_NAME.test(name) ? ARCHIVE_COST_FACTOR : 1),
    0,
  );
  return Math.max(1, Math.min(maxThreads, Math.floor(cost / MIN_BYTES_PER_THREAD)));
}

function startThread(entry: string | URL): WorkerHandle {
  const thread = new Worker(entry);
  const crashController = new AbortController();
  thread.on('error', (error) => crashController.abort(error));
  return {
    api: wrap<EngineWorker>(createEndpoint(thread)) as unknown as EngineWorker,
    proxyCallback: proxy,
    crashSignal: crashController.signal,
    terminate: () => void thread.terminate(),
  };
}

/** `threadEntry` is a script that runs `thread.ts`. The threads keep the process alive until it calls `exit`. */
export function createThreadedEngine(
  threadCount: number,
  threadEntry: string | URL,
  packs: RulePack[],
): Engine {
  // The threads start up while the main thread opens the input.
  const threads = Array.from({ length: threadCount - 1 }, () => startThread(threadEntry));
  const workers = [createInProcessHandle(createEngineWorker()), ...threads];
  const spawnWorker = (): WorkerHandle => {
    const worker = workers.shift() ?? startThread(threadEntry);
    worker.crashSignal.throwIfAborted();
    return worker;
  };
  return new Engine(new WorkerPool(spawnWorker, threadCount, packs));
}
