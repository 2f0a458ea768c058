import type { App } from '../../app/model/app.ts';
import type { Element } from '../../app/model/elements.ts';
import type { Reply } from './views.ts';

const WORDS_AND_DOTS = /[\w.]+/g;

/** A view's data with the elements that it names. Of several that share a name, those in `preferred` come first. */
export function withLinks<Data>(data: Data, app: App, preferred: ReadonlySet<Element> = new Set()): Reply<Data> {
  const links = new Map<string, string[]>();
  const rankOf = (element: Element): number =>
    (element.kind === 'module role' ? 4 : 0) + (preferred.has(element) ? 0 : 2) + (element.kind === 'entity' ? 0 : 1);
  const note = (name: string): void => {
    const namesakes = app.named(name);
    if (namesakes.length === 0 || links.has(name)) return;
    links.set(
      name,
      namesakes.toSorted((a, b) => rankOf(a) - rankOf(b)).map(({ kind }) => kind),
    );
  };
  const visit = (value: unknown): void => {
    if (typeof value === 'string') {
      note(value);
      for (const word of value.match(WORDS_AND_DOTS) ?? []) {
        const [module, document, member] = word.split('.');
        if (document) note(`${module}.${document}`);
        if (member) note(`${module}.${document}.${member}`);
      }
    } else if (typeof value === 'object' && value !== null) {
      for (const [key, inner] of Object.entries(value)) if (key !== 'svg') visit(inner);
    }
  };
  visit(data);
  return { data, links: Object.fromEntries(links) };
}
