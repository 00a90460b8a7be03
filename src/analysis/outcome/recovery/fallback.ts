import { hasCause } from '../../finding-kinds.ts';
import type { Finding } from '../../findings.ts';

/** A library that fails to set up one transport usually continues with another. */
export const hasFallback = (finding: Finding): boolean =>
  hasCause(finding, ['network.setup', 'limit.shm', 'limit.memlock']);
