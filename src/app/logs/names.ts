// The elements and widgets that the messages of an error name.
import type { App } from '../model/app.ts';
import { type Element, type ElementOf, isKind } from '../model/elements.ts';
import { PAGE_KINDS, type PageKind } from '../model/pages/contents.ts';

export interface Named {
  elements: Element[];
  widgets: { page: ElementOf<PageKind>; name: string }[];
}

// Bounded: each repeat has a limit.
const DOTTED_NAME = /(?<![\w$])\w{1,200}(?:\.\w{1,200}){1,12}/g;
/** The client loads a page as `Shop/Order_Edit.page.xml`. */
// Bounded: each repeat has a limit.
const PAGE_FILE = /\b(\w{1,200})\/(\w{1,200})\.page\.xml/g;
// Bounded: each repeat has a limit.
const MEMBER = /\b(?:member|attribute|association) ['"]?([\w.]{1,200})/gi;
const BARE_ACTION = /\baction name '(\w{1,200})'/;

function dottedNamesIn(messages: string): string[][] {
  const written = messages.replace(PAGE_FILE, '$1.$2').match(DOTTED_NAME) ?? [];
  // The client puts `p.` or a number before a widget's path.
  const names = new Set(written.map((name) => name.replace(/^(\d+|[a-z])\./, '')));
  return [...names].map((name) => name.split('.'));
}

/** Without an app, a name is taken for an element's if it is spelled like one. */
export function namesAsLogged(messages: string): string[] {
  return dottedNamesIn(messages)
    .filter(([module = '', name = '']) => /^[A-Z]/.test(module) && /^[A-Z]/.test(name))
    .map((parts) => parts.slice(0, 2).join('.'));
}

export function namedIn(messages: string, app: App): Named {
  const elements: Element[] = [];
  const widgets: Named['widgets'] = [];
  for (const [module, name, part] of dottedNamesIn(messages)) {
    for (const element of app.named(`${module}.${name}`)) {
      elements.push(element);
      if (part === undefined) continue;
      if (isKind(element, ...PAGE_KINDS) && part !== 'js') widgets.push({ page: element, name: part });
      else elements.push(...partsNamed(element, part, app));
    }
  }
  const entities = [...new Set(elements)].filter((element) => isKind(element, 'entity'));
  for (const member of new Set([...messages.matchAll(MEMBER)].map(([, name = '']) => name)))
    elements.push(...entities.flatMap((entity) => partsNamed(entity, member, app)));
  const [, action] = messages.match(BARE_ACTION) ?? [];
  if (action) elements.push(...app.ofKind('microflow').filter(({ name, excluded }) => name === action && !excluded));
  return { elements: [...new Set(elements)], widgets };
}

function partsNamed(owner: Element, name: string, app: App): Element[] {
  const inherited = app.domain.attribute(owner.qualifiedName, name);
  return inherited ? [inherited] : app.partsOf(owner).filter((part) => part.name === name);
}
