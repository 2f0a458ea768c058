import type { Element } from '../../model/elements.ts';
import { layoutCallOf, pageParametersOf } from '../../model/versions.ts';
import {
  after,
  bracketed,
  declaration,
  indent,
  lastPart,
  present,
  rolesOf,
  section,
  template,
  typeName,
  type Wording,
} from './phrases.ts';
import { wordContents } from './widgets.ts';

/** A page, snippet, layout, building block, page template or document template. */
export function wordPage({ kind, qualifiedName, node }: Element, wording: Wording): string[] {
  const parameters = pageParametersOf(node).map(({ name, type }) => `$${name}: ${typeName(type)}`);
  const layout = layoutCallOf(node);
  const content = node.child('Content') ?? node;
  const placed = (layout?.children('Arguments') ?? []).flatMap((argument) =>
    section(`in ${lastPart(argument.string('Parameter'))}:`, wordContents(argument, wording)),
  );
  return [
    present([`${kind} ${qualifiedName}${bracketed(parameters.join(', '))}`, rolesOf(node)]).join('   '),
    ...indent([
      ...present([
        after('title:', template(node.child('Title'), wording)),
        after('layout:', layout?.string('Form')),
        after('type:', content.string('LayoutType')),
        after('url:', node.string('Url')),
      ]),
      ...node.children('Variables').map((each) => `variable ${declaration(each)}`),
      ...placed,
      ...wordContents(content, wording),
    ]),
  ];
}
