import { brief, countOf } from '../../../platform/text.ts';
import type { App } from '../../model/app.ts';
import { isFlow } from '../../model/kinds.ts';
import type { Module } from '../../model/module.ts';
import { translate } from '../../model/values.ts';
import { linkTo, listed, type Phrase, paragraph, table } from '../blocks.ts';
import type { Block } from '../content.ts';

/** What a new app is called until someone names it. */
const DEFAULT_TITLE = 'Mendix';

export function purpose(app: App): Block[] {
  const { name, mendixVersion } = app.stored;
  const stored = app.modules.filter(({ builtIn }) => !builtIn);
  const own = stored.filter(({ fromMarketplace }) => !fromMarketplace);
  const profiles = app.contentNamed('Navigation', 'navigation')?.profiles ?? [];
  const title = profiles
    .map((each) => translate(each.title, app.language))
    .find((each) => each && each !== DEFAULT_TITLE);
  const languages = app.settings?.languages ?? [];
  return [
    ...paragraph(
      `${name} is built with Mendix ${mendixVersion}. `,
      title && `Its users know it as "${title}". `,
      `It has ${countOf(own.length, 'module')} of its own and ${stored.length - own.length} from the Marketplace.`,
      languages.length > 1 && [' Its languages are ', listed(languages), '.'],
      own.length > 0 && !own.some(descriptionOf) && ' None of its own modules says what it is for.',
    ),
    ...table(
      '',
      ['Module', 'Entities', 'Pages', 'Flows', 'What its developers wrote'],
      own.toSorted((a, b) => b.documents.length - a.documents.length).map((module) => moduleRow(app, module)),
    ),
  ];
}

function moduleRow(app: App, module: Module): Phrase[] {
  const documents = module.documents.filter(({ excluded }) => !excluded);
  const counts = [
    module.entities,
    documents.filter(({ kind }) => kind === 'page'),
    documents.filter(({ kind }) => isFlow(kind)),
  ];
  return [linkTo(app, module.name, 'module'), ...counts.map(({ length }) => String(length)), descriptionOf(module)];
}

/** A module has no description, so developers use the documentation of its domain model, or the notes on it. */
function descriptionOf({ documentation, annotations }: Module): string {
  const notes = annotations.map(({ caption }) => caption.trim()).filter(Boolean);
  return brief(
    documentation.trim() || (notes.length > 0 ? `Notes on its domain model: ${notes.join(' · ')}` : ''),
    400,
  );
}
