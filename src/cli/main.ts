/** The entry point of the `firstfault` command and of its worker threads. `tooling/cli.config.ts` bundles it. */
import { isMainThread } from 'node:worker_threads';

void (isMainThread
  ? import('./command.ts').then(({ runCommand }) => runCommand())
  : import('../hosts/node/thread.ts'));
