/** Seconds from `[D-]HH:MM:SS`, `MM:SS` or a plain number of seconds. */
export function parseDuration(text: string): number | undefined {
  const [, days, clock] =
    /^(?:(\d+)-)?(\d+(?::\d+){0,2}(?:\.\d+)?)$/.exec(text.trim().replace(/\.$/, '')) ?? [];
  if (clock === undefined) return undefined;
  const parts = clock.split(':').map(Number);
  // After days, Slurm reads `D-HH` and `D-HH:MM`.
  while (days !== undefined && parts.length < 3) parts.push(0);
  return Number(days ?? 0) * 86400 + parts.reduce((sum, part) => sum * 60 + part, 0);
}

/** The two largest units: `4 h 14 min`, `11 s`. */
export function formatDuration(seconds: number): string {
  const whole = Math.round(seconds);
  const units: [number, string][] = [
    [Math.floor(whole / 86400), 'd'],
    [Math.floor(whole / 3600) % 24, 'h'],
    [Math.floor(whole / 60) % 60, 'min'],
    [whole % 60, 's'],
  ];
  const largest = units.findIndex(([count]) => count > 0);
  if (largest < 0) return '0 s';
  return units
    .slice(largest, largest + 2)
    .filter(([count]) => count > 0)
    .map((unit) => unit.join(' '))
    .join(' ');
}
