/** What a comparison needs of a run beyond its diagnosis and details. */
import type { JobAnalysis } from '../analysis/pipeline.ts';
import { collectSettings, type Setting } from './collect-settings.ts';
import { createOutlines, type Outline } from './outline.ts';

export interface RunProfile {
  outlines: Outline[];
  settings: Setting[];
}

export const createProfile = (analysis: JobAnalysis): RunProfile => ({
  outlines: createOutlines(analysis),
  settings: collectSettings(analysis),
});
