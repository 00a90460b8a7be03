import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { redactData } from '../../../src/share/redact/redact.ts';
import { renderReport } from '../../../src/report/render.ts';
import { parsePayload, redactPayload } from '../../../src/share/payload.ts';
import { diagnosisArbitrary, createDiagnosis, ruleRegistry } from './diagnoses.ts';

describe('one line', () => {
  test.each([
    ['export API_TOKEN=s3cr3t-value', 'export API_TOKEN=<secret>'],
    ['{"password": "two words"}', '{"password": "<secret>"}'],
    ['Authorization: Bearer abc.def', 'Authorization: Bearer <secret>'],
    ['train.py --api-key hunter2 --lr 3', 'train.py --api-key <secret> --lr 3'],
    ['postgres://jdoe:hunter2@db1/runs', 'postgres://<user>:<secret>@db1/runs'],
    ['cannot open /home/jdoe/run/mesh.h5.', 'cannot open <home>/mesh.h5.'],
    ['/lustre/projects/chem04/jdoe/lib/libmpi.so.40(+0x1f)', '<project>/lib/libmpi.so.40(+0x1f)'],
    [
      'File "/u/jdoe/env/site-packages/torch/nn.py", line 3',
      'File "<home>/site-packages/torch/nn.py", line 3',
    ],
    ['C:\\Users\\Jane Doe\\run\\a.exe failed', '<home>/a.exe failed'],
    ['/tmp/jdoe/ckpt.7: No space left', '/tmp/<user>/ckpt.7: No space left'],
    ['4711.pbs1.example.edu.log', '4711.<domain>.log'],
    ['using token abcd1234efgh', 'using token <secret>'],
    ['SECRET_KEY_BASE=abcd1234efgh key=abcd1234efgh5678', 'SECRET_KEY_BASE=<secret> key=<secret>'],
    ['mysql -u root -pS3cret runs', 'mysql -u root -p<secret> runs'],
    ['POST https://chat/services/T01/B02/aBcD3', 'POST https://chat/services/T01/B02/<secret>'],
    ['/tmp/torchinductor_jdoe/ab/c.py', '/tmp/torchinductor_<user>/ab/c.py'],
    ['mail jane.doe@uni-example.de', 'mail <email>'],
    ['connect() to 10.1.2.3:1024 from 10.1.2.4, 10.1.2.3', 'connect() to <ip>:1024 from <ip-2>, <ip>'],
    ['peer fe80::1a2b:3c4d%ib0', 'peer <ip>%ib0'],
    ['[cn042.hpc.example.edu:4711] lost', '[cn042.<domain>:4711] lost'],
    ['[mpiexec@cn042.hpc.example.edu] failed', '[mpiexec@cn042.<domain>] failed'],
    ['[proxy:0:1@cn042.hpc.example.edu] failed', '[proxy:0:1@cn042.<domain>] failed'],
    ['[jdoe@login1 run]$ squeue -u jdoe', '[<user>@login1 run]$ squeue -u <user>'],
    ['JOB 7 ON boreas-k026 in /scratch/boreas/jdoe', 'JOB 7 ON boreas-k026 in <project>'],
    ['running on bigpu8a19401.rc.example.edu', 'running on bigpu8a19401.<domain>'],
    ['/opt/jdoe/bin/hydrox failed', '/opt/<name>/bin/hydrox failed'],
    ['/home/jdoe/cases/hydrox(+0x1f)[0x4011f0]', '<home>/hydrox(+0x1f)[0x4011f0]'],
    ['cannot open /home/jdoe/benzene.com', 'cannot open <home>/benzene.com'],
    ['s3://acme-data/jdoe/train.parquet', 's3://<project>/train.parquet'],
    ['./hydrox ran in /scratch/hydrox/run', './hydrox ran in <project>/run'],
    ['ip-172-31-18-204 lost ip-172-31-18-[7-9]', 'ip-<ip>-204 lost ip-<ip>-[7-9]'],
    ['ec2-54-12-8-9 and ip-0A0B0004', 'ec2-<ip>-9 and ip-<ip-2>04'],
    ['+ srun -n 64 --mpi=pmix ./hydrox in.dat wombat', '+ srun -n 64 --mpi=pmix ./hydrox in.dat <value>'],
    ['4711 batch compute chem_44 128 TIMEOUT 0:0', '4711 batch compute <value> 128 TIMEOUT 0:0'],
  ])('%s', (line, redacted) => {
    expect(redactData(line).data).toBe(redacted);
  });

  test.each([
    'srun: error: cn042: task 17: Out Of Memory',
    '/usr/lib64/libc.so.6(+0x3e6f0) [0x7f3a5c43e6f0]',
    '/opt/intel/oneapi/mpi/2021.4.0/lib/release/libmpi.so.12',
    'np.int is gone; see scipy.io',
    'cmd=put key=P12-businesscard; pad_token_id=50256; password authentication failed',
    'cannot bind to 127.0.0.1',
    'See https://www.open-mpi.org/faq/?category=openfabrics',
    '_ZN4Foam5error10printStackERNS_7OstreamE',
    "syntax error near unexpected token `('",
    'Permission denied (publickey,password).',
    'torch.distributed.elastic.multiprocessing.errors.ChildFailedError',
    'could not find benzene.com',
    'g16 < caffeine.com',
    'saved best.pt and vgg16.pt',
    'pw.x -in si.scf.in',
    'perl convert.pl failed',
    'from ase.io import read',
    "No module named 'nibabel.io'",
    'out = self.net.to(args.data.device)',
    'Intel(R) MPI Library 4.0.3.008',
    'Intel MPI 5.1.3.223, cudnn/8.9.2.26',
    'started 2021-06-13-01-01-27',
    'OMP_NUM_THREADS=8',
    'UCX_TLS=rc_x,knem,self',
    'mpirun --mca btl ^smcuda -np 4 ./hydrox',
    'Rank 3 was killed by signal 9, as requested by the user',
    '../../src/mpid/ch4/netmod/ofi/ofi_events.c:812',
    'read/write error at 12 MB/s',
    '/dev/infiniband/uverbs0 and /proc/sys/kernel/yama/ptrace_scope',
  ])('preserves %s', (line) => {
    expect(redactData(line).data).toBe(line);
  });
});

