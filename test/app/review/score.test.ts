import { describe, expect, it } from 'vitest';
import { RULES } from '../../../src/app/rules/review/checks/index.ts';
import { EXPOSING_RULES } from '../../../src/app/rules/review/score.ts';
import { entity, object } from '../build-app.ts';
import { commit, type Fields, flow, loop, review, userRole } from './kit.ts';

/** An app with one entity that ordinary users write and delete, and flows that each commit in a loop. */
function scores({ attributes = ['Email', 'BirthDate'], xpath = '', flows = 1, security = {} as Fields }) {
  const MemberAccesses = attributes.map((name) =>
    object('DomainModels$MemberAccess', { Attribute: `Shop.Item.${name}`, AccessRights: 'ReadWrite' }),
  );
  const rule = { AllowedModuleRoles: ['Shop.Clerk'], AllowDelete: true, MemberAccesses, XPathConstraint: xpath };
  const UserRoles = [userRole('User', { ModuleRoles: ['Shop.Clerk'] }), userRole('Admin', { ManageAllRoles: true })];
  const { score, categoryScores } = review({
    entities: [entity('Item', attributes, { AccessRules: [object('DomainModels$AccessRule', rule)] })],
    documents: Array.from({ length: flows }, (_, at) => flow(`ACT_${at}`, [loop([commit('Each')])], { Url: `u${at}` })),
    security: { UserRoles, AdminUserRole: 'Admin', ...security },
  });
  return { overall: score, security: categoryScores.security };
}

const OWN = "[System.owner = '[%CurrentUser%]']";
const SLOPPY = { AdminUserName: 'MxAdmin', EnableDemoUsers: true, DemoUsers: [object('Security$DemoUserImpl')] };

describe('the score', () => {
  const sizes = [1, 300];
  const pairs = sizes.flatMap((open) => sizes.map((guarded) => ({ open, guarded })));

  it.each(pairs)(
    'puts open personal data ($open flows) 15 below a guarded app ($guarded flows)',
    ({ open, guarded }) => {
      const [low, high] = [scores({ flows: open }), scores({ flows: guarded, xpath: OWN, security: SLOPPY })];
      expect(high.security - low.security).toBeGreaterThanOrEqual(15);
      expect(high.overall - low.overall).toBeGreaterThanOrEqual(15);
    },
  );

  it.each(sizes)('does so for data that is not personal, with %i flows', (flows) => {
    const [low, high] = ['', OWN].map((xpath) => scores({ flows, xpath, attributes: ['Total'] }));
    expect(high.security - low.security).toBeGreaterThanOrEqual(15);
    expect(high.overall - low.overall).toBeGreaterThanOrEqual(15);
  });

  it('takes little for a default name and demo users', () => {
    const lost = scores({ xpath: OWN }).security - scores({ xpath: OWN, security: SLOPPY }).security;
    expect(lost).toBeGreaterThan(0);
    expect(lost).toBeLessThanOrEqual(4);
  });

  it('is lowest with security off', () => {
    expect(scores({ security: { SecurityLevel: 'CheckNothing' } }).overall).toBeLessThan(scores({}).overall);
  });

  it('weighs rules that exist', () => {
    expect(RULES.map(({ id }) => id)).toEqual(expect.arrayContaining(EXPOSING_RULES));
  });
});
