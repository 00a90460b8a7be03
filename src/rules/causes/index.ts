import type { CauseGuide } from '../rule.ts';
import type { Cause } from '../../model/vocabulary.ts';
import { APPLICATION_GUIDES } from './application.ts';
import { ENVIRONMENT_GUIDES } from './environment.ts';
import { HARDWARE_GUIDES } from './hardware.ts';
import { LAUNCH_GUIDES } from './launch.ts';
import { OUTCOME_GUIDES } from './outcome.ts';
import { RESOURCE_GUIDES } from './resources.ts';

/**
 * A verdict shows its rule's steps, then those of these that apply and name another remedy. Each list has the
 * step most likely to end the failure first.
 */
export const CAUSE_GUIDES: Record<Cause, CauseGuide> = {
  ...OUTCOME_GUIDES,
  ...APPLICATION_GUIDES,
  ...RESOURCE_GUIDES,
  ...ENVIRONMENT_GUIDES,
  ...LAUNCH_GUIDES,
  ...HARDWARE_GUIDES,
};
