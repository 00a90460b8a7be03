/**
 * Allows rendering and input handling. Uses a MessageChannel because background tabs throttle timers to 1 s.
 */
export function yieldToEventLoop(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(undefined);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}
