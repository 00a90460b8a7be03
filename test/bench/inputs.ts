/** Generates the benchmark logs and their expected results. */
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  statfsSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { packTar } from 'modern-tar';
import pMap from 'p-map';

const SHARED_DIRECTORY = resolve('../shared');
const MAKE_LOG = join(SHARED_DIRECTORY, 'tools/make-log');
const CORPUS_DIRECTORY = join(SHARED_DIRECTORY, 'corpus/open');
const LINE_END = Buffer.from('\n');
const OOM_KILL =
  'slurmstepd: error: Detected 1 oom_kill event in StepId=77.0. Some of the step tasks have been OOM Killed.\n';

function createRandomInt(seed) {
  let state = Math.imul(seed, 0x9e3779b1) | 1;
  return (limit) => (
    (state ^= state << 13),
    (state ^= state >>> 17),
    (state ^= state << 5),
    (state >>> 0) % limit
  );
}

const createLineGenerators = (randomInt) => ({
  short: () => (randomInt(4) ? `${randomInt(1000)}\n` : `it ${randomInt(100000)} ok\n`),
  long: () =>
    `field ${randomInt(99)}: ${Array.from({ length: 3000 + randomInt(9000) }, () => randomInt(1e6) / 1e3).join(' ')}\n`,
  utf8: () =>
    `${randomInt(512)}: ${['Schritt für Gitter Ω', '迭代残差已收敛', 'шаг по времени', 'énergie cinétique'][randomInt(4)]} ${randomInt(1e6)} → Δt=${randomInt(1e4) / 1e4} µs ✓\n`,
  errors: () => {
    const rank = randomInt(8192);
    return [
      `[cli_${rank}]: write_line error; fd=${randomInt(90)} buf=:cmd=barrier_in\n`,
      `${rank}: forrtl: error (78): process killed (SIGTERM)\n`,
      `[n${rank >> 4}][[811,1],${rank}][btl_tcp_frag.c:230:mca_btl_tcp_frag_recv] mca_btl_tcp_frag_recv: readv failed: Connection reset by peer (104)\n`,
      `srun: error: n${rank >> 4}: task ${rank}: Terminated\n`,
    ][randomInt(4)];
  },
});

function writeLog(path, megabytes, generateBlock, suffix = '') {
  const file = openSync(path, 'w');
  const totals = { bytes: 0, lines: 0 };
  const write = (block) => {
    totals.bytes += writeSync(file, block);
    for (let offset = block.indexOf(10); offset >= 0; offset = block.indexOf(10, offset + 1)) totals.lines++;
  };
  while (totals.bytes < megabytes * 1e6) write(generateBlock());
  write(Buffer.from(suffix));
  closeSync(file);
  return totals;
}

function writeSyntheticLog(kind, path, megabytes, seed) {
  const generateLine = createLineGenerators(createRandomInt(seed))[kind];
  const generateBlock = () => {
    let block = '';
    while (block.length < 1 << 16) block += generateLine();
    return Buffer.from(block);
  };
  const totals = writeLog(path, megabytes, generateBlock, OOM_KILL);
  return { ...totals, cause: 'memory.host', faultLine: totals.lines };
}

function readCorpus() {
  const logs = readdirSync(CORPUS_DIRECTORY).flatMap((name) => {
    const log = join(CORPUS_DIRECTORY, name, 'job.log');
    const isReal =
      existsSync(log) &&
      JSON.parse(readFileSync(join(CORPUS_DIRECTORY, name, 'case.json'), 'utf8')).origin !== 'reproduction';
    return isReal ? [readFileSync(log), LINE_END] : [];
  });
  return Buffer.concat(logs);
}

/** Returns one text per rank. The middle rank is killed for lack of memory. */
function generateRankTexts(rankCount, lineCount) {
  const generateLine = createLineGenerators(createRandomInt(rankCount)).utf8;
  const generateText = () => Array.from({ length: lineCount }, generateLine).join('');
  return Array.from(
    { length: rankCount },
    (_, rank) => generateText() + (rank === rankCount >> 1 ? OOM_KILL : ''),
  );
}

const formatRankName = (rank) => `rsl.error.${String(rank).padStart(4, '0')}`;

/** Keeps the write-back of new files out of the measurements. */
export const flushWrites = () => execFileSync('sync');

/** A repeated log has no single verdict, so it has only `lines` and `bytes`. */
export function assertExpectedReport({ verdict, totals }, { cause, faultLine, ranks, hosts, lines, bytes }) {
  assert.deepEqual(totals, { lines, bytes });
  if (cause) assert.deepEqual([verdict.cause, verdict.evidence[0].line], [cause, faultLine]);
  if (ranks) assert.deepEqual([verdict.ranks, verdict.hosts], [ranks, hosts]);
}

