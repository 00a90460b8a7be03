/** Computes a grid layout of bounded pixel size for any number of members. */
import type { NumberRange } from '../../../parse/number-ranges.ts';
import { CATEGORIES, type GridModel, type Category } from './grid-model.ts';

export interface GridLayout {
  membersPerCell: number;
  cellCount: number;
  columns: number;
  rows: number;
  cellWidth: number;
  cellHeight: number;
  /** Width of the row labels in pixels; 0 if `hasCellLabels`. */
  margin: number;
  hasCellLabels: boolean;
}

/** Character width in pixels of the 11 px monospace label font. */
const CHARACTER_WIDTH = 6.7;
const MAX_LABEL_LENGTH = 28;
const MAX_GRID_HEIGHT = 260;
const LABELLED_CELL_HEIGHT = 30;
const MIN_CELL_SIZE = 6;
const MAX_CELL_SIZE = 22;

const floorToPowerOfTwo = (number: number): number => 2 ** Math.floor(Math.log2(Math.max(number, 1)));

function estimateLabelWidth({ size, getLabel }: GridModel): number {
  const sampleCount = Math.min(size, 256);
  const lengths = Array.from(
    { length: sampleCount },
    (_, index) => getLabel(size - 1 - Math.floor((index * size) / sampleCount)).length,
  );
  return Math.ceil(Math.min(Math.max(...lengths), MAX_LABEL_LENGTH) * CHARACTER_WIDTH);
}

/**
 * `columns` and `membersPerCell` are powers of two where possible, so that whole nodes and strided ranks
 * form visible patterns.
 */
export function computeLayout(model: GridModel, width: number): GridLayout {
  const { size, noun } = model;
  const labelWidth = estimateLabelWidth(model);
  const labelledCellWidth = Math.min(Math.max(labelWidth + 28, 48), width);
  const maxLabelledColumns = Math.floor(width / labelledCellWidth);
  const labelledColumns = noun === 'rank' ? floorToPowerOfTwo(maxLabelledColumns) : maxLabelledColumns;
  const labelledRows = Math.ceil(size / labelledColumns);
  if (labelledRows * LABELLED_CELL_HEIGHT <= MAX_GRID_HEIGHT) {
    const grid = { columns: Math.min(labelledColumns, size), rows: labelledRows };
    return {
      membersPerCell: 1,
      cellCount: size,
      ...grid,
      cellWidth: labelledCellWidth,
      cellHeight: LABELLED_CELL_HEIGHT,
      margin: 0,
      hasCellLabels: true,
    };
  }

  const margin = Math.min(labelWidth + 8, Math.floor(width / 2));
  const availableWidth = width - margin;
  const maxColumns = floorToPowerOfTwo(availableWidth / MIN_CELL_SIZE);
  const maxCells = maxColumns * Math.floor(MAX_GRID_HEIGHT / MIN_CELL_SIZE);
  const membersPerCell = 2 ** Math.ceil(Math.log2(Math.max(size / maxCells, 1)));
  const cellCount = Math.ceil(size / membersPerCell);
  const getCellSize = (columns: number): number =>
    Math.floor(
      Math.min(availableWidth / columns, MAX_GRID_HEIGHT / Math.ceil(cellCount / columns), MAX_CELL_SIZE),
    );
  let columns = maxColumns;
  while (columns > 1 && getCellSize(columns / 2) > getCellSize(columns)) columns /= 2;
  const cell = { cellWidth: getCellSize(columns), cellHeight: getCellSize(columns) };
  return {
    membersPerCell,
    cellCount,
    columns,
    rows: Math.ceil(cellCount / columns),
    ...cell,
    margin,
    hasCellLabels: false,
  };
}

export const getCellOrigin = (
  { margin, columns, cellWidth, cellHeight }: GridLayout,
  cell: number,
): [x: number, y: number] => [margin + (cell % columns) * cellWidth, Math.floor(cell / columns) * cellHeight];

export function findCellAt(
  { margin, columns, cellCount, cellWidth, cellHeight }: GridLayout,
  x: number,
  y: number,
): number | undefined {
  const column = Math.floor((x - margin) / cellWidth);
  const cell = Math.floor(y / cellHeight) * columns + column;
  return column >= 0 && column < columns && cell >= 0 && cell < cellCount ? cell : undefined;
}

export const getCellRange = ({ membersPerCell }: GridLayout, size: number, cell: number): NumberRange => [
  cell * membersPerCell,
  Math.min((cell + 1) * membersPerCell, size) - 1,
];

/** Returns the most severe category of each cell, so that aggregation never hides a culprit. */
export function getCellCategories(
  { members }: GridModel,
  { cellCount, membersPerCell }: GridLayout,
): (Category | undefined)[] {
  const categories = new Array<Category | undefined>(cellCount).fill(undefined);
  for (const category of CATEGORIES.toReversed()) {
    for (const [first, last] of members[category])
      categories.fill(category, Math.floor(first / membersPerCell), Math.floor(last / membersPerCell) + 1);
  }
  return categories;
}
