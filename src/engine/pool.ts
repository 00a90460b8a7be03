/** Runs tasks on a bounded number of workers, one task per worker at a time. */
import type { RulePack } from '../rules/rule.ts';
import type { EngineWorker } from './worker.ts';

export interface WorkerHandle {
  api: EngineWorker;
  /** Wraps `listener` so that the worker can call it across the thread boundary. */
  proxyCallback: <T extends (...args: never[]) => void>(listener: T) => T;
  /** Aborts with the error as its reason if the worker crashes. */
  crashSignal: AbortSignal;
  terminate(): void;
}

export const WORKER_CRASH_MESSAGE =
  'A worker stopped unexpectedly, perhaps for lack of memory. Close other tabs and open the log again.';

export class WorkerPool {
  readonly size: number;
  private readonly spawnWorker: () => WorkerHandle;
  private packs: RulePack[];
  private readonly workers = new Set<WorkerHandle>();
  private readonly idleWorkers: WorkerHandle[] = [];
  private priorityWorker?: WorkerHandle;
  private readonly waitQueue: (() => void)[] = [];

  constructor(spawnWorker: () => WorkerHandle, size: number, packs: RulePack[]) {
    this.spawnWorker = spawnWorker;
    this.size = size;
    this.packs = packs;
  }

  /** Starts up to `count` workers in advance, to hide the latency of loading the rules. */
  prestartWorkers(count: number): void {
    while (this.workers.size < Math.min(count, this.size)) this.idleWorkers.push(this.startWorker());
  }

  hasIdleWorker(): boolean {
    return this.idleWorkers.length > 0;
  }

  loadRules(packs: RulePack[]): void {
    this.packs = packs;
    for (const worker of this.workers) this.sendRules(worker);
  }

  private sendRules(worker: WorkerHandle): void {
    // A rejection here resurfaces in the worker's next task.
    worker.api.rules.loadRules(this.packs).catch(() => undefined);
  }

  private startWorker(): WorkerHandle {
    const worker = this.spawnWorker();
    this.workers.add(worker);
    worker.crashSignal.addEventListener('abort', () => this.terminateWorker(worker));
    this.sendRules(worker);
    return worker;
  }

  private terminateWorker(worker: WorkerHandle): void {
    worker.terminate();
    this.workers.delete(worker);
    if (this.idleWorkers.includes(worker)) this.idleWorkers.splice(this.idleWorkers.indexOf(worker), 1);
  }

  /** Aborting `signal` terminates the worker, so tasks need no cancellation checks. */
  async run<T>(
    task: (worker: WorkerHandle) => Promise<T>,
    signal?: AbortSignal,
    highPriority = false,
  ): Promise<T> {
    while (this.idleWorkers.length === 0 && this.workers.size >= this.size)
      await new Promise<void>((resolve) => this.waitQueue[highPriority ? 'unshift' : 'push'](resolve));
    if (signal?.aborted) {
      this.waitQueue.shift()?.();
      signal.throwIfAborted();
    }
    // High-priority tasks reuse one worker when it is idle, because its JIT has already compiled their code.
    const idleIndex = highPriority
      ? Math.max(
          0,
          this.idleWorkers.findIndex((idleWorker) => idleWorker === this.priorityWorker),
        )
      : -1;
    const worker = this.idleWorkers.splice(idleIndex, 1)[0] ?? this.startWorker();
    if (highPriority) this.priorityWorker = worker;
    const listenerController = new AbortController();
    try {
      return await new Promise<T>((resolve, reject) => {
        for (const abortSignal of [signal, worker.crashSignal]) {
          const onAbort = (): void => {
            this.terminateWorker(worker);
            reject(abortSignal?.reason as Error);
          };
          abortSignal?.addEventListener('abort', onAbort, { signal: listenerController.signal });
        }
        task(worker).then(resolve, reject);
      });
    } catch (cause) {
      // A wasm trap may corrupt kernel memory. Comlink keeps an error's name but not its class.
      if (!(cause instanceof Error) || cause.name !== 'RuntimeError') throw cause;
      this.terminateWorker(worker);
      throw new Error(`${WORKER_CRASH_MESSAGE} (${cause.message})`, { cause });
    } finally {
      listenerController.abort('finished');
      if (this.workers.has(worker)) this.idleWorkers.push(worker);
      this.waitQueue.shift()?.();
    }
  }
}
