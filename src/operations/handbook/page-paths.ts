import { fileNameOf, isPlainFileName } from '../../app/handbook/file-names.ts';
import type { App } from '../../app/model/app.ts';
import type { Element } from '../../app/model/elements.ts';
import { isDocument } from '../../app/model/kinds.ts';
import { groupBy } from '../../platform/groups.ts';

/** The page of a folder, under the name that repositories and wikis open first. */
export const INDEX = 'README.md';

/** The path of each element that has a Markdown page. A file bears its element's name wherever all disks allow that. */
export function pagePaths(app: App): Map<Element, string> {
  const paged = app.elements.filter(
    (element) =>
      !element.module?.builtIn &&
      !app.isShadowed(element) &&
      (isDocument(element) || /^(entity|user role)$/.test(element.kind)),
  );
  const byModule = groupBy(paged, ({ module }) => module);
  const paths = new Map<Element, string>();
  const addFolder = (folder: string, elements: Element[] = []): void => {
    for (const [element, name] of fileNames(elements)) paths.set(element, `${folder}/${name}.md`);
  };
  addFolder('app', byModule.get(undefined));
  for (const [module, name] of fileNames(app.ofKind('module').filter((each) => !each.module?.builtIn))) {
    paths.set(module, `modules/${name}/${INDEX}`);
    addFolder(`modules/${name}`, module.module && byModule.get(module.module));
  }
  return paths;
}

function fileNames(elements: Element[]): [Element, string][] {
  return [...groupBy(elements, ({ name }) => name.toLowerCase())].flatMap(([lower, namesakes]) =>
    namesakes.map((element, index): [Element, string] => {
      const { name, kind } = element;
      const isFree = namesakes.length === 1 && lower !== 'readme' && isPlainFileName(name);
      return [element, isFree ? name : fileNameOf(namesakes.length === 1 ? name : `${name} ${kind} ${index + 1}`)];
    }),
  );
}
