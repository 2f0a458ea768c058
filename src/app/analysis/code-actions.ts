import { sourcePathOf } from '../model/elements.ts';
import { isUnitTest } from '../model/kinds.ts';
import { isOffered, Reachability } from './reachability.ts';
import type { Links } from './references/usages.ts';

export interface ActionUse {
  /** The action's source file, from the app's folder. */
  path: string;
  element: string;
  isUsed: boolean;
  isTested: boolean;
  /** Its module is developed here for other apps, which may call any of its actions. */
  isInLibrary: boolean;
}

/** Each Java and JavaScript action, with whether an entry point and whether a unit test leads to it. */
export function codeActionsOf(links: Links): ActionUse[] {
  const { app } = links;
  const reachability = new Reachability(links);
  const tested = new Set(app.elements.filter((element) => isUnitTest(element) && !element.excluded));
  for (const element of tested) for (const used of reachability.usedBy(element)) tested.add(used);
  const libraries = new Set(
    app.modules.filter((module) => !module.fromMarketplace && module.documents.some(isOffered)),
  );
  return app.elements.flatMap((action) => {
    const path = sourcePathOf(action);
    if (!path || action.module?.builtIn || app.isShadowed(action)) return [];
    const isInLibrary = action.module !== undefined && libraries.has(action.module) && !action.excluded;
    return {
      path,
      element: action.qualifiedName,
      isUsed: reachability.reaches(action),
      isTested: tested.has(action),
      isInLibrary,
    };
  });
}
