import type { Reference } from '../../app/analysis/references/reference.ts';
import type { App } from '../../app/model/app.ts';
import { type Element, groupBy, isKind } from '../../app/model/elements.ts';
import { PAGE_KINDS } from '../../app/model/pages/contents.ts';
import type { SourceFile } from '../../app/mpr/app-files.ts';
import { pictureOf } from '../../app/render/pictures/index.ts';
import { describe } from '../../app/render/text/describe.ts';
import { present } from '../../app/render/text/phrases.ts';
import { userCodeLines } from '../../app/render/text/user-code.ts';
import { withLinks } from './links.ts';
import { partsOf } from './parts.ts';
import type { ElementView, Reply } from './views.ts';
import { widgetTree } from './widget-tree.ts';

export function elementReply(
  app: App,
  element: Element,
  references: readonly Reference[],
  sources: () => SourceFile[],
): Reply<ElementView> {
  const { kind, qualifiedName: name, module, owner, folder } = element;
  const { text, stepLines, fault } = describe(app, element);
  const picture = fault ? undefined : pictureOf(app, element);
  const named = new Set([...membersOf(app, element), ...references.map(({ to }) => to)]);
  const view: ElementView = {
    kind,
    name,
    module: module?.name,
    folder,
    owner: owner && { kind: owner.kind, name: owner.qualifiedName },
    marks: present([
      element.excluded && 'Excluded',
      module?.fromMarketplace && `Marketplace ${kind === 'module' ? module.version : ''}`.trim(),
      module?.builtIn && 'Built in',
    ]),
    documentation: element.documentation,
    text: [text, ...userCodeLines(element, sources)].join('\n'),
    aliases: aliasesOf([...named]),
    picture,
    parts: picture && partsOf(app, element, stepLines, references),
    widgets: !fault && isKind(element, ...PAGE_KINDS) ? widgetTree(app, app.contentOf(element)) : undefined,
    namesakes: app.named(name).flatMap((other) => (other.kind === kind ? [] : other.kind)),
    incomplete: fault ? [{ what: `${kind} ${name}`, why: fault }] : [],
  };
  return withLinks(view, app, named.size > 0 ? named : new Set([element]));
}

/** What an element's text lists by bare name. */
function membersOf(app: App, element: Element): readonly Element[] {
  if (element.kind === 'module') return element.module?.roles ?? [];
  if (element.kind === 'security') return app.ofKind('user role');
  if (element.kind !== 'entity') return app.partsOf(element);
  return app.domain.lineage(element.qualifiedName).flatMap(({ attributes }) => attributes);
}

const WRITTEN_BARE = /^(attribute|association|enumeration value|module role|user role)$/;

/** A bare name that two of the elements share stays unlinked, since a wrong link is worse than none. */
function aliasesOf(elements: Element[]): Record<string, string> {
  const byName = groupBy(
    elements.filter(({ kind }) => WRITTEN_BARE.test(kind)),
    ({ name }) => name,
  );
  return Object.fromEntries(
    [...byName].flatMap(([name, [first, second]]) => (first && !second ? [[name, first.qualifiedName]] : [])),
  );
}
