import { isatty } from 'node:tty';
import type { Progress } from '../engine/analysis.ts';
import { throttleProgress } from '../model/throttle.ts';

const BAR_WIDTH = 20;
const ERASE_LINE = '\r\x1b[K';

export interface ProgressBar {
  /** Absent without a terminal, which spares the threads their progress messages. */
  onScanProgress?: (progress: Progress) => void;
  showJobCount(doneCount: number, totalCount: number): void;
  clear(): void;
}

/** Draws on standard error if that is a terminal. A short run draws nothing. */
export function createProgressBar(): ProgressBar {
  const isEnabled = isatty(2) && process.env.TERM !== 'dumb';
  let isVisible = false;
  const drawBar = throttleProgress((fraction: number, label: string) => {
    if (!isEnabled) return;
    const bar = '#'.repeat(Math.round(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
    process.stderr.write(`${ERASE_LINE}[${bar}] ${label}`);
    isVisible = true;
  });
  const onScanProgress = ({ doneBytes, totalBytes }: Progress): void => {
    const fraction = Math.min(1, doneBytes / Math.max(1, totalBytes));
    drawBar(fraction, `${Math.floor(100 * fraction)}%`);
  };
  return {
    onScanProgress: isEnabled ? onScanProgress : undefined,
    showJobCount: (doneCount, totalCount) =>
      drawBar(doneCount / totalCount, `${doneCount} of ${totalCount} jobs`),
    clear: () => void (isVisible && process.stderr.write(ERASE_LINE)),
  };
}
