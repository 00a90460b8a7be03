/** Draws the grid on a canvas. Each category has a distinct symbol and colour. */
import { getCellCategories, getCellOrigin, type GridLayout } from './layout.ts';
import type { GridModel, Category } from './grid-model.ts';

/** Pixels reserved for the highlight ring of a culprit cell at the edge. */
export const PADDING = 8;
/** More rings than this would hide the cells. */
const MAX_RINGS = 24;
const ROW_LABEL_HEIGHT = 22;

export const CATEGORY_STYLES: Record<Category, { symbol: string; fill: string; foreground: string }> = {
  culprit: { symbol: '◆', fill: '--origin', foreground: '--surface' },
  victim: { symbol: '▲', fill: '--knock-on-fill', foreground: '--text' },
  other: { symbol: '●', fill: '--line', foreground: '--muted' },
};

function drawSymbol(
  context: CanvasRenderingContext2D,
  category: Category,
  x: number,
  y: number,
  radius: number,
): void {
  context.beginPath();
  if (category === 'other') context.arc(x, y, radius * 0.6, 0, 2 * Math.PI);
  else {
    const base = category === 'culprit' ? y : y + radius * 0.7;
    context.moveTo(x - radius, base);
    context.lineTo(x, y - radius);
    context.lineTo(x + radius, base);
    if (category === 'culprit') context.lineTo(x, y + radius);
  }
  context.fill();
}

export function drawGrid(
  canvas: HTMLCanvasElement,
  model: GridModel,
  layout: GridLayout,
  scale: number,
): void {
  const { cellWidth, cellHeight, columns, rows, margin, membersPerCell, hasCellLabels } = layout;
  const [width, height] = [margin + columns * cellWidth + 2 * PADDING, rows * cellHeight + 2 * PADDING];
  Object.assign(canvas, { width: width * scale, height: height * scale });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const context = canvas.getContext('2d');
  if (!context) return;
  const style = getComputedStyle(canvas);
  const getCssVariable = (name: string): string => style.getPropertyValue(name);
  context.setTransform(scale, 0, 0, scale, PADDING * scale, PADDING * scale);
  context.font = `11px ${getCssVariable('--mono')}`;
  context.textBaseline = 'middle';

  const gap = hasCellLabels ? 3 : cellHeight > 12 ? 2 : 1;
  const [w, h] = [cellWidth - gap, cellHeight - gap];
  const categories = getCellCategories(model, layout);
  context.strokeStyle = getCssVariable('--line');
  categories.forEach((category, cell) => {
    const [x, y] = getCellOrigin(layout, cell);
    if (category) {
      context.fillStyle = getCssVariable(CATEGORY_STYLES[category].fill);
      context.fillRect(x, y, w, h);
    } else context.strokeRect(x + 0.5, y + 0.5, w - 1, h - 1);
    context.fillStyle = getCssVariable(category ? CATEGORY_STYLES[category].foreground : '--muted');
    if (hasCellLabels) context.fillText(model.getLabel(cell), x + 19, y + h / 2 + 1, w - 22);
    // Symbols are illegible in small cells: victims differ by fill, and culprits get a ring.
    if (!category || (category !== 'other' && h < 12)) return;
    context.globalAlpha = category === 'culprit' ? 1 : 0.6;
    drawSymbol(
      context,
      category,
      x + (hasCellLabels ? 10 : w / 2),
      y + h / 2,
      hasCellLabels ? 4 : Math.max(2, h / 5),
    );
    context.globalAlpha = 1;
  });
  if (hasCellLabels) return;

  context.fillStyle = getCssVariable('--muted');
  context.textAlign = 'right';
  const stride = 2 ** Math.ceil(Math.log2(ROW_LABEL_HEIGHT / cellHeight));
  for (let row = 0; row < rows; row += stride)
    context.fillText(
      model.getLabel(row * columns * membersPerCell),
      margin - 8,
      row * cellHeight + h / 2 + 1,
      margin - 8,
    );

  const culprits = categories.flatMap((category, cell) => (category === 'culprit' ? cell : []));
  if (culprits.length > MAX_RINGS || h >= 12) return;
  for (const [colour, lineWidth] of [
    ['--surface', 5],
    ['--origin', 2],
  ] as const) {
    Object.assign(context, { strokeStyle: getCssVariable(colour), lineWidth });
    for (const [x, y] of culprits.map((cell) => getCellOrigin(layout, cell))) {
      context.beginPath();
      context.arc(x + w / 2, y + h / 2, h / 2 + 5, 0, 2 * Math.PI);
      context.stroke();
    }
  }
}
