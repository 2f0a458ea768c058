import { isPlaceholder, MASK, namesSecret } from '../../../../platform/secrets/index.ts';
import { treeOf } from '../../../language/reading.ts';
import { operandsOf } from '../../../language/syntax/tree.ts';
import type { Element } from '../../../model/elements.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';

export const hardCodedCredential: ReviewRule = {
  id: 'hard-coded-credential',
  category: 'security',
  severity: 'warning',
  title: 'A call has a credential written into it',
  why: 'The credential is stored as plain text in the model, and is the same in every environment.',
  fix: 'Read it from a constant without a default value, and replace the one that was committed.',
  practice: 'keep-secrets-out-of-constants',
  page: 'howto/security/best-practices-security',
  kinds: ['microflow'],

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    return flow.ofKind('call REST', 'call web service').flatMap((activity) => {
      const { login, headers } = activity.action.http;
      const places = headers
        .filter(({ key, value }) => namesSecret(key) && isWrittenOut(value))
        .map(({ key }) => `the header ${key}`);
      if (login && isWrittenOut(login.password)) places.unshift('the password');
      return places.length > 0 ? flow.problem(activity, `has ${listOf(places)} as literal text.`) : [];
    });
  },
};

/** Whether an expression is literals only, and those are more than a placeholder or the name of a scheme. */
function isWrittenOut(expression: string): boolean {
  const tree = treeOf(expression);
  const values = (tree.kind === 'operation' ? operandsOf(tree) : [tree]).map(
    (part) => part.kind === 'string' && part.value,
  );
  if (values.includes(false)) return false;
  const text = values.join('');
  return text.includes(MASK) || !isPlaceholder(text.replace(/^(Bearer|Basic|Token)\b/i, ''));
}
