import { ReferenceFinder } from '../../app/analysis/references/graph.ts';
import type { App } from '../../app/model/app.ts';
import type { Element } from '../../app/model/elements.ts';
import { isHolder } from '../../app/model/kinds.ts';
import { translate } from '../../app/model/values.ts';
import { describe } from '../../app/render/text/describe.ts';
import type { ElementContent, ModelElement } from '../../code/sources/model-element.ts';

/** The text of their entity, enumeration, module or app has these already. */
const PART_OF_ANOTHER = /^(attribute|association|enumeration value|module role|user role|module)$/;

export function modelElements(app: App): ModelElement[] {
  let finder: ReferenceFinder | undefined;
  const usesOf = (element: Element): string[] => {
    finder ??= new ReferenceFinder(app);
    const references = isHolder(element) ? finder.outgoingOf(element).references : [];
    const used = references.map(({ to }) => to.owner ?? to).filter((other) => other !== element);
    return [...new Set(used.map(({ qualifiedName }) => qualifiedName))];
  };
  return app.elements
    .filter((element) => !element.module?.builtIn && !PART_OF_ANOTHER.test(element.kind) && !app.isShadowed(element))
    .map((element) => ({
      kind: element.kind,
      name: element.name,
      qualifiedName: element.qualifiedName,
      folders: element.module ? [element.module.name, ...element.folder] : [],
      fromMarketplace: element.module?.fromMarketplace ?? false,
      excluded: element.excluded,
      content: (): ElementContent => contentOf(app, element),
      uses: (): string[] => usesOf(element),
    }));
}

function contentOf(app: App, element: Element): ElementContent {
  const { text, fault } = describe(app, element);
  const texts = fault === undefined && isHolder(element) ? app.textsIn(element).map((placed) => placed.text) : [];
  const phrases = new Set([element.documentation, ...texts.map((each) => translate(each, app.language))]);
  const translations: ElementContent['translations'] = {};
  const seen = new Set(phrases);
  for (const [language, translation] of texts.flatMap((each) => Object.entries(each))) {
    if (seen.has(translation)) continue;
    seen.add(translation);
    translations[language] ??= [];
    translations[language].push(translation);
  }
  return { text, phrases: [...phrases].filter(Boolean), translations };
}
