import type { App } from '../../model/app.ts';
import type { Element, Gap } from '../../model/elements.ts';
import { layoutCallOf } from '../../model/versions.ts';
import type { ModelNode } from '../../mpr/node.ts';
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
  /** The plain properties of pluggable widgets, which can pick an element by its class. */
  selectors: string[];
  gaps: Gap[];
}

const HAS_CLASSES = /^(page|snippet|layout|page template|building block|icon collection)$/;

export function stylingOf(app: App): PageStyling {
  const styling: PageStyling = {
    classes: [],
    designProperties: [],
    suppliedClasses: new Set(),
    selectors: [],
    gaps: [...app.gaps],
  };
  for (const document of app.elements.filter(({ kind, excluded }) => HAS_CLASSES.test(kind) && !excluded)) {
    try {
      const isSupplied =
        document.module?.fromMarketplace || /^Atlas_(Core|Web_Content|UI_Resources)$/.test(document.module?.name ?? '');
      if (document.kind === 'icon collection') {
        for (const name of iconClassesOf(document.node)) styling.suppliedClasses.add(name);
      } else if (isSupplied) {
        for (const node of styledIn(document.node))
          for (const name of classesOf(node)) styling.suppliedClasses.add(name);
      } else if (!isNative(document, app)) addUses(document, styling);
    } catch (error) {
      styling.gaps.push({ what: `${document.kind} ${document.qualifiedName}`, why: faultOf(error) });
    }
  }
  return styling;
}

/** Studio Pro writes these into the style sheet itself. */
function iconClassesOf(collection: ModelNode): string[] {
  const icons = collection.children('Icons').map(({ name }) => `${collection.string('Prefix')}-${name}`);
  return [collection.string('CollectionClass'), ...icons];
}

function addUses(document: Element, { classes, designProperties, selectors }: PageStyling): void {
  for (const node of styledIn(document.node)) {
    if (node.shortType === 'WidgetValue') selectors.push(node.string('PrimitiveValue'));
    const widget = node.closest((outer) => outer.name !== '' && outer.parent !== undefined)?.name ?? '';
    for (const name of classesOf(node)) classes.push({ name, document, widget });
    for (const property of node.children('DesignProperties')) {
      const option = property.child('Value')?.string('Option') ?? property.string('StringValue');
      designProperties.push({ name: property.string('Key'), option, document, widget });
    }
  }
}

/** Mendix 7 keeps the class on the widget itself. A pluggable widget's schema has none, and is most of a page. */
function styledIn(node: ModelNode, found: ModelNode[] = []): ModelNode[] {
  if (node.has('Class') || /^(Appearance|WidgetValue)$/.test(node.shortType)) found.push(node);
  for (const inner of node.contents()) if (inner.shortType !== 'CustomWidgetType') styledIn(inner, found);
  return found;
}

/** Of an expression, only a literal that is a whole result is sure to hold whole classes. */
const WHOLE_RESULT = /(?<=^\s*|\b(?:then|else)\s*)'([^']*)'(?=\s*(?:else\b|$))/g;

function classesOf(node: ModelNode): string[] {
  const dynamic = [...node.string('DynamicClasses').matchAll(WHOLE_RESULT)].map(([, literal]) => literal);
  return [node.string('Class'), ...dynamic].join(' ').match(/\S+/g) ?? [];
}

/** A native page is styled in JavaScript, not by the style sheets. */
function isNative({ node }: Element, app: App): boolean {
  const layout = app.find(layoutCallOf(node)?.string('Form') ?? '', 'layout')?.node ?? node;
  const marks = [layout.child('Content')?.shortType, node.string('Type'), node.string('Platform')];
  return marks.some((mark) => mark?.startsWith('Native'));
}
