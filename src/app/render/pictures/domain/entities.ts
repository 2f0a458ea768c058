import { lastPart } from '../../../../platform/text.ts';
import type { App } from '../../../model/app.ts';
import { type Association, type Attribute, type Entity, multiplicitiesOf } from '../../../model/domain.ts';
import { markup } from '../../markup.ts';
import { commas, words } from '../../text/phrases.ts';
import { type Box, plus, pointIn, type Size } from '../geometry.ts';
import { type Changes, changeAttribute, type Drawing, rectangle, SIGNS, shape } from '../picture.ts';
import { LINE_HEIGHT, shortened, textAround, textBelow, widthOf } from '../text.ts';
import { associationLabel } from './associations.ts';

/** An entity with all that is drawn in its box. */
export interface EntityCard {
  entity: Entity;
  attributes: Attribute[];
  /** Its associations to entities of other modules. */
  outward: Association[];
}

const WIDTH = 210;
const PADDING = 8;
const ROW = 16;
const OUTWARD_ROW = 2 * LINE_HEIGHT + 8;
const BOLD = 1.1;

const headHeight = ({ generalization }: Entity): number => (generalization ? 38 : 26);
const ownHeight = ({ entity, attributes }: EntityCard): number =>
  headHeight(entity) + Math.max(1, attributes.length) * ROW + PADDING;

export function cardSize(card: EntityCard): Size {
  return { width: WIDTH, height: ownHeight(card) + card.outward.length * OUTWARD_ROW };
}

/** As Studio Pro colours them. */
function sortOf({ domain }: App, { source, qualifiedName }: Entity): string {
  if (source) return source.kind === 'view' ? 'view' : 'external';
  return domain.isPersistable(qualifiedName) === false ? 'non-persistable' : 'persistable';
}

export function drawCard(app: App, card: EntityCard, bounds: Box, changes: Changes): Drawing {
  const { entity, attributes, outward } = card;
  const { id, name, qualifiedName, generalization } = entity;
  const [box, head, sort] = [{ ...bounds, height: ownHeight(card) }, headHeight(entity), sortOf(app, entity)];
  const parent = generalization?.startsWith(`${entity.module?.name}.`) ? lastPart(generalization) : generalization;
  const room = WIDTH - 2 * PADDING;
  const label = commas(
    `${sort} entity ${name}`,
    generalization && `extends ${generalization}`,
    ...attributes.map((each) => each.name),
  );
  const target = { name: qualifiedName, kind: 'entity' };
  const own = shape({ id, className: `entity ${sort}`, label, target, box, change: changes.get(id) }, [
    rectangle(box, 5),
    rectangle({ x: box.x + 1.5, y: box.y + head, width: WIDTH - 3, height: box.height - head - 1.5 }, 3, 'sheet'),
    textBelow(plus(pointIn(box, 0.5, 0), { x: 0, y: 6 }), [shortened(name, room / BOLD)], 'strong'),
    generalization && textBelow(plus(pointIn(box, 0.5, 0), { x: 0, y: 20 }), [shortened(`extends ${parent}`, room)]),
    attributes.map((attribute, index) => {
      const row = { x: box.x + PADDING, y: box.y + head + 5 + index * ROW, width: room, height: ROW };
      return attributeRow(attribute, row, changes);
    }),
  ]);
  const links = outward.map((association, index) => {
    const row = { x: box.x, y: box.y + box.height + index * OUTWARD_ROW, width: WIDTH, height: OUTWARD_ROW };
    return outwardRow(association, row, changes);
  });
  return { content: [own, links], bounds };
}

function attributeType({ type, enumeration, length, calculatedBy }: Attribute): string {
  return words(calculatedBy && 'ƒ', enumeration ? lastPart(enumeration) : length ? `${type}(${length})` : type);
}

function attributeRow(attribute: Attribute, row: Box, changes: Changes): Drawing['content'] {
  const change = changes.get(attribute.id);
  const name = shortened(words(change && SIGNS[change], attribute.name), row.width - 44);
  const type = shortened(attributeType(attribute), row.width - widthOf(name) - 8);
  const texts = [textBelow(row, [name], 'left'), textBelow(pointIn(row, 1, 0), [type], 'right faint')];
  return change ? markup`<g class="member"${changeAttribute(change)}>${texts}</g>` : texts;
}

/** The other end is not in the picture, so the association hangs below its entity and names that end. */
function outwardRow(association: Association, box: Box, changes: Changes): Drawing['content'] {
  const { id, name, qualifiedName, to } = association;
  const lines = [name, `${multiplicitiesOf(association).join(' → ')} ${to}`].map((line) =>
    shortened(line, box.width - 8),
  );
  const target = { name: qualifiedName, kind: 'association' };
  return shape(
    { id, className: 'association', label: associationLabel(association), target, box, change: changes.get(id) },
    [rectangle(box, 3), textAround(pointIn(box, 0.5, 0.5), lines)],
  );
}
