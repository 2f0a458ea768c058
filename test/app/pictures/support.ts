import { DomUtils, parseDocument } from 'htmlparser2';
import { parseUnit } from '../../../src/app/mpr/unit.ts';
import { OpenApp } from '../../../src/app/open-app.ts';
import { type Curve, overlaps, samplesOf } from '../../../src/app/render/pictures/geometry.ts';
import { shop } from '../build-app.ts';

export function shopWith(...contents: Parameters<typeof shop>) {
  const units = shop(...contents).map(({ bytes, container, ...unit }) => ({
    ...unit,
    containerId: container,
    ...parseUnit(bytes),
  }));
  return new OpenApp({ name: 'App', mendixVersion: '11.0.0', format: 'v1', units, protectedModules: [] });
}

const pointsIn = (path: string) => [...path.matchAll(/(-?[\d.]+) (-?[\d.]+)/g)].map(([, x, y]) => ({ x: +x, y: +y }));

/** A picture as a parser reads it. A shape's box is that of its rectangle, if it has one. */
export function read({ svg }: { svg: string }) {
  const all = DomUtils.findAll(() => true, parseDocument(svg, { xmlMode: true }).children);
  const inside = (group, name: string) => DomUtils.getElementsByTagName(name, group);
  const textsOf = (group) => inside(group, 'text').map((text) => DomUtils.textContent(text));
  const shapes = all
    .filter(({ attribs }) => 'data-id' in attribs)
    .map((group) => {
      const { x, y, width, height } = inside(group, 'rect')[0]?.attribs ?? {};
      return {
        id: group.attribs['data-id'],
        attributes: group.attribs,
        title: DomUtils.textContent(inside(group, 'title')),
        texts: textsOf(group),
        box: x === undefined ? undefined : { x: +x, y: +y, width: +width, height: +height },
      };
    });
  const edges = all
    .filter(({ attribs }) => 'data-edge' in attribs)
    .map((group) => {
      const points = pointsIn(inside(group, 'path')[0].attribs.d);
      const line = Array.from(
        { length: (points.length - 1) / 3 },
        (_, at) => points.slice(3 * at, 3 * at + 4) as Curve,
      );
      return { id: group.attribs['data-edge'], attributes: group.attribs, line };
    });
  return { tags: new Set(all.map(({ name }) => name)), shapes, edges, texts: textsOf(all[0]) };
}

const shrunk = ({ x, y, width, height }) => ({ x: x + 0.5, y: y + 0.5, width: width - 1, height: height - 1 });

export function edgesBehindBoxes({ shapes, edges }: ReturnType<typeof read>) {
  const boxes = shapes.flatMap(({ box }) => (box ? shrunk(box) : []));
  const isHidden = (curve: Curve) => samplesOf(curve, 40).some((point) => boxes.some((box) => overlaps(point, box)));
  return edges.filter(({ line }) => line.some(isHidden)).map(({ id }) => id);
}

export function coveredShapes(shapes: ReturnType<typeof read>['shapes']) {
  return shapes
    .filter(({ box }, at) => box && shapes.slice(0, at).some((other) => other.box && overlaps(shrunk(box), other.box)))
    .map(({ title }) => title);
}
