import { fileCollector } from './files.ts';
import { processSetCollector } from './process-sets.ts';
import { rankPositionCollector } from './rank-positions.ts';
import { sampleCollector } from './samples.ts';
import { sliceCollector } from './slices.ts';
import { templateCollector } from './templates.ts';
import { windowCollector } from './windows.ts';

/** Every statistic of the scan. `TaskResult` and `ScanResult` are derived from this list; its order has no effect. */
export const COLLECTORS = {
  files: fileCollector,
  slices: sliceCollector,
  templates: templateCollector,
  processSets: processSetCollector,
  rankPositions: rankPositionCollector,
  samples: sampleCollector,
  windows: windowCollector,
};

export type Collectors = typeof COLLECTORS;
