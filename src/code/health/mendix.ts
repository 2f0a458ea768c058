import { foldersAbove, inFolder } from '../sources/paths.ts';

/** What the model of one Mendix app says about the code beside it. */
export interface AppFacts {
  /** In lower case, as their folders are. */
  marketplaceModules: string[];
  actions: CodeAction[];
  /** Why the model cannot show that an action is unused, if it cannot. */
  whyUnknown?: string;
}

export interface CodeAction {
  /** Its source file, from the app's folder. */
  path: string;
  element: string;
  /** An entry point of the app leads to it. */
  isUsed: boolean;
  /** A unit test in the model leads to it. */
  isTested: boolean;
  /** Its module is developed here for other apps. */
  isInLibrary?: boolean;
}

/** Where a file lies in a Mendix app. */
export interface AppPlace {
  /** Such as `javasource/shop`, from the workspace's top. Absent for a file of the theme. */
  moduleFolder?: string;
  fromMarketplace: boolean;
  action?: CodeAction;
  whyUnknown?: string;
}

const APP_SOURCE = /^(?:(javasource|javascriptsource|themesource)\/([^/]+)|theme|widgets|userlib)\//;

/** The Mendix apps of a workspace. */
export class MendixApps {
  readonly #byFolder: ReadonlyMap<string, AppFacts>;
  /** By path in lower case: Windows keeps the case that a file had before its action was renamed. */
  readonly #actions = new Map<string, CodeAction>();

  constructor(byFolder: ReadonlyMap<string, AppFacts>) {
    this.#byFolder = byFolder;
    for (const [folder, { actions }] of byFolder)
      for (const action of actions) this.#actions.set(inFolder(folder, action.path).toLowerCase(), action);
  }

  placeOf(path: string): AppPlace | undefined {
    const folder = this.#byFolder.size > 0 ? foldersAbove(path).find((each) => this.#byFolder.has(each)) : undefined;
    if (folder === undefined) return undefined;
    const app = this.#byFolder.get(folder);
    const match = APP_SOURCE.exec(path.slice(inFolder(folder, '').length));
    if (!app || !match) return undefined;
    const [, kind = '', module = ''] = match;
    return {
      moduleFolder: kind.startsWith('java') ? inFolder(folder, `${kind}/${module}`) : undefined,
      fromMarketplace: app.marketplaceModules.includes(module.toLowerCase()),
      action: this.#actions.get(path.toLowerCase()),
      whyUnknown: app.whyUnknown,
    };
  }
}
