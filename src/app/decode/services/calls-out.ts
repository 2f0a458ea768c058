import type { Element } from '../../model/elements.ts';
import { originOf } from '../elements.ts';

/** Parts of the stored type names of the activities that reach another system. */
const CALLING_TYPES = [
  '$RestCallAction',
  '$RestOperationCallAction',
  '$CallWebServiceAction',
  '$AppServiceCallAction',
  '$CallExternalAction',
  'ExternalObject',
  '$ExecuteDatabaseQueryAction',
  '$SendEmailAction',
];

/** False if a flow surely has no such activity. A search of its bytes costs far less than decoding it. */
export function mayCallOut(flow: Element): boolean {
  const { bytes } = originOf(flow).node;
  return CALLING_TYPES.some((type) => bytes.includes(type));
}
