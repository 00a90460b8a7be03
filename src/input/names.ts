interface Named {
  name: string;
}

/** Created on first use: that takes about 10 ms, and a job of one file compares no names. */
let naturalCollator: Intl.Collator | undefined;

/** Natural order (rank.2 before rank.10). Collator ties, such as 07 and 7, are broken by code unit. */
export const compareByName = (a: Named, b: Named): number =>
  (naturalCollator ??= new Intl.Collator('en', { numeric: true })).compare(a.name, b.name) ||
  Number(a.name > b.name) - Number(a.name < b.name);

/** Appends a counter to each duplicate name: "stderr (2)". */
export function deduplicateNames<T extends Named>(files: T[]): T[] {
  const usedNames = new Set(files.map(({ name }) => name));
  const copyCounts = new Map<string, number>();
  return files.map((file) => {
    let copyNumber = (copyCounts.get(file.name) ?? 0) + 1;
    while (copyNumber > 1 && usedNames.has(`${file.name} (${copyNumber})`)) copyNumber++;
    copyCounts.set(file.name, copyNumber);
    return copyNumber === 1 ? file : { ...file, name: `${file.name} (${copyNumber})` };
  });
}

/** The name of one job's part of a file that several jobs appended to. */
export const formatSegmentName = (name: string, firstLine: number): string =>
  `${name} (from line ${firstLine})`;

/** The inverse of `formatSegmentName`. A whole file starts at line 1. */
export function parseSegmentName(name: string): { fileName: string; firstLine: number } {
  const match = / \(from line (\d+)\)$/.exec(name);
  return { fileName: name.slice(0, match?.index), firstLine: Number(match?.[1] ?? 1) };
}

/** Strips the compression extension and what `deduplicateNames` and `formatSegmentName` append. */
export const getOriginalName = (name: string): string =>
  parseSegmentName(name).fileName.replace(/(\.(gz|zst|xz|bz2))?( \(\d+\))?$/, '');

export const getDirectoryName = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf('/')));

export const getBaseName = (name: string): string => name.slice(name.lastIndexOf('/') + 1);

/** Returns the ancestor directories of `path`, from its parent to the root, which is "". */
export function listAncestors(path: string): string[] {
  const directories = [];
  while (path) directories.push((path = getDirectoryName(path)));
  return directories;
}
