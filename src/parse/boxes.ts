import type { Line } from './line.ts';

const MAX_BOX_LINES = 45;

const isBoxBorder = ({ body }: Line): boolean => body.length >= 60 && /^-+$/.test(body);

/** The lines between the two rules of dashes that enclose this one, as in Open MPI's help messages. */
export function findEnclosingBox(lines: Line[], line: Line): Line[] | undefined {
  const findBorder = (step: number): number | undefined => {
    for (let index = line.index; Math.abs(index - line.index) < MAX_BOX_LINES; index += step) {
      const other = lines[index];
      if (other?.windowIndex !== line.windowIndex) return undefined;
      if (isBoxBorder(other)) return index;
    }
    return undefined;
  };
  const top = findBorder(-1);
  const bottom = top === undefined ? undefined : findBorder(1);
  return top === undefined || bottom === undefined ? undefined : lines.slice(top + 1, bottom);
}
