import { groupBy } from '../../../../platform/groups.ts';
import { namesSecret } from '../../../../platform/secrets/index.ts';
import { SERVICE_KINDS } from '../../../analysis/access/documents.ts';
import { type Element, isKind } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import { isFlow } from '../../../model/kinds.ts';
import { PAGE_KINDS } from '../../../model/pages/contents.ts';
import type { MaskedValue } from '../../../model/values.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule } from '../rule.ts';
import { hardCodedCredential } from './hard-coded-credential.ts';

const LIKE_A_SECRET = 'text that looks like a key or password';
/** Constants and settings have rules of their own. */
const OTHER_KINDS = [
  'entity',
  'enumeration',
  'navigation',
  'menu',
  'workflow',
  'scheduled event',
  'java action',
  'javascript action',
  'consumed rest service',
  'consumed odata service',
  'consumed web service',
  'business event service',
  'database connection',
  'import mapping',
  'export mapping',
  'data set',
  'data transformer',
  'view source',
  'custom document',
];

export const hardCodedSecret: ReviewRule = {
  id: 'hard-coded-secret',
  category: 'security',
  severity: 'warning',
  title: 'A password, key or token is written into the model',
  why: 'It is stored as plain text, so it is in version control and in every copy of the app. One in a page or nanoflow is sent to the client too.',
  fix: 'Read it from a constant without a default value, and replace the one that was committed.',
  practice: 'keep-secrets-out-of-constants',
  page: 'howto/security/best-practices-security',
  kinds: [...FLOW_KINDS, ...PAGE_KINDS, ...SERVICE_KINDS, ...OTHER_KINDS],

  check(element: Element, inspection: Inspection): Problem[] {
    const masked = isKind(element, 'entity') ? element.masked : inspection.app.maskedIn(element);
    const documented = [element, ...inspection.app.partsOf(element)];
    const inNotes: Problem[] = documented.some(({ documentationMasked }) => documentationMasked)
      ? [{ location: 'documentation', severity: 'info', message: `Its documentation holds ${LIKE_A_SECRET}.` }]
      : [];
    if (masked.length === 0) return inNotes;
    if (!isFlow(element.kind)) return [...inNotes, graded(masked, (says) => ({ message: `It ${says}` }))];
    const flow = inspection.flow(element);
    const inCalls = element.kind === 'microflow' ? hardCodedCredential.check(element, inspection, {}) : [];
    // Annotations and parameters are no steps, and count as one place.
    const inSteps = [...groupBy(masked, ({ partId }) => (flow.vertexOf({ id: partId }) ? partId : ''))]
      .map(([id, values]) => graded(values, (says) => flow.problem({ id }, says)))
      .filter(({ location }) => !inCalls.some((reported) => reported.location === location));
    return [...inNotes, ...inSteps];
  },
};

/** A value that only its form gives away may be a hash or a sample, so it is a lesser finding. */
function graded(masked: readonly MaskedValue[], problem: (says: string) => Problem): Problem {
  const names = listOf(masked.map(({ name }) => name).filter((name) => name && namesSecret(name)));
  return names ? problem(`has ${names} as literal text.`) : { ...problem(`holds ${LIKE_A_SECRET}.`), severity: 'info' };
}
