import type { App } from '../../app/model/app.ts';
import { describe } from '../../app/render/text/describe.ts';
import type { ModelElement } from '../../code/sources/model-element.ts';

/** The text of their entity, enumeration, module or app has these already. */
const PART_OF_ANOTHER = /^(attribute|association|enumeration value|module role|user role|module)$/;

export function modelElements(app: App): ModelElement[] {
  return app.elements
    .filter((element) => !element.module?.builtIn && !PART_OF_ANOTHER.test(element.kind) && !app.isShadowed(element))
    .map((element) => ({
      kind: element.kind,
      name: element.name,
      qualifiedName: element.qualifiedName,
      folders: element.module ? [element.module.name, ...element.folder] : [],
      fromMarketplace: element.module?.fromMarketplace ?? false,
      excluded: element.excluded,
      text: (): string => describe(app, element).text,
    }));
}
