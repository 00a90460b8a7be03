/** Collects the measurements, and prints them in Markdown beside their targets. */

export const formatRatio = (ratio) => `${ratio.toFixed(2)}x`;
export const formatShare = (share) => `${Math.round(100 * share)}%`;
export const formatMilliseconds = (ms) => `${Math.round(ms).toLocaleString('en')} ms`;
export const formatSeconds = (ms) => `${(ms / 1000).toFixed(2)} s`;
export const formatMegabytes = (megabytes) => `${Math.round(megabytes).toLocaleString('en')} MB`;

const defineMinimum = (label, format, floor, aim) => ({ label, format, floor, aim, sign: 1 });
const defineMaximum = (label, format, floor, aim) => ({ label, format, floor, aim, sign: -1 });

/** In the order of the table. A row without a `floor` or an `aim` is informative. */
const TARGETS = {
  commandGrep: defineMinimum('the command against grep, geometric mean', formatRatio, 2, 3),
  commandRipgrep: defineMinimum('the command against ripgrep, geometric mean', formatRatio),
  commandReal: defineMinimum('the command on real logs against grep, worst', formatRatio, 1.3, 2),
  commandSmall: defineMaximum('the command on a 100 KB log', formatMilliseconds, 250, 120),
  commandGzip: defineMinimum('the command on gzip against `zcat` piped to grep', formatRatio, 1, 1.5),
  commandZstd: defineMinimum('the command on zstd against `zstdcat` piped to grep', formatRatio, 1, 1.5),
  pageGrep: defineMinimum('the page against grep, geometric mean', formatRatio, 1.3),
  pageRead: defineMinimum("the page's share of the bare read, geometric mean", formatShare, undefined, 0.8),
  pageLnav: defineMinimum('the page against lnav, worst', formatRatio, 2.5, 4),
  pageReal: defineMinimum('the page on real logs, share of the bare read, worst', formatShare, 0.45, 0.7),
  drop: defineMaximum('a drop at once after opening, more than one 1.5 s later', formatSeconds, 250, 100),
  files: defineMaximum(
    '10,000 small files in the page, more than one of their size',
    formatSeconds,
    4000,
    2000,
  ),
  pageMemory: defineMaximum('memory of the page, worst', formatMegabytes, 350, 200),
  commandMemory: defineMaximum('memory of the command, worst', formatMegabytes, 350, 200),
  pageMemoryTenfold: defineMaximum('memory of the page at ten times the size', formatMegabytes, 350, 200),
  commandMemoryTenfold: defineMaximum(
    'memory of the command at ten times the size',
    formatMegabytes,
    350,
    200,
  ),
};

export const getMedian = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const getGeometricMean = (values) => values.reduce((a, b) => a * b, 1) ** (1 / values.length);

/**
 * Calls each function of `measures` in turn, for `runCount` rounds, so that a change in load affects all alike.
 * Returns a function that gives the median over the rounds of `getValue(round)`.
 */
export async function runRounds(runCount, measures) {
  const rounds = Array.from({ length: runCount }, () => ({}));
  for (const round of rounds)
    for (const [name, measure] of Object.entries(measures)) if (measure) round[name] = await measure();
  return (getValue) => getMedian(rounds.map(getValue));
}

function formatTable(rows) {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const cells = [columns, columns.map(() => '---'), ...rows.map((row) => columns.map((name) => row[name]))];
  return cells.map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function formatTargetRow({ label, format, floor, aim, sign }, value) {
  const formatLimit = (limit) => (limit === undefined ? '' : format(limit));
  const isMet = (limit) => sign * value >= sign * limit;
  const met = isMet(aim) ? 'aim' : isMet(floor) ? 'floor' : (floor ?? aim) ? 'no' : '';
  return { measure: label, result: format(value), floor: formatLimit(floor), aim: formatLimit(aim), met };
}

export class Results {
  failures = [];
  #targetValues = new Map();
  #inputRows = new Map();
  #otherRows = [];

  /** Omits the row unless `value` is finite. It is not where a peer or an input is absent. */
  setTarget(name, value) {
    if (Number.isFinite(value)) this.#targetValues.set(name, value);
  }

  setInputCell(input, column, value, format) {
    if (Number.isFinite(value))
      this.#inputRows.set(input, { input, ...this.#inputRows.get(input), [column]: format(value) });
  }

  addRow(measure, result) {
    this.#otherRows.push({ measure, result });
  }

  /** Records an error of `measure` instead of throwing it, so that the remaining measurements still run. */
  async capture(label, measure) {
    console.error(`${Math.round(process.uptime())} s: ${label}`);
    try {
      await measure();
    } catch (error) {
      console.error(error);
      this.failures.push(`Failed: ${label}: ${error.message.split('\n')[0]}`);
    }
  }

  formatMarkdown() {
    const targetRows = Object.entries(TARGETS).flatMap(([name, target]) =>
      this.#targetValues.has(name) ? formatTargetRow(target, this.#targetValues.get(name)) : [],
    );
    const tables = [targetRows, [...this.#inputRows.values()], this.#otherRows];
    return [...tables.filter((rows) => rows.length > 0).map(formatTable), ...this.failures].join('\n\n');
  }
}
