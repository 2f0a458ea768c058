import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { AppLibrary } from '../../../src/app/library.ts';
import { FLOW_KINDS } from '../../../src/app/model/flows/contents.ts';
import { domainPicture } from '../../../src/app/render/pictures/domain.ts';
import { flowPicture } from '../../../src/app/render/pictures/flow.ts';
import { modulePicture } from '../../../src/app/render/pictures/modules.ts';
import { workflowPicture } from '../../../src/app/render/pictures/workflow.ts';
import { describe as describeElement } from '../../../src/app/render/text/describe.ts';
import { reviewApp } from '../../../src/app/rules/review/review.ts';
import { hasSharedData, sharedData } from '../../support/shared-data.ts';
import { REAL_APPS, realApp } from '../support.ts';
import { coveredShapes, edgesBehindBoxes, read, shopWith } from './support.ts';

const idsOf = (parts: { id: string }[]) => parts.map(({ id }) => id).sort();
const idsIn = (svg: string, attribute: string) =>
  svg
    .split(` ${attribute}="`)
    .slice(1)
    .map((rest) => rest.slice(0, rest.indexOf('"')))
    .sort();
const NO_NUMBER = /="[^"<]{0,200}(NaN|Infinity)/;

describe.skipIf(!hasSharedData)('pictures of real apps', () => {
  test.each(REAL_APPS)('show all of %s, each part once', (name) => {
    const open = new AppLibrary().open(realApp(name));
    const app = open.model;
    for (const element of app.ofKind(...FLOW_KINDS)) {
      const { steps, parameters, edges } = app.contentOf(element);
      const { svg } = flowPicture(app, element);
      expect(idsIn(svg, 'data-id'), element.qualifiedName).toEqual(idsOf([...steps, ...parameters]));
      expect(idsIn(svg, 'data-edge'), element.qualifiedName).toEqual(idsOf(edges));
      expect(svg).not.toMatch(NO_NUMBER);
    }
    for (const module of app.modules) {
      const picture = domainPicture(app, module);
      const shapes = read(picture).shapes.filter(({ attributes }) => attributes['data-kind']);
      expect(idsOf(shapes), module.name).toEqual(idsOf([...module.entities, ...module.associations]));
      expect(coveredShapes(shapes.filter(({ attributes }) => attributes['data-kind'] === 'entity'))).toEqual([]);
      expect(picture.svg).not.toMatch(NO_NUMBER);
    }
    const { dependencies } = reviewApp(open, { rule: 'module-cycle' });
    const modules = read(modulePicture(dependencies));
    expect(modules.edges).toHaveLength(dependencies.flatMap(({ uses }) => uses).length);
    expect(edgesBehindBoxes(modules)).toEqual([]);
  });

  test('show each activity of a workflow once, from the top down though it jumps back', () => {
    const { model } = shopWith([readFileSync(sharedData('apps', 'workflow-units', 'WorkflowBaseline.Workflow.bson'))]);
    const [workflow] = model.ofKind('workflow');
    const picture = read(workflowPicture(model, workflow));
    const activities = idsOf(describeElement(model, workflow).worded.filter(({ sort }) => sort === 'activity'));
    expect(activities.length).toBeGreaterThan(15);
    expect(idsOf(picture.shapes).filter((id) => activities.includes(id))).toEqual(activities);
    expect(edgesBehindBoxes(picture)).toEqual([]);
    const upward = picture.edges.filter(({ line }) => line[0][0].y > line.at(-1)[3].y);
    expect(upward.map(({ attributes }) => attributes.class)).toEqual(['edge jump']);
  });
});