/** The kinds of `make-log`. */
export const GENERATOR_KINDS = ['solver', 'storm', 'debug', 'noise'];
const SYNTHETIC_KINDS = Object.keys(createLineGenerators());
export const DEFAULT_KINDS = existsSync(MAKE_LOG) ? [...GENERATOR_KINDS, 'corpus'] : SYNTHETIC_KINDS;

/** Writes the inputs into `directory` on demand. A log that is already there is reused. */
export class LogStore {
  #megabytes;
  #inputs;
  #seed = 1 + Math.floor(Math.random() * 1e6);

  /** Each of `realPaths` is a log to repeat up to `megabytes`. */
  constructor(directory, megabytes, { kinds, realPaths }) {
    const knownKinds = [...GENERATOR_KINDS, 'corpus', ...SYNTHETIC_KINDS];
    for (const kind of kinds)
      assert.ok(knownKinds.includes(kind), `--kinds: "${kind}" is not one of ${knownKinds.join(', ')}.`);
    this.directory = directory;
    this.#megabytes = megabytes;
    this.#inputs = [
      ...kinds.map((name) => ({ name, readBlock: name === 'corpus' ? readCorpus : undefined })),
      ...realPaths.map((path) => ({
        name: basename(path),
        readBlock: () => Buffer.concat([readFileSync(path), LINE_END]),
      })),
    ];
  }

  /** Requires space for all logs, `extraLogCount` more, and one for the compressed and small files. */
  assertFreeSpace(extraLogCount) {
    const { bavail, bsize } = statfsSync(this.directory);
    const freeMegabytes = Math.floor((bavail * bsize) / 1e6);
    const requiredMegabytes = (this.#inputs.length + extraLogCount + 1) * this.#megabytes;
    assert.ok(
      freeMegabytes >= requiredMegabytes,
      `${this.directory} has ${freeMegabytes} MB free, and the logs need ${requiredMegabytes} MB.`,
    );
  }

  async #writeInput({ name, readBlock }, path, megabytes) {
    if (readBlock) {
      const block = readBlock();
      return writeLog(path, megabytes, () => block);
    }
    if (SYNTHETIC_KINDS.includes(name)) return writeSyntheticLog(name, path, megabytes, this.#seed);
    const { stdout } = await promisify(execFile)(MAKE_LOG, [name, `${megabytes}`, path, `${this.#seed}`]);
    return JSON.parse(stdout);
  }

  async #ensureLog(input, megabytes) {
    const { name, readBlock } = input;
    const path = join(this.directory, `${name}-${megabytes}.log`);
    const expectedPath = path.replace(/log$/, 'json');
    if (!existsSync(expectedPath)) {
      writeFileSync(expectedPath, JSON.stringify(await this.#writeInput(input, path, megabytes)));
      flushWrites();
    }
    return {
      name,
      path,
      isReal: Boolean(readBlock),
      expected: JSON.parse(readFileSync(expectedPath, 'utf8')),
    };
  }

  ensureFirstLog(megabytes = this.#megabytes) {
    return this.#ensureLog(this.#inputs[0], megabytes);
  }

  ensureLogs() {
    return pMap(this.#inputs, (input) => this.#ensureLog(input, this.#megabytes), {
      concurrency: availableParallelism(),
    });
  }

  writeRepeated(sourcePath, count) {
    const path = join(this.directory, 'repeated.log');
    const file = openSync(path, 'w');
    execFileSync('cat', Array(count).fill(sourcePath), { stdio: ['ignore', file, 'inherit'] });
    closeSync(file);
    return path;
  }

  /** Writes one file per rank, and their concatenation as a single file. */
  writeRankFiles(rankCount) {
    const rankDirectory = join(this.directory, 'ranks');
    const combinedPath = join(this.directory, 'ranks.log');
    mkdirSync(rankDirectory, { recursive: true });
    const texts = generateRankTexts(rankCount, 60);
    const rankPaths = texts.map((_, rank) => join(rankDirectory, formatRankName(rank)));
    rankPaths.forEach((path, rank) => writeFileSync(path, texts[rank]));
    writeFileSync(combinedPath, texts.join(''));
    flushWrites();
    return { rankDirectory, rankPaths, combinedPath };
  }

  /** Writes a gzipped tar archive with one short file per rank. */
  async writeArchive(rankCount) {
    const path = join(this.directory, 'ranks.tar.gz');
    const entries = generateRankTexts(rankCount, 3).map((body, rank) => ({
      header: { name: formatRankName(rank), size: Buffer.byteLength(body) },
      body,
    }));
    writeFileSync(path, gzipSync(await packTar(entries)));
    return path;
  }
}
