import type { Element } from '../../../model/elements.ts';
import type { PageContents, PageKind } from '../../../model/pages/contents.ts';
import { after, bracketed, commas, indent, present, section, type Wording, words } from '../phrases.ts';
import { type ElementTexts, headed } from '../texts.ts';
import { unknownText } from '../unknown.ts';
import { captionText, optionsText, parameterText, rolesText } from '../values.ts';
import { appearanceText } from './appearance.ts';
import { menuLines, profileLines } from './navigation.ts';
import { slotLines, widgetLines } from './widgets.ts';

export const PAGE_TEXTS: ElementTexts<keyof PageContents> = {
  page: pageLines,
  snippet: pageLines,
  layout: pageLines,
  'page template': pageLines,
  'building block': pageLines,
  'document template': pageLines,
  menu: headed(({ items }, wording) => menuLines(items, wording)),
  navigation: headed(({ profiles }, wording) => profiles.flatMap((profile) => profileLines(profile, wording))),
  'image collection': headed(({ images }) => present([images.join(', ')])),
  'icon collection': headed(({ icons, className, prefix }, { styling }) =>
    present([styling && `classes: ${className} and ${prefix}-NAME`, icons.join(', ')]),
  ),
  'system texts': headed(({ texts, widgetTexts }, wording) => [
    ...texts.map(({ key, text }) => words(key, captionText(text, wording))),
    ...widgetTexts.map((each) => unknownText(each, wording)),
  ]),
};

function pageLines(document: Element<PageKind>, wording: Wording): string[] {
  const { kind, qualifiedName } = document;
  const page = wording.app.contentOf(document);
  const parameters = bracketed(commas(...page.parameters.map((parameter) => parameterText(parameter))));
  const roles = kind === 'page' && (rolesText(page.roles) || 'roles: none');
  return [
    present([`${kind} ${qualifiedName}${parameters}`, roles]).join('   '),
    ...indent([
      ...present([
        after('title:', captionText(page.title, wording)),
        after('layout:', page.layout),
        after('type:', words(page.native && 'native', page.layoutType)),
        after('url:', page.url),
        after('close button:', page.closeButton),
        optionsText(page.options),
        appearanceText(page.appearance, wording),
      ]),
      ...page.variables.map((variable) => `variable ${parameterText(variable)}`),
      ...page.placements.flatMap(({ placeholder, widgets }) =>
        section(`in ${placeholder}:`, widgetLines(widgets, wording)),
      ),
      ...slotLines(page.slots, wording),
    ]),
  ];
}
