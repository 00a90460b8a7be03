/** Carries `FileBlob`s between threads: structured cloning would turn them into empty blobs. */
import type { MessagePort, Transferable, Worker } from 'node:worker_threads';
import type { Endpoint } from 'comlink';
import { FileBlob, type FileRange } from './file-blob.ts';

/** Applies `replace` to each `blob` property in arrays and plain objects. Copies only what contains a change. */
function mapBlobs(value: unknown, replace: (blob: unknown) => unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  const isArray = Array.isArray(value);
  if (isArray ? typeof value[0] !== 'object' : Object.getPrototypeOf(value) !== Object.prototype)
    return value;
  let copy: object | undefined;
  for (const [key, item] of Object.entries(value)) {
    const mapped = key === 'blob' ? replace(item) : mapBlobs(item, replace);
    if (!Object.is(mapped, item)) Reflect.set((copy ??= isArray ? value.slice() : { ...value }), key, mapped);
  }
  return copy ?? value;
}

const encodeBlob = (blob: unknown): unknown => (blob instanceof FileBlob ? blob.range : blob);
const decodeBlob = (blob: unknown): unknown =>
  blob instanceof Object && 'path' in blob ? new FileBlob(blob as FileRange) : blob;

export function createEndpoint(port: MessagePort | Worker): Endpoint {
  const target = new EventTarget();
  port.on('message', (message) => {
    target.dispatchEvent(Object.assign(new Event('message'), { data: mapBlobs(message, decodeBlob) }));
  });
  return {
    postMessage: (message, transferList) =>
      port.postMessage(mapBlobs(message, encodeBlob), transferList as Transferable[]),
    addEventListener: target.addEventListener.bind(target),
    removeEventListener: target.removeEventListener.bind(target),
  };
}
