// The handbook as Markdown pages: the opening, one for each module, and one for each document, entity and user role.
import { posix } from 'node:path';
import { findUsages, findUses, type Links } from '../../app/analysis/references/usages.ts';
import { link, listed, type Phrase, paragraph, table, withCode } from '../../app/handbook/blocks.ts';
import type { Block, ElementLink, Section } from '../../app/handbook/content.ts';
import type { Element } from '../../app/model/elements.ts';
import type { Module } from '../../app/model/module.ts';
import { capitalized } from '../../app/render/pictures/flows/captions.ts';
import { describe } from '../../app/render/text/describe.ts';
import type { Review } from '../../app/rules/review/review.ts';
import type { ReviewFinding } from '../../app/rules/review/rule.ts';
import { groupBy } from '../../platform/groups.ts';
import { fence, paragraphs } from '../reply.ts';
import { diagramOf, domainDiagram, moduleDiagram } from './diagrams.ts';
import { type Addresses, blockText, escaped, openingText, sectionText } from './markdown.ts';
import { INDEX, pagePaths } from './page-paths.ts';
import type { OutputFile } from './writer.ts';

interface Handbook {
  links: Links;
  paths: Map<Element, string>;
  /** By the kind and name of their element. */
  findings: Map<string, ReviewFinding[]>;
}

/** Every page starts with the `notice`, since a reader may arrive at any. */
export function markdownFiles(links: Links, review: Review, opening: Section[], notice?: string): OutputFile[] {
  const { app } = links;
  const book: Handbook = {
    links,
    paths: pagePaths(app),
    findings: groupBy(review.findings, ({ kind, element }) => `${kind} ${element}`),
  };
  const addressOf = addressesFrom(INDEX, book);
  const pagesOf = (elements: Element[]): Phrase =>
    listed(elements.filter((each) => book.paths.has(each)).map((each) => link(each)));
  const front = paragraphs(
    openingText(app.stored.name, opening, addressOf),
    '## Modules',
    'An arrow points to the module that is used. Thick arrows are part of a cycle; round modules are from the Marketplace.',
    moduleDiagram(review.dependencies),
    ...table(
      '',
      ['Pages of', 'Elements'],
      [
        ['Modules', pagesOf(app.ofKind('module'))],
        ['The whole app', pagesOf([...app.projectDocuments, ...app.ofKind('user role')])],
      ],
    ).map((block) => blockText(block, addressOf)),
  );
  const pages = [...book.paths].map(([element, path]) => ({ path, text: pageOf(element, path, book) }));
  const lead = notice && `> **${escaped(notice)}**`;
  return [{ path: INDEX, text: front }, ...pages].map(({ path, text }) => ({
    path,
    text: `${paragraphs(lead, text)}\n`,
  }));
}

function addressesFrom(path: string, { links: { app }, paths }: Handbook): Addresses {
  return ({ name, kind }: ElementLink): string | undefined => {
    const element = app.find(name, kind);
    const target = element && paths.get(element.owner ?? element);
    return target && posix.relative(`/${posix.dirname(path)}`, `/${target}`);
  };
}

function pageOf(element: Element, path: string, book: Handbook): string {
  const { app } = book.links;
  const { kind, qualifiedName, module, folder } = element;
  const addressOf = addressesFrom(path, book);
  const written = (blocks: Block[]): string[] => blocks.map((block) => blockText(block, addressOf));
  const section = (title: string, blocks: Block[]): string =>
    blocks.length > 0 ? sectionText({ id: title, title, blocks }, addressOf) : '';
  const place: Phrase = module &&
    kind !== 'module' && [' in ', { name: module.name, kind: 'module' }, folder.map((name) => ` › ${name}`)];
  const home = `[Handbook](${posix.relative(`/${posix.dirname(path)}`, `/${INDEX}`)})`;
  const { text, fault } = describe(app, element);
  const isModule = kind === 'module' && module;
  return paragraphs(
    `# ${escaped(qualifiedName)}`,
    `${home} · ${written(paragraph(capitalized(kind), place))}`,
    ...(isModule
      ? [domainDiagram(module), section('Contents', contentsOf(module, book))]
      : [!fault && diagramOf(app, element)]),
    isModule && '## As text',
    fence(text, 'text'),
    section(
      'Findings',
      table(
        '',
        ['Severity', 'Finding', 'Fix'],
        (book.findings.get(`${kind} ${qualifiedName}`) ?? []).map(({ severity, message, fix }) => [
          severity,
          withCode(message),
          withCode(fix),
        ]),
      ),
    ),
    ...(isModule
      ? []
      : [
          section(
            'Used by',
            relations(findUsages(book.links, element, 1).map(({ from, kind, how }) => ({ name: from, kind, how }))),
          ),
          section('Uses', relations(findUses(book.links, element))),
        ]),
  );
}

function contentsOf({ entities, documents }: Module, { paths }: Handbook): Block[] {
  const byFolder = groupBy(
    [...entities, ...documents].filter((each) => paths.has(each)),
    ({ kind, folder }) => (kind === 'entity' ? 'Domain model' : folder.join(' › ')),
  );
  const rows = [...byFolder].flatMap(([folder, elements]) =>
    [...groupBy(elements, ({ kind }) => kind)].map(([kind, alike]): Phrase[] => [
      folder,
      kind,
      listed(alike.map((each) => link(each, each.name))),
    ]),
  );
  return table('', ['Folder', 'Kind', 'Elements'], rows);
}

function relations(all: { name: string; kind: string; how: string }[]): Block[] {
  const rows = [...groupBy(all, ({ how }) => how)].map(([how, alike]): Phrase[] => [
    how,
    listed(alike.map(({ name, kind }) => ({ name, kind }))),
  ]);
  return table('', ['How', 'Elements'], rows);
}
