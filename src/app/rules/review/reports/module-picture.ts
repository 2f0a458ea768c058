import { countOf } from '../../../../platform/text.ts';
import { addTo, groupBy } from '../../../model/elements.ts';
import type { ModuleLinks } from '../facts/modules.ts';
import { type Markup, markup } from './markup.ts';

const BOX = { width: 176, height: 32 };
const CELL = { width: 196, height: 92 };
const MOST_IN_ROW = 5;
const LONGEST_LABEL = 22;

/** Cut in the middle, since related modules differ in how their names end. */
const labelOf = (name: string): string =>
  name.length > LONGEST_LABEL ? `${name.slice(0, LONGEST_LABEL / 2 - 1)}…${name.slice(-LONGEST_LABEL / 2)}` : name;

interface Point {
  x: number;
  y: number;
}

/** The modules in rows, each above those that it uses. So only the weakest links of a cycle point up. */
export function modulePicture(modules: ModuleLinks[]): Markup {
  const rows = rowsOf(modules);
  const width = Math.max(1, ...rows.map(({ length }) => length)) * CELL.width;
  const centres = new Map(
    rows.flatMap((row, down) =>
      row.map(({ name }, across): [string, Point] => [
        name,
        { x: width / 2 + (across - (row.length - 1) / 2) * CELL.width, y: (down + 0.5) * CELL.height },
      ]),
    ),
  );
  const links = modules.flatMap(({ name, uses }) =>
    uses.map(({ module, references, inCycle }) => {
      const [from, to] = [centres.get(name), centres.get(module)];
      const sort = inCycle ? 'cycle' : 'link';
      const thickness = (1 + Math.log10(references) * 0.7).toFixed(1);
      return (
        from &&
        to &&
        markup`<path class="${sort}" d="${curve(from, to)}" stroke-width="${thickness}" marker-end="url(#${sort})"><title>${name} → ${module}: ${countOf(references, 'reference')}</title></path>`
      );
    }),
  );
  const boxes = modules.map(({ name, fromMarketplace }) => {
    const { x, y } = centres.get(name) ?? { x: 0, y: 0 };
    return markup`<g class="${fromMarketplace ? 'marketplace' : 'own'}"><title>${name}</title><rect x="${x - BOX.width / 2}" y="${y - BOX.height / 2}" width="${BOX.width}" height="${BOX.height}" rx="6"/><text x="${x}" y="${y + 4}">${labelOf(name)}</text></g>`;
  });
  const heads = ['link', 'cycle'].map(
    (id) =>
      markup`<marker id="${id}" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="9" markerHeight="9" markerUnits="userSpaceOnUse" orient="auto"><path d="M0 0L10 5L0 10z"/></marker>`,
  );
  return markup`<svg role="img" aria-label="Dependencies between modules" width="${width}" viewBox="0 0 ${width} ${rows.length * CELL.height}"><defs>${heads}</defs>${links}${boxes}</svg>`;
}

function rowsOf(modules: ModuleLinks[]): ModuleLinks[][] {
  const below = linksWithoutCycles(modules);
  const heights = new Map<string, number>();
  const heightOf = (name: string): number => {
    const height = heights.get(name) ?? 1 + Math.max(-1, ...(below.get(name) ?? []).map(heightOf));
    heights.set(name, height);
    return height;
  };
  return [...groupBy(modules, ({ name }) => heightOf(name))]
    .sort(([a], [b]) => b - a)
    .flatMap(([, level]) =>
      Array.from({ length: Math.ceil(level.length / MOST_IN_ROW) }, (_, row) =>
        level.slice(row * MOST_IN_ROW, (row + 1) * MOST_IN_ROW),
      ),
    );
}

/** The heaviest links are taken first, so the one that is left out of a cycle is its weakest. */
function linksWithoutCycles(modules: ModuleLinks[]): Map<string, string[]> {
  const below = new Map<string, string[]>();
  const leadsTo = (from: string, to: string): boolean => {
    const reached = new Set([from]);
    for (const name of reached) for (const next of below.get(name) ?? []) reached.add(next);
    return reached.has(to);
  };
  const links = modules.flatMap(({ name, uses }) => uses.map((use) => ({ name, ...use })));
  for (const { name, module, inCycle } of links.sort((a, b) => b.references - a.references)) {
    if (!inCycle || !leadsTo(module, name)) addTo(below, name, module);
  }
  return below;
}

/** Ends lean towards each other and upward links to the right, so that links do not lie on top of one another. */
function curve(from: Point, to: Point): string {
  const down = to.y > from.y ? 1 : -1;
  const rows = Math.abs(to.y - from.y) / CELL.height;
  const lean = Math.max(-50, Math.min(50, (to.x - from.x) / 8));
  const shift = down > 0 ? Math.min(rows - 1, 4) * -8 : 30;
  const [x1, y1] = [from.x + lean + shift, from.y + (down * BOX.height) / 2];
  const [x2, y2] = [to.x - lean + shift, to.y - (down * BOX.height) / 2];
  // A link past other rows bows out, so that it does not seem to end at a box in between.
  const bow = rows > 1 && from.x === to.x ? -down * BOX.width * 0.55 : 0;
  const reach = (down * CELL.height) / 2.5;
  return `M${x1} ${y1}C${x1 + bow} ${y1 + reach} ${x2 + bow} ${y2 - reach} ${x2} ${y2}`;
}
