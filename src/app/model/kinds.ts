import type { Element } from './elements.ts';
import { FLOW_KINDS } from './flows/contents.ts';

export const isFlow = (kind: string): boolean => FLOW_KINDS.some((each) => each === kind);

/** The runtime or the outside world starts these, with no caller in the model. */
function isEntryKind(kind: string): boolean {
  return (
    kind.startsWith('published ') ||
    /^(navigation|settings|security|scheduled event|business event service)$/.test(kind)
  );
}

export function isEntryPoint({ kind, excluded, hasUrl }: Element): boolean {
  return !excluded && (hasUrl || isEntryKind(kind));
}

/** The Unit Testing module finds and runs these by their names. */
export function isUnitTest({ kind, name }: { kind: string; name: string }): boolean {
  return kind === 'microflow' && /^(Test_|UT_|(Setup|TearDown)$)/i.test(name);
}

const NO_DOCUMENT = /^(module|entity|attribute|association|enumeration value|module role|user role)$/;

export const isDocument = ({ kind }: { kind: string }): boolean => !NO_DOCUMENT.test(kind);

/** Documents, entities and associations hold all references and texts between them, each once. */
export function isHolder(element: { kind: string }): boolean {
  return isDocument(element) || element.kind === 'entity' || element.kind === 'association';
}

/** Page templates and building blocks are samples: nothing runs them, and Studio Pro does not check them. */
export const isSample = ({ kind }: { kind: string }): boolean => kind === 'page template' || kind === 'building block';
