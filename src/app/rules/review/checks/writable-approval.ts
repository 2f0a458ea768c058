import { inWords } from '../../../../platform/text.ts';
import { signedInRoles } from '../../../analysis/access/roles.ts';
import { stringsIn } from '../../../language/reading.ts';
import type { App } from '../../../model/app.ts';
import type { AccessRule, Attribute, Entity } from '../../../model/domain.ts';
import type { Problem } from '../../rule.ts';
import { holdsAny, isProduction, membersOf } from '../facts/access.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

/** In English, Dutch, German, French, Spanish and Portuguese. */
const APPROVED = /^(is )?(approved|goedgekeurd|genehmigt|freigegeben|approuvee?|aprobad[oa]|aprovad[oa])$/;

export const writableApproval: ReviewRule<'entity'> = {
  id: 'writable-approval',
  category: 'security',
  severity: 'warning',
  title: 'A role can approve its own requests',
  why: 'The client can set any attribute that a rule makes writable, even if the page shows it read-only.',
  fix: 'Make the attribute read-only for this role, and change it in a microflow that only the approver may run.',
  practice: 'page-access-is-not-data-security',
  page: 'refguide/access-rules',
  kinds: ['entity'],

  check(entity: Entity, inspection: Inspection): Problem[] {
    const { app } = inspection;
    if (!app.security || !isProduction(inspection) || !app.domain.isPersistable(entity.qualifiedName)) return [];
    const users = signedInRoles(app.security);
    return entity.attributes
      .filter((attribute) => recordsApproval(attribute, app))
      .flatMap(({ name, qualifiedName }) => {
        const writing = entity.accessRules.filter((rule) => membersOf(rule, 'write').includes(qualifiedName));
        const rules = writing.filter(isForOwnRequests);
        const roles = users.filter((role) => rules.some((rule) => holdsAny(role, rule.roles)));
        if (roles.length === 0) return [];
        return {
          location: name,
          documentation: rules.map(({ documentation }) => documentation).join('\n'),
          message: `${listOf(roles.map((role) => role.name))} can make objects of ${entity.name} and approve them too, by writing ${name}.`,
        };
      });
  },
};

const isForOwnRequests = ({ create, xpath }: AccessRule): boolean =>
  create && stringsIn(xpath).includes('[%CurrentUser%]');

function recordsApproval({ name, type, enumeration }: Attribute, app: App): boolean {
  const values = enumeration && app.find(enumeration, 'enumeration');
  const names = values ? app.partsOf(values).map((value) => value.name) : [];
  return (type === 'Boolean' ? [name] : names).some((each) => APPROVED.test(inWords(each)));
}
