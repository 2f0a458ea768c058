import { beforeAll, describe, expect, test } from 'vitest';
import { originOf } from '../../src/app/decode/elements.ts';
import { AppLibrary } from '../../src/app/library.ts';
import { isFlow } from '../../src/app/model/kinds.ts';
import type { OpenApp } from '../../src/app/open-app.ts';
import { describe as describeElement } from '../../src/app/render/text/describe.ts';
import { activityText } from '../../src/app/render/text/flows/activities.ts';
import { assistantView } from '../../src/fronts/mcp/tools.ts';
import { analyzeProject } from '../../src/operations/app/analyze-project.ts';
import { maskText } from '../../src/platform/secrets/index.ts';
import { hasSharedData } from '../support/shared-data.ts';
import { expectedFacts, REAL_APPS, realApp } from './support.ts';

/** Read from the stored objects, so that a step which the decoder drops is missed. */
const objectsIn = (holder) =>
  (holder.child('ObjectCollection')?.children('Objects') ?? []).flatMap((node) => [node, ...objectsIn(node)]);
const activitiesOf = (flow) => objectsIn(originOf(flow).node).filter(({ shortType }) => shortType === 'ActionActivity');
const names = (list) => list.map(({ qualifiedName }) => qualifiedName).sort();
const keyed = (list, value) => Object.fromEntries(list.map((item) => [item.qualifiedName, value(item)]));

describe.skipIf(!hasSharedData).each(REAL_APPS)('%s', (name) => {
  let app: OpenApp;
  beforeAll(() => {
    app = new AppLibrary().open(realApp(name));
  });

  test('has the expected modules, lists, attributes and association ends', () => {
    const expected = expectedFacts(name);
    const { mendixVersion, format, modules, incomplete } = app.overview();
    expect([mendixVersion, format, incomplete.length, app.model.stored.units.length]).toEqual([
      expected.mendixVersion,
      expected.format,
      expected.missingUnits,
      expected.unitCount,
    ]);
    const lists = [
      'constants',
      'enumerations',
      'javaActions',
      'nanoflows',
      'pages',
      'scheduledEvents',
      'snippets',
      'workflows',
    ];
    const facts = modules.map((module) => ({
      name: module.name,
      fromMarketplace: module.fromMarketplace,
      ...Object.fromEntries(lists.map((list) => [list, names(module[list])])),
      excluded: names([...lists, 'microflows'].flatMap((list) => module[list]).filter(({ excluded }) => excluded)),
      microflows: keyed(
        module.microflows,
        ({ qualifiedName }) => activitiesOf(app.model.find(qualifiedName, 'microflow')).length,
      ),
      associations: keyed(module.associations, ({ from, to, type, owner }) => ({ from, to, type, owner })),
      entities: keyed(module.entities, ({ attributes, generalization, persistable }) => ({
        attributes: attributes.map(({ name, type }) => [name, type]),
        generalization,
        persistable,
      })),
    }));
    expect(facts).toEqual(expected.modules);
  });

  test('has the expected calls', () => {
    const flows = app.model.elements.filter(
      (each) => /^(micro|nano)flow$/.test(each.kind) && !app.model.isShadowed(each),
    );
    const calls = flows.map((flow) => {
      const calling = app.model.contentOf(flow).steps.filter(({ action }) => action?.kind === 'call microflow');
      const made = app.graph
        .from(flow)
        .filter(
          ({ to, how, partId }) =>
            to.kind === 'microflow' && how === 'calls' && calling.some(({ id }) => id === partId),
        )
        .filter(({ disabled }) => !disabled);
      return [flow.qualifiedName, [...new Set(names(made.map(({ to }) => to)))]];
    });
    expect(Object.fromEntries(calls.filter(([, called]) => called.length > 0))).toEqual(expectedFacts(name).calls);
  });

  test('describes every element, each activity once, and under 1% generically', () => {
    const worded = app.model.elements.flatMap((element) => {
      const { text, worded, stepLines, fault } = describeElement(app.model, element);
      expect(fault).toBeUndefined();
      expect(text).not.toContain('goto (nowhere)');
      if (!isFlow(element.kind)) return worded;
      const activities = activitiesOf(element);
      const written = worded.filter(({ sort }) => sort === 'activity');
      expect(written.map(({ id }) => id).sort()).toEqual(activities.map(({ id }) => id).sort());
      expect(new Set(stepLines.values()).size).toBe(stepLines.size);
      const lines = text.split('\n');
      for (const activity of app.model.contentOf(element).steps.filter(({ kind }) => kind === 'activity')) {
        const wanted = maskText(activityText(activity, { app: app.model, worded: [] }));
        expect(lines[stepLines.get(activity.id) - 1], element.qualifiedName).toContain(wanted);
      }
      return worded;
    });
    expect(worded.filter(({ sort }) => sort === 'document')).toEqual([]);
    for (const sort of ['activity', 'widget']) {
      const all = worded.filter((each) => each.sort === sort);
      expect(all.filter(({ generic }) => generic).length).toBeLessThan(all.length / 100);
    }
  });

  test('pages through the overview of the app and of each module within the budget', () => {
    for (const module_name of [undefined, ...app.model.modules.map((module) => module.name)]) {
      const overview = app.overview(module_name);
      let cursor: string | undefined;
      let reply: string;
      do {
        reply = analyzeProject.render(overview, { module_name, cursor }, assistantView);
        expect(Buffer.byteLength(reply)).toBeLessThanOrEqual(8000);
        expect((reply.match(/^```/gm) ?? []).length % 2).toBe(0);
        cursor = reply.match(/cursor: "(\d+)"/)?.[1];
      } while (cursor);
      expect(reply).toContain('describe_element(');
    }
  });
});
