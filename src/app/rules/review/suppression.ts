import type { Element } from '../../model/elements.ts';
import type { Problem } from '../rule.ts';

/** Every rule's name has a hyphen, which tells the names from a reason that follows them. */
const MARK = /\bmxpert-ignore\b[: \t]*((?:[a-z][a-z\d]*(?:-[a-z\d]+)+[, \t]*)*)/gi;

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

/** Looks in the documentation of the part at fault and of all around it, up to the document or domain model. */
export function isSuppressed(rule: string, element: Element, { documentation = '' }: Partial<Problem>): boolean {
  // A module has no documentation, so that of its domain model stands in.
  const domainModel = /^(module|entity|association)$/.test(element.kind) ? element.module?.documentation : '';
  return [documentation, element.documentation, domainModel ?? ''].some((text) => suppresses(text, rule));
}
