import { transfer } from 'comlink';
import { getTransferables, type TaskResult } from '../scan/task-result.ts';

/** Marks `value` so that Comlink transfers the buffers of `taskResults` instead of copying them. */
export function markTransferable<Value extends object>(value: Value, taskResults: TaskResult[]): Value {
  return transfer(value, taskResults.flatMap(getTransferables));
}
