import type { Element } from '../../model/elements.ts';
import type { ModelNode } from '../../mpr/node.ts';

/** Every rule's name has a hyphen, which tells the names from a reason that follows them. */
const MARK = /\bmxpert-ignore\b[: \t]*((?:[a-z]+(?:-[a-z]+)+[, \t]*)*)/gi;

/** Whether a text holds `mxpert-ignore`, alone or before a list of rules that has this one. */
export function suppresses(documentation: string, rule: string): boolean {
  return [...documentation.matchAll(MARK)].some(
    ([, names = '']) =>
      names === '' ||
      names
        .toLowerCase()
        .split(/[,\s]+/)
        .includes(rule),
  );
}

/** Looks in the documentation of the object at fault and of all around it, up to the document or domain model. */
export function isSuppressed(rule: string, element: Element, at: ModelNode | undefined): boolean {
  const says = (node: ModelNode): boolean => suppresses(node.string('Documentation'), rule);
  // A module has no documentation, so that of its domain model stands in.
  const own = element.kind === 'module' ? element.module?.entities[0]?.node.parent : element.node;
  return [at, own].some((node) => node?.closest(says));
}
