import { describe, expect, test } from 'vitest';
import { decodeApp } from '../../src/app/decode/app.ts';
import { AppLibrary } from '../../src/app/library.ts';
import { hasSharedData } from '../support/shared-data.ts';
import { REAL_APPS, realApp } from './support.ts';

const emptyApp = (mendixVersion: string) =>
  decodeApp({ name: 'App', mendixVersion, format: 'v1', units: [], protectedModules: [] });

test.each([
  ['System.Workflow', '9.5.0', '9.6.0'],
  ['System.WorkflowInstance', '9.6.0', '9.5.1'],
  ['System.HttpRequest', '7.6.0', '7.17.0-rc5'],
  ['System.ProcessedQueueTask.Duration', '9.9.1', '9.10.0'],
  ['System.WorkflowUserTask_Assignee', '10.24.8.80126', '9.18.0'],
  ['System.WorkflowGroup_User', '10.24.0', '11.6.0'],
  ['System.QueueTaskStatus.Retrying', '9.3.0', ''],
])('%s is not in Mendix %s, and is in "%s"', (name, lacking, having) => {
  expect(emptyApp(lacking).named(name)).toEqual([]);
  expect(emptyApp(having).named(name)).toHaveLength(1);
});

test.each(['7.0', '7.23', '8.18', '9.0', '9.5', '9.6', '9.12', '9.24', '10.4', '10.24', '11.6'])(
  'in Mendix %s no name is there twice, and every name that is used exists',
  (version) => {
    const app = emptyApp(version);
    const names = app.elements.filter(({ kind }) => kind !== 'module role').map(({ qualifiedName }) => qualifiedName);
    expect(new Set(names).size).toBe(names.length);
    const used = [...app.domain.entities.values()].flatMap(({ generalization, attributes }) => [
      generalization,
      ...attributes.map(({ enumeration }) => enumeration),
    ]);
    expect(used.filter((name) => name && !names.includes(name))).toEqual([]);
    expect(names).toContain('System.PrivateFileDocument');
  },
);

describe.skipIf(!hasSharedData)('real apps', () => {
  test('an account of Mendix 7 has no associations to workflows', async () => {
    const { text } = (await new AppLibrary().open(realApp('push-notifications-mx7'))).describe(
      'Administration.Account',
    );
    expect(text).toContain('System.UserRoles');
    expect(text).not.toContain('Workflow');
  });

  test.each(REAL_APPS)('%s names no entity, member or enumeration that its System module lacks', async (name) => {
    const { model } = await new AppLibrary().open(realApp(name));
    const names = [];
    for (const { root } of model.stored.units) {
      root?.walkStrings(new Set(), (_holder, _field, text) => /^System(\.\w+){1,2}$/.test(text) && names.push(text));
    }
    const notInTables = /^System\.(\w*Images\.|VerifyPassword\.|owner$|changedBy$)|\.(created|changed)Date$/;
    const missing = [...new Set(names)].filter((each) => !notInTables.test(each) && model.named(each).length === 0);
    expect(missing).toEqual([]);
  });
});
