import { BlobWriter, TextReader, ZipWriter } from '@zip.js/zip.js';
import { gzipSync, zipSync } from 'fflate';
import { packTar } from 'modern-tar';
import { readFileSync } from 'node:fs';

export type FileContents = Record<string, string | Uint8Array>;

/** The content of fixtures/steps.*, compressed with `zstd -19`, `xz` and `bzip2 -1` into several blocks each. */
export const SAMPLE_LOG = Array.from(
  { length: 6000 },
  (_, i) => `step ${i + 1} of the run is done, and all ranks agree on that\n`,
).join('');

export const readFixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

export const concatBuffers = (...parts: (string | Uint8Array)[]) =>
  Buffer.concat(parts.map((part) => Buffer.from(part)));

export const createGzip = (content: string | Uint8Array) => gzipSync(concatBuffers(content), { mtime: 0 });

export const createZip = (files: FileContents, level: 0 | 6 = 6) =>
  zipSync(
    Object.fromEntries(Object.entries(files).map(([name, content]) => [name, concatBuffers(content)])),
    {
      level,
    },
  );

export const createTar = (files: FileContents) =>
  packTar(
    Object.entries(files).map(([name, content]) => {
      const body = concatBuffers(content);
      return { header: { name, size: body.length }, body };
    }),
  );

export const ELF_BINARY = concatBuffers(
  '\x7fELF',
  Uint8Array.from({ length: 4000 }, (_, i) => (i * i) >> 3),
);

export async function createEncryptedZip() {
  const writer = new ZipWriter(new BlobWriter(), { password: 'open sesame', useWebWorkers: false });
  await writer.add('log', new TextReader(SAMPLE_LOG));
  return new Uint8Array(await (await writer.close()).arrayBuffer());
}
