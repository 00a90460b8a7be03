import type { Message } from '../../model/diagnosis.ts';

export type MessageRole = Message['role'];

/** In descending severity. Each role has a distinct symbol, so colour is never the only indicator. */
export const ROLE_LABELS: Record<MessageRole, { label: string; symbol: string; description: string }> = {
  origin: { label: 'Fault', symbol: '◆', description: 'Can start a failure' },
  'knock-on': { label: 'Knock-on', symbol: '▲', description: 'Follows from a failure elsewhere' },
  teardown: { label: 'Teardown', symbol: '■', description: 'The job being ended' },
  harmless: { label: 'Harmless', symbol: '✓', description: 'Looks alarming and is not' },
  context: { label: 'Context', symbol: '●', description: 'Versions, limits and figures of the job' },
  plain: { label: 'Other', symbol: '○', description: 'Output that no rule knows' },
};

export const MESSAGE_ROLES = Object.keys(ROLE_LABELS) as MessageRole[];
