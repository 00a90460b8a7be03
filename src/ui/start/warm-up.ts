/**
 * Diagnoses example logs and renders them off-screen while the start page is idle. Browsers compile code lazily
 * and optimize it when it is hot; for a small log, compilation would otherwise dominate the latency.
 */
import { flushSync, mount, unmount } from 'svelte';
import type { Analysis } from '../../engine/analysis.ts';
import { renderReport } from '../../report/render.ts';
import { yieldToEventLoop } from '../common/yield-to-event-loop.ts';
import { engine, PRESTARTED_WORKERS } from '../../hosts/browser/engine.ts';
import VerdictTab from '../job/verdict/VerdictTab.svelte';
import { app } from '../state/app.svelte.ts';
import { intake } from '../state/intake.svelte.ts';
import { rules } from '../state/rules.svelte.ts';
import { generateGarbledPmiLog, generateProxyCascadeLog } from './examples/launch-failures.ts';
import { generateOutOfMemoryLog } from './examples/run-failures.ts';

function renderOffscreen(analysis: Analysis): void {
  const report = renderReport(analysis.diagnosis, rules.registry);
  const investigation = { ...analysis, id: '', openedFrom: 'example', title: '' } as const;
  const view = mount(VerdictTab, { target: document.createElement('div'), props: { report, investigation } });
  flushSync();
  void unmount(view);
}

const isIdle = (): boolean => app.page === 'start' && !intake.scan;

export async function warmUpWorkers(): Promise<void> {
  // The smallest log is first, since generating it competes with worker start-up.
  for (const generateLog of [generateGarbledPmiLog, generateOutOfMemoryLog, generateProxyCascadeLog]) {
    // After this yield, a link or saved report is already open and needs no warm-up.
    await yieldToEventLoop();
    if (!isIdle()) return;
    const blob = new Blob([generateLog()]);
    const job = { sources: [{ name: 'example', blob, layers: [] }], skipped: [], unread: [] };
    const taskBytes = Math.ceil(blob.size / PRESTARTED_WORKERS);
    const analysis = await engine.analyzeJob(job, { taskBytes });
    if (isIdle()) renderOffscreen(analysis);
  }
}
