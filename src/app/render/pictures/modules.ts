import { groupBy } from '../../../platform/groups.ts';
import { countOf } from '../../../platform/text.ts';
import { markup } from '../markup.ts';
import { boundsOf, middleOf, pathOf, rounded } from './geometry.ts';
import { layOutAcross } from './layout.ts';
import { arrowhead, connection, type Drawing, framed, type Picture, rectangle, shape, together } from './picture.ts';
import { textAround, wrap } from './text.ts';

export interface ModuleLinks {
  name: string;
  fromMarketplace: boolean;
  uses: { module: string; references: number; inCycle: boolean }[];
}

const BOX = { width: 136, height: 32 };
/** The room for each arrow on the side of a box. */
const PORT = 9;

/** Each module to the left of those that it uses, so that only the weakest links of a cycle point back. */
export function modulePicture(modules: ModuleLinks[]): Picture {
  const captions = new Map(modules.map(({ name }) => [name, wrap(name, BOX.width - 12, 2)]));
  const links = modules.flatMap(({ name, uses }) =>
    uses.map((use) => ({ ...use, from: name, to: use.module, weight: 1 + Math.round(Math.log2(use.references)) })),
  );
  const [leaving, arriving] = [groupBy(links, ({ from }) => from), groupBy(links, ({ to }) => to)];
  const heightOf = (name: string): number =>
    Math.max(BOX.height, ...[leaving, arriving].map((side) => (side.get(name)?.length ?? 0) * PORT));
  const sizes = new Map(modules.map(({ name }) => [name, { ...BOX, height: heightOf(name) }]));
  const { boxes, routes } = layOutAcross(sizes, links, { betweenRows: 110, inRow: 12, ports: 0.85, stub: 8 });
  const arrows = [...routes].map(([{ from, to, references, inCycle }, { line }]): Drawing => {
    const title = markup`<title>${from} → ${to}: ${countOf(references, 'reference')}</title>`;
    const stroke = markup`<path class="line" d="${pathOf(line)}" stroke-width="${rounded(0.8 + Math.log10(references) * 0.6)}"/>`;
    const content = connection(`${from} ${to}`, inCycle ? 'cycle' : '', [title, stroke, arrowhead(line)]);
    return { content, bounds: boundsOf(line.flat()) };
  });
  const shapes = modules.flatMap(({ name, fromMarketplace, uses }): Drawing[] => {
    const box = boxes.get(name);
    if (!box) return [];
    const used = uses.map(({ module }) => module).join(', ') || 'no other module';
    const label = `${name}${fromMarketplace ? ', from the Marketplace,' : ''} uses ${used}`;
    const className = fromMarketplace ? 'module marketplace' : 'module';
    const content = shape({ id: name, className, label, target: { name, kind: 'module' }, box }, [
      rectangle(box, 6),
      textAround(middleOf(box), captions.get(name) ?? []),
    ]);
    return [{ content, bounds: box }];
  });
  return framed('Dependencies between modules', together([...arrows, ...shapes]));
}
