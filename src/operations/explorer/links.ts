import type { App } from '../../app/model/app.ts';
import type { Element } from '../../app/model/elements.ts';
import type { Reply } from './views.ts';

const WORDS_AND_DOTS = /[\w.]+/g;

/** A view's data with the kind of each element that it names. Of several that share a name, one in `preferred` wins. */
export function withLinks<Data>(data: Data, app: App, preferred: ReadonlySet<Element> = new Set()): Reply<Data> {
  const links = new Map<string, string>();
  const note = (name: string): void => {
    const namesakes = app.named(name);
    const element =
      namesakes.find((each) => preferred.has(each)) ?? namesakes.find(({ kind }) => kind === 'entity') ?? namesakes[0];
    if (element) links.set(name, element.kind);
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
