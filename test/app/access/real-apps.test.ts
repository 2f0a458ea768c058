// Rights on real apps, against a second implementation that shares no code with the product: `bson` and plain loops.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { deserialize } from 'bson';
import { describe, expect, test } from 'vitest';
import { analyzeAccess } from '../../../src/app/analysis/access/report.ts';
import { AppLibrary } from '../../../src/app/library.ts';
import { reviewApp } from '../../../src/app/rules/review/review.ts';
import { Database } from '../../../src/platform/sqlite.ts';
import { hasSharedData } from '../../support/shared-data.ts';
import { mprIn, REAL_APPS, realApp } from '../support.ts';

/** A stored list starts with a marker. */
const items = (list = []) => list.slice(1);
const hex = (bytes: Uint8Array) => Buffer.from(bytes).toString('hex');
const sorted = (names: string[]) => [...new Set(names)].sort();

function unitsOf(folder: string) {
  const rows = Database.borrow(pathToFileURL(mprIn(folder)), 0, (database) =>
    database.all<Record<string, Uint8Array>>('SELECT * FROM Unit'),
  );
  return rows.flatMap(({ UnitID, ContainerID, Contents }) => {
    const id = hex(UnitID).replace(/^(..)(..)(..)(..)(..)(..)(..)(..)(.{4})/, '$4$3$2$1-$6$5-$8$7-$9-');
    const file = join(folder, 'mprcontents', id.slice(0, 2), id.slice(2, 4), `${id}.mxunit`);
    const bytes = Contents ?? (existsSync(file) ? readFileSync(file) : undefined);
    return bytes ? { id: hex(UnitID), container: hex(ContainerID), doc: deserialize(bytes) } : [];
  });
}

function expectedRoles(folder: string) {
  const units = unitsOf(folder);
  const byId = new Map(units.map((unit) => [unit.id, unit]));
  const moduleOf = (unit): string =>
    unit.doc.$Type === 'Projects$ModuleImpl' ? unit.doc.Name : moduleOf(byId.get(unit.container));
  const ofType = (type: string) => units.filter(({ doc }) => doc.$Type === type && !doc.Excluded);
  const security = ofType('Security$ProjectSecurity')[0].doc;
  const entities = ofType('DomainModels$DomainModel').flatMap((unit) =>
    items(unit.doc.Entities).map((entity) => [`${moduleOf(unit)}.${entity.Name}`, entity]),
  );
  entities.push(['System.FileDocument', security.FileDocumentAccess], ['System.Image', security.ImageAccess]);

  return items(security.UserRoles).map((role) => {
    const applies = ({ AllowedModuleRoles }) =>
      items(AllowedModuleRoles).some((name) => items(role.ModuleRoles).includes(name));
    const allowed = (type: string) =>
      sorted(
        ofType(type)
          .filter(({ doc }) => applies(doc))
          .map((unit) => `${moduleOf(unit)}.${unit.doc.Name}`),
      );
    const members = (rules, ...rights: string[]) =>
      sorted(
        rules
          .flatMap((rule) => items(rule.MemberAccesses))
          .filter(({ AccessRights }) => rights.includes(AccessRights))
          .map(({ Attribute, Association }) => (Attribute || Association).split('.').at(-1)),
      );
    const grants = (rule) =>
      rule.AllowCreate || rule.AllowDelete || members([rule], 'ReadOnly', 'ReadWrite').length > 0;
    const rights = entities
      .map(([name, entity]) => [name, items(entity?.AccessRules).filter(applies).filter(grants)])
      .filter(([, rules]) => rules.length > 0)
      .map(([name, rules]) => ({
        name,
        create: rules.some((rule) => rule.AllowCreate),
        delete: rules.some((rule) => rule.AllowDelete),
        read: members(rules, 'ReadOnly', 'ReadWrite'),
        write: members(rules, 'ReadWrite'),
        constraints: [...new Set(rules.map((rule) => rule.XPathConstraint.trim()).filter(Boolean))],
      }));
    return {
      name: role.Name,
      anonymous: security.EnableGuestAccess && security.GuestUserRole === role.Name,
      pages: allowed('Forms$Page'),
      microflows: allowed('Microflows$Microflow'),
      nanoflows: allowed('Microflows$Nanoflow'),
      entities: rights.sort((a, b) => (a.name < b.name ? -1 : 1)),
    };
  });
}

describe.skipIf(!hasSharedData)('real apps', () => {
  test.each(REAL_APPS)('the rights in %s equal those of a plain reading', (name) => {
    const expected = expectedRoles(realApp(name)).sort((a, b) => b.anonymous - a.anonymous);
    expect(expected.flatMap(({ entities }) => entities).length).toBeGreaterThan(0);
    expect(analyzeAccess(new AppLibrary().open(realApp(name)).model).roles).toMatchObject(expected);
  });

  test("the wallet's first error is its anonymous account flow", () => {
    const app = new AppLibrary().open(realApp('wallet-mx11'));
    const { findings } = reviewApp(app, { rule: 'security' });
    expect(findings[0]).toMatchObject({ severity: 'error', element: 'Anonymous.mf_register_useraccount' });
    expect(findings.map(({ rule }) => rule)).toEqual(
      expect.arrayContaining(['unreachable-navigation-page', 'strict-mode-off']),
    );
    expect(analyzeAccess(app.model, { role: 'Anonymous' }).roles[0].beyondRules).toContainEqual(
      expect.objectContaining({
        access: 'create',
        entity: 'Administration.Account',
        path: ['Anonymous.mf_register_useraccount'],
      }),
    );
  });
});