describe('a diagnosis', () => {
  const token = fc.stringMatching(/^[a-z]\d[A-Z][A-Za-z\d]{17,30}$/);
  const login = fc.stringMatching(/^[qxz][a-z]{4,7}\d?$/);
  const ip = fc.ipV4().filter((address) => !/^(?:0|127|255)\./.test(address));
  const embedSecret = (value: fc.Arbitrary<string>, ...templates: string[]) =>
    fc
      .tuple(value, fc.constantFrom(...templates))
      .map(([secret, template]) => ({ secret, line: template.replace('§', secret) }));
  const secretLineArbitrary = fc.oneof(
    embedSecret(
      token,
      'HF_TOKEN=§',
      "password: '§'",
      '--secret §',
      'Bearer §',
      'AWS_SECRET_ACCESS_KEY=§',
      'https://u:§@h/',
    ),
    embedSecret(
      token.map((tail) => `ghp_${tail}`),
      '§',
    ),
    embedSecret(
      login,
      '/home/§/run/a.out',
      '/scratch/§/x',
      '/gpfs/projects/§/in.dat',
      'USER=§',
      '§@example.org',
      'uid=12(§)',
    ),
    embedSecret(
      login.map((site) => `${site}.edu`),
      'cn1.hpc.§',
      'https://§/x',
    ),
    embedSecret(ip, '§', '§:22', 'tcp://§'),
  );
  const padding = fc.stringMatching(/^[a-p :,()[\]]{0,30}$/);

  test('contains no embedded secret in any field after redaction', async () => {
    await fc.assert(
      fc.property(
        secretLineArbitrary,
        padding,
        padding,
        fc.boolean(),
        ({ secret, line }, before, after, hideNodes) => {
          const evidence = [
            { file: `${secret}-7.out`, line: 1, text: 'failed', before: [`${before} ${line} ${after}`] },
          ];
          const diagnosis = createDiagnosis(
            { evidence, values: { path: secret } },
            { facts: { program: `./${secret}-solver` } },
          );
          const { data } = redactPayload({ diagnosis }, { hideNodes });
          expect(JSON.stringify([data, renderReport(data.diagnosis, ruleRegistry)])).not.toContain(secret);
        },
      ),
      { numRuns: 400 },
    );
  });

  test('keeps its verdict and still passes validation', async () => {
    await fc.assert(
      fc.property(diagnosisArbitrary, fc.boolean(), (diagnosis, hideNodes) => {
        const { verdict } = parsePayload(redactPayload({ diagnosis }, { hideNodes }).data).diagnosis;
        const { rule, cause, confidence, ranks, hosts } = diagnosis.verdict;
        expect(verdict).toMatchObject({ rule, cause, confidence, ranks, ...(!hideNodes && { hosts }) });
      }),
      { numRuns: 15 },
    );
  });

  test('has foldable node placeholders with hideNodes', () => {
    const diagnosis = createDiagnosis({
      evidence: [{ file: 'cn042.log', line: 1, text: 'CN042 lost cn043 via login7.' }],
    });
    diagnosis.census.hosts.victim = { count: 9, folded: 'cn[001-008],login7' };
    const { verdict, census } = redactPayload({ diagnosis }, { hideNodes: true }).data.diagnosis;
    expect(verdict.hosts).toEqual(['<node>042']);
    expect(verdict.evidence).toEqual([
      { file: '<node>042.log', line: 1, text: '<node>042 lost <node>043 via <node-b>7.' },
    ]);
    expect(census.hosts.victim.folded).toBe('<node>[001-008],<node-b>7');
  });

  test('may contain a host name of any length', () => {
    const diagnosis = createDiagnosis({ hosts: ['a1'.repeat(50_000), 'cn042'] });
    expect(redactPayload({ diagnosis }, { hideNodes: true }).data.diagnosis.verdict.hosts[1]).toBe(
      '<node>042',
    );
  });

  test('is redacted in captures named like internal fields', () => {
    const diagnosis = createDiagnosis({ values: { launcher: '/home/jdoe/bin/mpirun', rank: '10.1.2.3' } });
    expect(redactPayload({ diagnosis }).data.diagnosis.verdict.values).toEqual({
      launcher: '<home>/bin/mpirun',
      rank: '<ip>',
    });
  });
});

