// Whatever is stored in one way by older versions of Mendix and in another by newer ones is read here.

import { attributePathOf, dataTypeOf, entityPathOf } from '../decode/values.ts';
import type { ModelNode } from '../mpr/node.ts';
import type { DataType } from './values.ts';

export { attributePathOf, type DataType, dataTypeOf, entityPathOf };

/** The values for which a sequence flow is taken; none if it is always taken. */
export function casesOf(flow: ModelNode): string[] {
  const older = flow.child('NewCaseValue');
  const cases = older ? [older] : flow.children('CaseValues');
  return cases.filter(({ shortType }) => shortType !== 'NoCase').map((each) => each.string('Value') || '(empty)');
}

export function loopSourceOf(loop: ModelNode): { list: string; iterator: string; condition: string } {
  const source = loop.child('LoopSource') ?? loop;
  return {
    list: source.string('ListVariableName'),
    iterator: source.string('VariableName') || source.string('IteratorVariableName'),
    condition: source.string('WhileExpression'),
  };
}

export function profilesOf(navigation: ModelNode): { name: string; node: ModelNode }[] {
  if (navigation.has('Profiles')) return navigation.children('Profiles').map((node) => ({ name: node.name, node }));
  return navigation.fields().flatMap(([field]) => {
    const node = field.endsWith('Profile') ? navigation.child(field) : undefined;
    return node?.flag('Enabled', true) ? [{ name: field.replace('Profile', ''), node }] : [];
  });
}

/** The page, microflow or nanoflow that a web or native profile opens: by default first, then for single roles. */
export function homePagesOf(profile: ModelNode): { role: string; target: string }[] {
  const homes = [
    profile.child('HomePage') ?? profile.child('NativeHomePage'),
    ...profile.children('HomeItems'),
    ...profile.children('RoleBasedNativeHomePages'),
  ];
  return homes.flatMap((home) => {
    const target = ['Page', 'Microflow', 'HomePagePage', 'HomePageNanoflow']
      .map((field) => home?.string(field))
      .find(Boolean);
    return home && target ? [{ role: home.string('UserRole'), target }] : [];
  });
}

/** The parameters of a page or snippet. An older snippet has an entity in their place. */
export function pageParametersOf(page: ModelNode): { name: string; type: DataType | undefined }[] {
  const entity = page.string('Entity');
  if (entity) return [{ name: 'currentObject', type: { name: entity, isList: false } }];
  return page.children('Parameters').map((parameter) => ({ name: parameter.name, type: dataTypeOf(parameter) }));
}

/** The call of the layout that a page, a page template or another layout is placed in. */
export function layoutCallOf(page: ModelNode): ModelNode | undefined {
  return page.child('FormCall') ?? (page.child('Content') ?? page).child('LayoutCall');
}

/** How the rows of a query on another database become objects. */
export function tableMappingsOf(query: ModelNode): ModelNode[] {
  const older = query.child('TableMapping');
  return older ? [older] : query.children('TableMappings');
}

/** A text in the given language, else in any language that has it. */
export function translationOf(text: ModelNode | undefined, language: string): string {
  const filled = text?.children('Items').filter((item) => item.string('Text')) ?? [];
  return (filled.find((item) => item.string('LanguageCode') === language) ?? filled[0])?.string('Text') ?? '';
}
