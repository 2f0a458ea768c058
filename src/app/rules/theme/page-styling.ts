import type { App } from '../../model/app.ts';
import type { Element, UnreadPart } from '../../model/elements.ts';
import type { IconCollection, Page } from '../../model/pages/contents.ts';
import { appearancesIn, propertiesOf, widgetsOf } from '../../model/pages/walk.ts';
import type { Appearance } from '../../model/pages/widgets.ts';
import { faultOf } from '../../mpr/unit.ts';

interface Use {
  name: string;
  document: Element;
  widget: string;
}

/** The classes and design properties that an app's widgets have. */
export interface PageStyling {
  /** On the web pages, snippets and layouts that the team made. */
  classes: Use[];
  designProperties: (Use & { option: string })[];
  /** The classes of icons, and those that come with Marketplace modules and so with each page made from their templates. */
  suppliedClasses: Set<string>;
  /** The text properties of custom widgets, which can pick an element by its class. */
  selectors: string[];
  gaps: UnreadPart[];
}

export function stylingOf(app: App): PageStyling {
  const styling: PageStyling = {
    classes: [],
    designProperties: [],
    suppliedClasses: new Set(),
    selectors: [],
    gaps: [...app.gaps],
  };
  const documents = app.ofKind('page', 'snippet', 'layout', 'page template', 'building block', 'icon collection');
  for (const document of documents.filter(({ excluded }) => !excluded)) {
    try {
      const content = app.contentOf(document);
      if ('icons' in content) addSupplied(iconClassesOf(content), styling);
      else if (isSupplied(document))
        addSupplied(
          appearancesIn(content).flatMap(({ appearance }) => classesOf(appearance)),
          styling,
        );
      else if (!isNative(content, app)) addUses(document, content, styling);
    } catch (error) {
      styling.gaps.push({ what: `${document.kind} ${document.qualifiedName}`, why: faultOf(error) });
    }
  }
  return styling;
}

function isSupplied({ module }: Element): boolean {
  return (
    module !== undefined && (module.fromMarketplace || /^Atlas_(Core|Web_Content|UI_Resources)$/.test(module.name))
  );
}

function addSupplied(classes: string[], { suppliedClasses }: PageStyling): void {
  for (const name of classes) suppliedClasses.add(name);
}

/** Studio Pro writes these into the style sheet itself. */
function iconClassesOf({ className, prefix, icons }: IconCollection): string[] {
  return [className, ...icons.map((name) => `${prefix}-${name}`)];
}

function addUses(document: Element, page: Page, { classes, designProperties, selectors }: PageStyling): void {
  for (const { appearance, widget } of appearancesIn(page)) {
    for (const name of classesOf(appearance)) classes.push({ name, document, widget });
    for (const { name, option } of appearance.designProperties)
      designProperties.push({ name, option, document, widget });
  }
  for (const { property } of widgetsOf(page).flatMap(({ widget }) => propertiesOf(widget))) {
    if (property.text) selectors.push(property.text);
  }
}

/** Of an expression, only a literal that is a whole result is sure to hold whole classes. */
const WHOLE_RESULT = /(?:^|\b(?:then|else))\s*'([^']*)'(?=\s*(?:else\b|$))/g;

function classesOf({ classes, dynamicClasses }: Appearance): string[] {
  const literals = [...dynamicClasses.matchAll(WHOLE_RESULT)].map(([, literal]) => literal);
  return [...classes, ...(literals.join(' ').match(/\S+/g) ?? [])];
}

/** A native page is styled in JavaScript, not by the style sheets. */
function isNative(page: Page, app: App): boolean {
  return page.native || app.contentNamed(page.layout, 'layout')?.native === true;
}
