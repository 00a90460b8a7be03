import { expect, test } from 'vitest';
import { diagnoseText } from '../../tools/local-engine.ts';
import { FAULTY_LOGS } from './faulty-logs.ts';
import { HEALTHY_LOGS } from './healthy-logs.ts';

test.each([...HEALTHY_LOGS, ...FAULTY_LOGS])('$name', async (expected) => {
  const { verdict, anomalies, progress } = await diagnoseText(expected.input);
  expect(expected.verdict.split('|')).toContain(
    verdict.outcome === 'failed' ? verdict.cause : verdict.outcome,
  );
  expect(verdict.ranks).toEqual(expected.culprits ?? []);
  if (expected.anomaly) expect(anomalies).toContainEqual(expect.objectContaining(expected.anomaly));
  else expect(anomalies).toEqual([]);
  if (expected.progress) expect(progress).toMatchObject(expected.progress);
});
