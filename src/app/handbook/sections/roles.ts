import { analyzeAccess, type RoleAccess } from '../../analysis/access/report.ts';
import type { App } from '../../model/app.ts';
import type { SecurityLevel } from '../../model/project/security.ts';
import { linkTo, listed, type Phrase, paragraph, table } from '../blocks.ts';
import type { Block } from '../content.ts';

const LEVELS: Record<SecurityLevel, string> = {
  off: 'Security is off: nobody signs in, anyone can do anything, and the roles have no effect.',
  prototype: 'Security is at the prototype level: users sign in, but access rules on entities are not applied.',
  production: 'Security is at the production level.',
  unknown: 'The security level is not known.',
};

export function roles(app: App): Block[] {
  const { security } = app;
  if (!security) return paragraph('The model has no security settings that could be read.');
  const { level, anonymousRole, administrator, demoUsersEnabled, demoUsers } = security;
  const role = (name: string): Phrase => linkTo(app, name, 'user role');
  const row = ({ name, pages, microflows, nanoflows, entities, manages }: RoleAccess): Phrase[] => [
    [role(name), name === anonymousRole && ' (anonymous)'],
    String(pages.length),
    String(microflows.length + nanoflows.length),
    String(entities.filter(({ read }) => read.length > 0).length),
    String(entities.filter((each) => each.create || each.delete || each.write.length > 0).length),
    listed(manages.map(role)),
  ];
  return [
    ...paragraph(
      LEVELS[level],
      level !== 'off' && [
        anonymousRole
          ? [' Visitors who have not signed in get the role ', role(anonymousRole), '.']
          : ' Everyone must sign in.',
        administrator.name &&
          administrator.role && [
            ` The administrator, ${administrator.name}, has the role `,
            role(administrator.role),
            '.',
          ],
        demoUsersEnabled && demoUsers.length > 0 && ' Demo users are on.',
      ],
    ),
    ...table(
      '',
      ['User role', 'Pages', 'Flows', 'Entities it reads', 'Entities it changes', 'Manages users of'],
      analyzeAccess(app).roles.map(row),
    ),
  ];
}
