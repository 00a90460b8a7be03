/** Decodes exit statuses as shells, launchers and schedulers print them. */

/** `exit`: an exit status, where 128 + n, 256 + n (PBS) and -n mean signal n. `wait-status`: a raw wait status. */
export type StatusFormat = 'exit' | 'wait-status';

export interface ExitStatus {
  /** NaN if the text holds no number. */
  status: number;
  signal?: number;
}

/** Slurm reports an out-of-memory step as `0:125`; 125 is no real signal. */
export const SLURM_OOM_SIGNAL = 125;

/** Programs often exit with 1, 2 or 3, so in a wait status only these small values are taken as signals. */
const WAIT_SIGNALS = [4, 6, 7, 8, 9, 11, 13, 15, 24, 25];

function extractSignal(status: number, format: StatusFormat): number | undefined {
  if (status < -1 && status > -32) return -status;
  if (status > 128 && status < 160) return status - 128;
  if (format === 'exit') return status > 256 && status < 288 ? status - 256 : undefined;
  return WAIT_SIGNALS.includes(status) ? status : undefined;
}

/** `text` is a number, or Slurm's `status:signal`. */
export function decodeExitStatus(text: string, format: StatusFormat = 'exit'): ExitStatus {
  const [, statusText, signalText] = /^([-+]?\d+)(?::(\d+))?$/.exec(text) ?? [];
  const status = Number(statusText);
  if (format === 'wait-status' && status >= 256 && status % 256 === 0)
    return decodeExitStatus(`${status / 256}`);
  return { status, signal: Number(signalText) || extractSignal(status, format) };
}
