import { expect, test } from 'vitest';
import { diagnoseText } from '../tools/local-engine.ts';

const extractFacts = async (text) => (await diagnoseText(text)).facts;
const SACCT_TABLE = `       JobID      State     MaxRSS    Elapsed   TotalCPU     ReqMem
------------ ---------- ---------- ---------- ---------- ----------
7712            TIMEOUT              12:00:21  00:03.112        64G
7712.batch    CANCELLED    901200K   12:00:22  00:00.311
7712.0        CANCELLED      1.50G   12:00:20  00:02.801
`;

test.each([
  ['#SBATCH -t 30', '30:00'],
  ['#SBATCH -t 30:15', '30:15'],
  ['#BSUB -W 2:30', '2:30:00'],
  ['#BSUB -W 45', '45:00'],
  ['#$ -l h_rt=02:00:00', '02:00:00'],
])('parses the time limit of %s', async (line, timeLimit) => {
  expect(await extractFacts(`#!/bin/bash\n${line}\n./solver\n`)).toMatchObject({ timeLimit });
});

test('parses sacct columns by header, including empty cells', async () => {
  const expected = { elapsed: '12:00:21', cpuTime: '00:03.112', memUsed: '1.50G', memLimit: '64G' };
  expect(await extractFacts(SACCT_TABLE)).toMatchObject(expected);
  expect(await extractFacts('JobID|MaxRSS|Elapsed\n7712||00:10:00\n7712.0|2G|00:09:58\n')).toMatchObject({
    elapsed: '00:10:00',
    memUsed: '2G',
  });
});

test('ignores a sacct table with two jobs', async () => {
  expect(await extractFacts('JobID|Elapsed\n7712|00:10:00\n7713|00:20:00\n')).not.toHaveProperty('elapsed');
});
