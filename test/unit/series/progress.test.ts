import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { parseFields } from '../../../src/analysis/series/fields.ts';
import { PROGRESS_FORMATS } from '../../../src/rules/progress/programs.ts';
import { parsePayload, redactPayload } from '../../../src/share/payload.ts';
import { analyzeText, diagnoseText } from '../../tools/local-engine.ts';
import { formatResidual, formatStamp, formatSteps, readFixture } from './logs.ts';

test.each(PROGRESS_FORMATS)('$program: the format reads its example $example', ({ example, fields }) => {
  const message = parseFields(example);
  expect(message?.getFields().map(({ role }) => role)).toEqual(Object.values(fields).map(([, role]) => role));
  expect(message?.values.every(Number.isFinite)).toBe(true);
});

describe('progress', () => {
  test.each<[string, string, object]>([
    [
      'time stamps',
      formatSteps(19, (step) => `${formatStamp(step * 480)} step ${step * 100} of 3000`),
      { step: 1900, totalSteps: 3000, secondsPerStep: 4.8 },
    ],
    [
      'an elapsed time',
      formatSteps(9, (step) => `cycle=${step} t=0.${step} elapsed=${step * 2.5}`),
      { step: 9, secondsPerStep: 2.5 },
    ],
    [
      'an inner loop',
      formatSteps(6, (step) => `Step ${step}\n${formatSteps(9, (inner) => `iter ${inner} res 0.1`)}`),
      { step: 6 },
    ],
    [
      'an earlier phase',
      formatSteps(90, (step) => `loading batch ${step}/90`) + formatSteps(5, (step) => `step ${step}/50`),
      { step: 5, totalSteps: 50 },
    ],
    [
      'LAMMPS',
      `run 500\nStep Temp CPU\n${formatSteps(8, (row) => `${990 + row * 10} 300.${row} ${row * 1.5}`)}`,
      { step: 1070, totalSteps: 1500, secondsPerStep: 0.15 },
    ],
    [
      'lines of ranks between a header and its rows',
      `Step Temp Press\n${formatSteps(6, (rank) => `rank ${rank} of 8 on cn01: 2304 local cells`)}${formatSteps(8, (row) => `${row * 100} 300.${row} 1.${row}`)}`,
      { step: 800 },
    ],
    [
      'GROMACS',
      `5000 steps, 10.0 ps.\n${formatSteps(4, (row) => `   Step   Time\n   ${row * 100}   0.${row}0000\n`)}`,
      { step: 400, totalSteps: 5000 },
    ],
    [
      'WRF',
      formatSteps(
        7,
        (step) => `Timing for main: time 2021-06-01_00:0${step}:00 on domain   1:    0.52 elapsed seconds`,
      ),
      { step: 7, secondsPerStep: 0.52 },
    ],
    [
      'OpenFOAM',
      formatSteps(5, (step) => `Time = 0.${step}\nExecutionTime = ${step * 9} s  ClockTime = ${step * 9} s`),
      { step: 5, secondsPerStep: 9 },
    ],
    [
      'VASP',
      formatSteps(
        4,
        (step) =>
          `${formatSteps(5, (inner) => `DAV:   ${inner}  -0.2E+02  -0.1E+02  -0.5E+01  100  0.5E+00`)}   ${step} F= -.2E+02 E0= -.2E+02  d E =-.2E-02`,
      ),
      { step: 4 },
    ],
    [
      'Megatron',
      formatSteps(
        5,
        (step) =>
          ` iteration ${step * 10}/ 900 | consumed samples: ${step * 64} | elapsed time per iteration (ms): 1308.8 | lm loss: 9.6E+00 | number of nan iterations: 0 |`,
      ),
      { step: 50, totalSteps: 900, secondsPerStep: 1.31 },
    ],
    [
      'Hugging Face',
      `[INFO|trainer.py:2134] 2027-03-02 08:00:00,120 >>   Total optimization steps = 12,500\n${formatSteps(4, (step) => `{'loss': 1.${step}, 'epoch': 0.0${step}, 'step': ${step * 50}}`)}`,
      { step: 200, totalSteps: 12_500 },
    ],
    [
      'tqdm',
      `${formatSteps(5, (step) => ` ${step}%|#   | ${step}/100 [00:${step}0<15:00, 10.00s/it]`).replaceAll('\n', '\r')}\n`,
      { step: 5, totalSteps: 100, secondsPerStep: 10 },
    ],
  ])('is read from a log with %s', async (_, log, expected) => {
    expect(await diagnoseText(log)).toMatchObject({ progress: expected, anomalies: [] });
  });

  test('is absent without a step counter', async () => {
    const report = await diagnoseText(formatSteps(16, (rank) => `Hello from rank ${rank} of 17, load 0.5`));
    expect(report.progress).toBeUndefined();
  });
});

describe('a log that is too large to keep', () => {
  const onset = 31_234;
  const log = formatSteps(
    60_000,
    (step) => `step ${step} residual = ${formatResidual(step, onset)} of the pressure equation`,
  );

  test('gives the exact onset and the same series for every task size', async () => {
    const whole = await analyzeText(log);
    expect(whole.diagnosis.anomalies).toMatchObject([{ kind: 'divergence', line: onset }]);
    expect(whole.details.progress?.series[0]?.isSampled).toBe(true);
    for (const taskBytes of [50_000, 777_777]) {
      const { diagnosis, details } = await analyzeText(log, { taskBytes });
      expect([diagnosis, details.progress]).toEqual([whole.diagnosis, whole.details.progress]);
    }
  });

  test('gives the exact onset when it is compressed', async () => {
    expect((await diagnoseText({ 'job.log.gz': gzipSync(log) })).anomalies).toMatchObject([{ line: onset }]);
  });
});

test.each(['diverge', 'leak', 'slow', 'hang'])(
  'the series of %s.log pass export and import unchanged',
  async (name) => {
    const { diagnosis, details } = await analyzeText(readFixture(name));
    const imported = parsePayload(JSON.parse(JSON.stringify(redactPayload({ diagnosis, details }).data)));
    expect(diagnosis.plot).toBeDefined();
    expect(imported.diagnosis).toMatchObject({
      plot: diagnosis.plot,
      anomalies: diagnosis.anomalies,
      progress: diagnosis.progress,
    });
    expect(imported.details?.progress).toEqual(details.progress);
  },
);
