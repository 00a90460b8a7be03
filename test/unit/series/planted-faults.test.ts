import { describe, expect, test } from 'vitest';
import { diagnoseText } from '../../tools/local-engine.ts';
import { FAULTS, FORMATS, plantFault } from '../../tools/planted-faults.ts';

const MAX_ONSET_ERROR = 3;

describe.each(Object.entries(FORMATS))('format %s', (name, formatStep) => {
  test.each(FAULTS)('%s', async (fault) => {
    const { text, kind, rank, onsetStep } = plantFault(
      formatStep,
      fault,
      name.length + FAULTS.indexOf(fault),
    );
    const { anomalies } = await diagnoseText(text);
    const anomaly = anomalies.find((each) => each.kind === kind);
    if (!kind) expect(anomalies).toEqual([]);
    else if (onsetStep)
      expect(Math.abs((anomaly?.step ?? NaN) - onsetStep)).toBeLessThanOrEqual(MAX_ONSET_ERROR);
    else expect(anomaly?.ranks[0]).toBe(rank);
  });
});
