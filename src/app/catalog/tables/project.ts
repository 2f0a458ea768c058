import type { App } from '../../model/app.ts';
import { type Element, isKind } from '../../model/elements.ts';
import { FLOW_KINDS } from '../../model/flows/contents.ts';
import { isDocument, isEntryPoint, isUnitTest } from '../../model/kinds.ts';
import { typeName } from '../../render/text/phrases.ts';
import { defineTable } from '../table.ts';

export const modules = defineTable({
  name: 'modules',
  columns: ['name', 'from_marketplace', 'version'],
  note: '',
  rowsOf: ({ kind, module }) =>
    kind === 'module' && module
      ? [{ name: module.name, from_marketplace: module.fromMarketplace, version: module.version || null }]
      : [],
});

export const documents = defineTable({
  name: 'documents',
  columns: [
    'qualified_name',
    'module',
    'name',
    'kind',
    'folder',
    'excluded',
    'reachable',
    'entry_point',
    'unit_test',
    'roles',
    'documentation',
  ],
  note: 'kind is microflow, page, java action…; reachable is from an entry point; roles are the module roles allowed, NULL for none',
  rowsOf(element, app) {
    if (!isDocument(element)) return [];
    const { qualifiedName, module, name, kind, folder, excluded, documentation } = element;
    return [
      {
        qualified_name: qualifiedName,
        module: module?.name,
        name,
        kind,
        folder: folder.join('/'),
        excluded,
        // Known only when all references are: see `markReachable`.
        reachable: false,
        entry_point: isEntryPoint(element),
        unit_test: isUnitTest(element),
        roles: allowedRoles(element, app).join(', ') || null,
        documentation: documentation || null,
      },
    ];
  },
});

function allowedRoles(element: Element, app: App): string[] {
  if (isKind(element, ...FLOW_KINDS)) return app.contentOf(element).allowedRoles;
  return isKind(element, 'page') ? app.contentOf(element).roles : [];
}

export const constants = defineTable({
  name: 'constants',
  columns: ['qualified_name', 'module', 'type', 'default_value', 'exposed_to_client'],
  note: 'a secret reads ***',
  rowsOf(element, app) {
    if (!isKind(element, 'constant')) return [];
    const { type, defaultValue, exposedToClient } = app.contentOf(element);
    return [
      {
        qualified_name: element.qualifiedName,
        module: element.module?.name,
        type: typeName(type),
        default_value: defaultValue,
        exposed_to_client: exposedToClient,
      },
    ];
  },
});

export const userRoles = defineTable({
  name: 'user_roles',
  columns: ['user_role', 'module_role', 'anonymous'],
  note: 'a row for each module role that a user role holds',
  rowsOf(element, app) {
    if (!isKind(element, 'security')) return [];
    const { userRoles: roles, anonymousRole } = app.contentOf(element);
    return roles.flatMap(({ name, moduleRoles }) =>
      (moduleRoles.length > 0 ? moduleRoles : [null]).map((moduleRole) => ({
        user_role: name,
        module_role: moduleRole,
        anonymous: name === anonymousRole,
      })),
    );
  },
});
