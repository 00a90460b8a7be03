/** Opens PATH arguments, and names their files as the page would if they were dropped together. */
import { dirname, join, relative, resolve } from 'node:path';
import { openPath, spoolStream } from '../hosts/node/open-path.ts';
import { InputError, type InputFile } from '../input/source.ts';
import { findCommonDirectory } from '../report/batch-table.ts';
import { createPathError } from './output.ts';

const STDIN_NAME = 'stdin';

export interface Inputs {
  files: InputFile[];
  /** Converts the name of a file, an archive member or a job to a path that is valid in the working directory. */
  toDisplayPath: (name: string) => string;
}

async function openArgument(path: string, root: string): Promise<InputFile[]> {
  const isStdin = path === '-';
  try {
    if (isStdin) return [{ name: STDIN_NAME, blob: await spoolStream(process.stdin) }];
    // Without a common directory the name stays absolute, so that redaction recognises a home directory in it.
    return await openPath(path, root ? relative(root, path) : resolve(path));
  } catch (cause) {
    throw createPathError(isStdin ? 'standard input' : path, cause);
  }
}

/** `extraFiles` have no path, as the output of a Slurm command. */
export async function openInputs(paths: string[], extraFiles: InputFile[] = []): Promise<Inputs> {
  const uniquePaths = [...new Map(paths.map((path) => [path === '-' ? path : resolve(path), path]))];
  const absolutePaths = uniquePaths.map(([path]) => path).filter((path) => path !== '-');
  const root =
    absolutePaths.length === 1 ? dirname(absolutePaths[0] ?? '') : findCommonDirectory(absolutePaths);
  const filesByPath: InputFile[][] = [];
  for (const [, path] of uniquePaths) filesByPath.push(await openArgument(path, root));
  // A file may be given both directly and through its directory.
  const files = [...new Map(filesByPath.flat().map((file) => [file.name, file])).values(), ...extraFiles];
  if (files.length === 0) throw new InputError(`${paths.join(', ')}: The directory has no files.`);
  const namesWithoutPath = new Set(extraFiles.map(({ name }) => name));
  if (paths.includes('-')) namesWithoutPath.add(STDIN_NAME);
  const toDisplayPath = (name: string): string => {
    if (namesWithoutPath.has(name.split('/', 1)[0] ?? '')) return name;
    const path = join(root, name);
    const relativePath = relative('.', path) || '.';
    return relativePath.length < path.length ? relativePath : path;
  };
  return { files, toDisplayPath };
}