describe('settings', () => {
  const line = 'jdoe@example.org ran /home/jdoe/run/a.out on 10.1.2.3 for Wanda with TOKEN=abc123xyz';

  test('keep one value whole, and redact its parts elsewhere', () => {
    const { data, replacements } = redactData(line, { keptValues: ['jdoe@example.org'] });
    expect(data).toBe('jdoe@example.org ran <home>/a.out on <ip> for Wanda with TOKEN=<secret>');
    expect(replacements.filter(({ isKept }) => isKept)).toMatchObject([{ kind: 'email' }]);
  });

  test('hide any text', () => {
    expect(redactData(line, { hiddenValues: ['wanda'] }).data).toContain('for <hidden> with');
  });

  test('keep paths and nothing else', () => {
    expect(redactData(line, { keepPaths: true }).data).toBe(
      '<email> ran /home/jdoe/run/a.out on <ip> for Wanda with TOKEN=<secret>',
    );
  });

  test('cannot invalidate a payload', () => {
    const diagnosis = createDiagnosis();
    const { data } = redactPayload({ diagnosis }, { hiddenValues: ['e', 'a', '1'] });
    expect(parsePayload(data).diagnosis.verdict.cause).toBe(diagnosis.verdict.cause);
  });
});

test('an unlisted field, its keys, and a capture named like an identifier are redacted', () => {
  const data = { series: [{ label: 'USER=jdoe', uses: { '/home/jdoe/a.h5': 1 } }], values: { kind: 'jdoe' } };
  expect(redactData(data).data).toEqual({
    series: [{ label: 'USER=<user>', uses: { '<home>/a.h5': 1 } }],
    values: { kind: '<user>' },
  });
});

test('40,000 irregular node names each get a placeholder', () => {
  const toLetters = (index: number) =>
    index.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[Number(digit)]!);
  const hosts = Array.from({ length: 40_000 }, (_, index) => `gke-pool-${toLetters(index)}-x7`);
  const { data } = redactData({ hosts: hosts.join() }, { hideNodes: true });
  expect(new Set(data.hosts.match(/<node[\w-]*>7/g)).size).toBe(hosts.length);
});
