/** Linux signals on x86 and Arm, each with the words that shells and launchers print for it. */
const SIGNALS: [number: number, name: string, words: string][] = [
  [1, 'SIGHUP', 'hangup'],
  [2, 'SIGINT', 'interrupt'],
  [3, 'SIGQUIT', 'quit'],
  [4, 'SIGILL', 'illegal instruction'],
  [5, 'SIGTRAP', 'trace/breakpoint trap'],
  [6, 'SIGABRT', 'abort'],
  [7, 'SIGBUS', 'bus error'],
  [8, 'SIGFPE', 'floating point exception'],
  [9, 'SIGKILL', 'killed'],
  [10, 'SIGUSR1', 'user defined signal 1'],
  [11, 'SIGSEGV', 'segmentation'],
  [12, 'SIGUSR2', 'user defined signal 2'],
  [13, 'SIGPIPE', 'broken pipe'],
  [14, 'SIGALRM', 'alarm clock'],
  [15, 'SIGTERM', 'terminated'],
  [24, 'SIGXCPU', 'cpu time limit exceeded'],
  [25, 'SIGXFSZ', 'file size limit exceeded'],
  [31, 'SIGSYS', 'bad system call'],
];

export function getSignalName(signal: number): string {
  return SIGNALS.find(([number]) => number === signal)?.[1] ?? `signal ${signal}`;
}

/** Reads `11`, `SIGSEGV`, `SEGV` or `Segmentation fault`. */
export function parseSignal(text: string): number | undefined {
  if (/^\d+$/.test(text)) return Number(text);
  const lower = text.toLowerCase().replace('-', ' ');
  return SIGNALS.find(
    ([, name, description]) =>
      lower.startsWith(description) || lower.replace(/^sig/, '') === name.slice(3).toLowerCase(),
  )?.[0];
}

export const SIGKILL = 9;
