import type { Conclusion } from '../../model/diagnosis.ts';
import type { TextKinds } from './result.ts';

/** Replaces the verdict for an input that holds nothing but scripts and source code. */
export function reportMissingOutput(verdict: Conclusion, { fileKinds }: TextKinds): Conclusion {
  const hasRecord = fileKinds.some(
    (kind) => kind === 'output' || kind === 'accounting' || kind === 'kernel-log',
  );
  const codeKind = (['script', 'source'] as const).find((kind) => fileKinds.includes(kind));
  if (hasRecord || !codeKind || verdict.cause !== 'none') return verdict;
  return { ...verdict, rule: `general.only-${codeKind}`, outcome: 'undetermined', evidence: [], remarks: [] };
}
