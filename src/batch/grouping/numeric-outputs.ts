/** Decides whether a `.out` file of numbers is a benchmark's output or a table of data, from the job scripts near it. */
import { getBaseName, listAncestors } from '../../input/names.ts';
import { groupBy } from '../../model/collections.ts';
import { DIRECTIVE, OUTPUT_DIRECTIVE } from './attach-context.ts';
import type { InspectedFile } from './inspect-files.ts';
import { getSeriesKey, getStem, getStemKey } from './parse-path.ts';

const MIN_SERIES_LENGTH = 3;

const listDirectories = ({ directory }: InspectedFile): string[] => [directory, ...listAncestors(directory)];

/** Promotes the files that a script names, and the series below a script that has no other output. */
export function promoteNumericOutputs(files: InspectedFile[]): void {
  const scripts = files.filter(({ role, head = '' }) => role === 'script' && DIRECTIVE.test(head));
  const namedStems = new Set(
    scripts.flatMap((script) => {
      const path = OUTPUT_DIRECTIVE.exec(script.head ?? '')?.[1];
      return path ? getStemKey({ ...script, stem: getStem(getBaseName(path)) }) : [];
    }),
  );
  const directoriesWithOutput = new Set(
    files.filter(({ role }) => role === 'output').flatMap(listDirectories),
  );
  const directoriesWithoutOutput = new Set(
    scripts.map(({ directory }) => directory).filter((directory) => !directoriesWithOutput.has(directory)),
  );
  const candidates = files.filter(({ role, stream }) => role === 'unknown' && stream === 'out');
  for (const series of groupBy(candidates, getSeriesKey).values())
    for (const file of series)
      if (
        namedStems.has(getStemKey(file)) ||
        (series.length >= MIN_SERIES_LENGTH &&
          listDirectories(file).some((directory) => directoriesWithoutOutput.has(directory)))
      )
        file.role = 'output';
}
