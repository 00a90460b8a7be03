/** Without GPU acceleration, painting each progress update takes several milliseconds of CPU time from the scan. */
const MIN_INTERVAL_MS = 250;

/** Wraps `listener` to drop calls within `MIN_INTERVAL_MS` of the last forwarded call or of its creation. */
export function throttleProgress<Args extends unknown[]>(
  listener: (...args: Args) => void,
): (...args: Args) => void {
  let lastCallTime = performance.now();
  return (...args) => {
    if (performance.now() - lastCallTime < MIN_INTERVAL_MS) return;
    lastCallTime = performance.now();
    listener(...args);
  };
}
