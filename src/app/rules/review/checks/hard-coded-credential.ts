import { namesSecret } from '../../../../platform/secrets/index.ts';
import type { Element } from '../../../model/elements.ts';
import { isExternalCall } from '../facts/actions.ts';
import { isPlaceholder } from '../facts/secrets.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type Problem, type Rule } from '../rule.ts';

export const hardCodedCredential: Rule = {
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

    return flow.activities.filter(isExternalCall).flatMap(({ node, action }) => {
      const http = action.child('HttpConfiguration');
      const password = http?.flag('UseHttpAuthentication') && isWrittenOut(http.string('HttpAuthenticationPassword'));
      const headers = (http?.children('HttpHeaderEntries') ?? [])
        .filter((header) => namesSecret(header.string('Key')) && isWrittenOut(header.string('Value')))
        .map((header) => `the header ${header.string('Key')}`);
      const places = password ? ['the password', ...headers] : headers;
      return places.length > 0 ? flow.problem(node, `has ${listOf(places)} as literal text.`) : [];
    });
  },
};

/** Whether an expression is literals only, and those are more than the name of a scheme. */
function isWrittenOut(expression: string): boolean {
  const literal = /'((?:[^']|'')*)'/g;
  const text = [...expression.matchAll(literal)].map(([, inside]) => inside).join('');
  return (
    /^[\s+]*$/.test(expression.replace(literal, '')) && !isPlaceholder(text.replace(/^(Bearer|Basic|Token)\b/i, ''))
  );
}
