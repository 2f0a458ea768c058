import type { Reference } from '../../app/analysis/references/reference.ts';
import type { App } from '../../app/model/app.ts';
import { type Element, isKind } from '../../app/model/elements.ts';
import { PAGE_KINDS } from '../../app/model/pages/contents.ts';
import type { SourceFile } from '../../app/mpr/app-files.ts';
import { pictureOf } from '../../app/render/pictures/index.ts';
import { describe } from '../../app/render/text/describe.ts';
import { present } from '../../app/render/text/phrases.ts';
import { userCodeLines } from '../../app/render/text/user-code.ts';
import { groupBy } from '../../platform/groups.ts';
import { withLinks } from './links.ts';
import { partsOf } from './parts.ts';
import type { ElementView, Reply } from './views.ts';
import { pageSettings, widgetTree } from './widget-tree.ts';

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
  const page = !fault && isKind(element, ...PAGE_KINDS) ? app.contentOf(element) : undefined;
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
    widgets: page && widgetTree(app, page),
    settings: page && pageSettings(app, page),
    namesakes: app.named(name).flatMap((other) => (other.kind === kind ? [] : other.kind)),
    incomplete: fault ? [{ what: `${kind} ${name}`, why: fault }] : [],
  };
  return withLinks(view, app, named);
}

/** What an element's text lists by bare name. */
function membersOf(app: App, element: Element): readonly Element[] {
  if (element.kind === 'module') return element.module?.roles ?? [];
  if (element.kind === 'security') return app.ofKind('user role');
  if (element.kind !== 'entity') return app.partsOf(element);
  return app.domain.lineage(element.qualifiedName).flatMap(({ attributes }) => attributes);
}

/** The kinds that a text names without their module. An earlier one wins a name that several have. */
const WRITTEN_BARE = ['attribute', 'association', 'enumeration value', 'user role', 'module role'];

/** A bare name that two elements of one kind share stays unlinked, since a wrong link is worse than none. */
function aliasesOf(elements: Element[]): Record<string, string> {
  const candidates = WRITTEN_BARE.flatMap((kind) => elements.filter((element) => element.kind === kind));
  return Object.fromEntries(
    [...groupBy(candidates, ({ name }) => name)].flatMap(([name, [first, second]]) =>
      first && first.kind !== second?.kind ? [[name, first.qualifiedName]] : [],
    ),
  );
}
