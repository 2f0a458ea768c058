import { treeOf } from '../../../language/reading.ts';
import { print } from '../../../language/syntax/print.ts';
import type { AccessRule } from '../../../model/domain.ts';

/** Whether one access rule grants all that another does, leaving aside their roles and constraints. */
export function grantsAllOf(wider: AccessRule, narrower: AccessRule): boolean {
  const granted = new Map(wider.members.map(({ name, rights }) => [name, rights]));
  return (
    (wider.create || !narrower.create) &&
    (wider.delete || !narrower.delete) &&
    narrower.members.every(
      ({ name, rights }) => rights === 'none' || [rights, 'write'].includes(granted.get(name) ?? 'none'),
    )
  );
}

/** A rule's XPath in its standard spelling; empty if it has none. */
export function constraintOf({ xpath }: AccessRule): string {
  return xpath.trim() ? print(treeOf(xpath, 'xpath'), 'xpath') : '';
}
