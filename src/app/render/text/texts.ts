import type { ContentOf } from '../../model/contents.ts';
import type { Element, ElementOf } from '../../model/elements.ts';
import { indent, type Wording } from './phrases.ts';

/** The lines of an element's text: its heading, then the rest, indented. */
export type ElementText<Kind extends string = string> = (element: ElementOf<Kind>, wording: Wording) => string[];

export type ElementTexts<Kinds extends string> = { [Kind in Kinds]: ElementText<Kind> };

/** For a document whose heading is only its kind and name. */
export function headed<Kind extends string>(
  body: (content: ContentOf<Kind>, wording: Wording) => string[],
): ElementText<Kind> {
  return (document: Element<Kind>, wording: Wording): string[] => {
    const { kind, qualifiedName } = document;
    const isNamedAfterKind = qualifiedName.toLowerCase() === kind.replaceAll(' ', '');
    return [
      isNamedAfterKind ? kind : `${kind} ${qualifiedName}`,
      ...indent(body(wording.app.contentOf(document), wording)),
    ];
  };
}
