import type { Environments } from '../../language/schema.ts';
import type { Language } from '../../language/syntax/tree.ts';
import type { App } from '../../model/app.ts';
import type { Parameter } from '../../model/values.ts';

/** An expression, XPath or OQL text of an app, with all that holds where it stands. */
export interface PlacedExpression {
  /** Masked. */
  text: string;
  language: Language;
  environments: Environments;
  /** The id of its step, widget, access rule or workflow activity; empty if it is the element's own. */
  partId: string;
  /** In words: `return value`, `visibility`, `argument Order of Shop.Pay`. */
  purpose: string;
}

const CALLABLE = ['microflow', 'nanoflow', 'rule', 'java action', 'javascript action', 'page', 'snippet'] as const;
export type CallableKind = (typeof CALLABLE)[number];

/** The parameters of what a call names. Without a kind, they are known only if one document has that name. */
export function parametersOf(app: App, target: string, kind?: CallableKind): Parameter[] | undefined {
  const [only, other] = kind ? [kind] : CALLABLE.filter((each) => app.find(target, each));
  return only && !other ? app.contentNamed(target, only)?.parameters : undefined;
}
