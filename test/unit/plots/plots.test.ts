import { describe, expect, test } from 'vitest';
import type { Series } from '../../../src/model/series.ts';
import { decodeLink } from '../../../src/share/link/codec.ts';
import { createPermalink } from '../../../src/share/link/permalink.ts';
import { redactPayload } from '../../../src/share/payload.ts';
import { formatValue } from '../../../src/ui/job/progress/format-value.ts';
import { createProgressPlots, createVerdictPlot } from '../../../src/ui/job/progress/job-plots.ts';
import { listPoints, prefersLogScale } from '../../../src/ui/job/progress/plot-model.ts';
import { createRankPlot } from '../../../src/ui/job/progress/rank-plot.ts';
import { createSeriesPlot } from '../../../src/ui/job/progress/series-plot.ts';
import { convertToTimeAxis } from '../../../src/ui/job/progress/time-axis.ts';
import { generateDivergenceLog, generateHangLog } from '../../../src/ui/start/examples/silent-failures.ts';
import { analyzeText } from '../../tools/local-engine.ts';

const createSeries = (y: Series['y'], x = y.map((_, index) => index + 1)): Series => ({
  id: 0,
  label: 'residual',
  quantity: 'residual',
  file: 'job.log',
  axis: 'step',
  x,
  y,
  lines: y.map((_, index) => 10 * (index + 1)),
  isSampled: false,
});

async function createPlots(files: Record<string, string>, isByTime = false) {
  const { diagnosis, details } = await analyzeText(files);
  if (!details.progress) throw new Error('details.progress is undefined.');
  return createProgressPlots(diagnosis, details.progress, isByTime ? details.progress.timeline : undefined);
}

test.each([
  ['a falling residual', [1, 0.1, 1e-3, 1e-5, 1e-7], true],
  ['a divergence of a negative energy', [-5, -5, -4, 3e9, null], true],
  ['a plateau after a divergence', [0.5, 1e9, 1e9, 1e9], true],
  ['a loss', [9, 5, 3, 2], false],
  ['a counter', [1, 100, 200, 300], false],
  ['noise around 0', [0.5, -1e-9, -0.3, 0.02, 0.01], false],
  ['only 0 and NaN', [0, 0, null], false],
])('prefersLogScale: %s', (_, values, expected) => {
  expect(prefersLogScale(createSeriesPlot(createSeries(values)))).toBe(expected);
});

test.each([
  [2.6e18, undefined, '2.6e18'],
  [0.1 + 0.2, undefined, '0.3'],
  [-1234.5, undefined, '-1,234.5'],
  [null, 'seconds', 'NaN or Inf'],
  [4.8, 'seconds', '4.8 s'],
  [2e9, 'bytes', '2 GB'],
] as const)('formatValue(%s, %s)', (value, unit, expected) => {
  expect(formatValue(value, unit)).toBe(expected);
});

describe('a series plot', () => {
  test('spreads the values of an inner loop within their step', () => {
    const points = listPoints(createSeriesPlot(createSeries([4, 3, 2], [7, 7, 8])));
    expect(points.map(({ point }) => [point.x, point.label])).toEqual([
      [7, 'step 7'],
      [7.5, 'step 7'],
      [8, 'step 8'],
    ]);
  });

  test('holds a second run, whose points open no line', () => {
    const baseline = { label: 'Good run', series: createSeries([5, 6], [1.5, 9]) };
    const points = listPoints(createSeriesPlot(createSeries([1, 2]), { baseline }));
    expect(points.map(({ curve, point }) => [curve.label, point.y, point.location?.line])).toEqual([
      ['This run', 1, 10],
      ['Good run', 5, undefined],
      ['This run', 2, 20],
      ['Good run', 6, undefined],
    ]);
  });

  test('omits a checkpoint far outside its steps, and locates one without a step by its line', () => {
    const checkpoints = [
      { file: 'job.log', line: 25 },
      { file: 'job.log', line: 35, step: 90_000 },
    ];
    const { markers } = createSeriesPlot(createSeries([1, 2, 3]), { checkpoints });
    expect(markers).toMatchObject([{ positions: [2], location: { line: 25 } }]);
  });

  test('interpolates the elapsed time', () => {
    const timeline = { steps: [1, 3, 4], seconds: [0, 120, 600] };
    const model = convertToTimeAxis(createSeriesPlot(createSeries([1, 1, 1, 1, 1])), timeline);
    expect(model.xLabel).toBe('Elapsed time (min)');
    expect(listPoints(model).map(({ point }) => point.x)).toEqual([0, 1, 2, 10, 18]);
  });
});

test('a rank plot marks slow ranks, and says that it shows a sample', () => {
  const location = { file: 'job.log', line: 1 };
  const ranks = [1, 1, 3].map((secondsPerStep, rank) => ({ ...location, rank, step: 9, secondsPerStep }));
  const anomaly = {
    ...location,
    kind: 'slowdown' as const,
    rule: 'anomaly.slow-process',
    values: {},
    ranks: [2],
    hosts: [],
  };
  expect(createRankPlot(ranks, 'secondsPerStep', [anomaly], 4096)).toMatchObject({
    subtitle: '3 of 4,096 ranks',
    curves: [{ kind: 'main' }, { kind: 'outlier', label: 'Slow: rank 2', points: [{ x: 2, y: 3 }] }],
  });
});

describe('the plots of a job', () => {
  test('mark the onset of a divergence and the checkpoint to resume from', async () => {
    const [plot] = await createPlots({ 'job.log': generateDivergenceLog() });
    expect(plot?.markers).toMatchObject([
      { label: 'Last good checkpoint at step 400', positions: [100, 200, 300, 400, 500, 600] },
      { kind: 'onset', positions: [412], location: { line: 417 } },
    ]);
  });

  test('have the elapsed time of the log', async () => {
    const [plot] = await createPlots({ 'job.log': generateDivergenceLog() }, true);
    expect(plot?.curves[0]?.points.at(-1)?.x).toBeCloseTo((599 * 4.8) / 60, 1);
  });

  test('start with the stalled rank, and mark the kill', async () => {
    const [ranks, loss] = await createPlots({ 'job.log': generateHangLog() });
    expect(ranks?.curves[1]).toMatchObject({
      label: 'Behind: rank 21 on gpu03',
      points: [{ x: 21, y: 147 }],
    });
    expect(loss?.markers.at(-1)).toMatchObject({ kind: 'fault', positions: [148], location: { line: 4770 } });
  });

  test('mark a fault in another file at the last point', async () => {
    const [plot] = await createPlots({
      'job.out': generateDivergenceLog().split('\n').slice(0, 201).join('\n'),
      'job.err': 'srun: error: cn01: task 3: Segmentation fault (core dumped)\n',
    });
    expect(plot?.markers.at(-1)).toMatchObject({
      label: 'Fault (drawn at the last point)',
      positions: [199],
    });
  });

  test.each([generateDivergenceLog, generateHangLog])(
    'a link keeps the verdict plot of %o',
    async (generateLog) => {
      const { diagnosis } = await analyzeText({ 'job.log': generateLog() });
      const { url } = createPermalink(
        redactPayload({ diagnosis }).data,
        'https://hpc.example.org/firstfault/',
      );
      const expected = createVerdictPlot(diagnosis);
      expect(expected).toBeDefined();
      expect(createVerdictPlot(decodeLink(url).diagnosis)?.curves).toEqual(expected?.curves);
    },
  );
});
