import { permissionsOn } from '../../analysis/access/permissions.ts';
import { defineTable } from '../table.ts';

export const permissions = defineTable({
  name: 'permissions',
  columns: ['user_role', 'element', 'member', 'access', 'xpath'],
  note: 'what stored rules grant; access is create, delete, read or write (of a member), open (a page) or run',
  rowsOf: (element, app) =>
    permissionsOn(element, app).map(({ role, member, access, xpath }) => ({
      user_role: role,
      element: element.qualifiedName,
      member,
      access,
      xpath,
    })),
});
