/** The entry point of a worker thread. */
import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import { createEngineWorker } from './create-worker.ts';
import { createEndpoint } from './endpoint.ts';

if (parentPort) expose(createEngineWorker(), createEndpoint(parentPort));
