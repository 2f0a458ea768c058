import type { Element } from '../../model/elements.ts';
import type { Purpose, Site } from '../../model/mentions.ts';

/** A use of an element by another. */
export interface Reference extends Site {
  from: Element;
  to: Element;
  /** A verb: `calls`, `shows`, `creates`, `changes`, `retrieves`, `deletes`, `reads` and a few more. */
  how: string;
  /** The constraint that holds the name, if that of a retrieve or a data source does. Masked. */
  xpath?: string;
}

/** A qualified name that stands for no element. */
export interface LooseName extends Site {
  name: string;
}

export const UNCERTAIN = 'may read';

/** How an element is used by an object that names it outright. */
export function verbFor(purpose: Purpose, { kind }: Element): string {
  if (kind.startsWith('consumed') && purpose === 'supplies') return 'uses';
  if (/flow$|^rule$|action$|^consumed|^database connection$/.test(kind)) return 'calls';
  if (/^(page|snippet|menu)$|collection$/.test(kind)) return 'shows';
  if (kind.endsWith('role')) return 'allows';
  if (kind === 'constant' || kind === 'enumeration value') return purpose === 'overrides' ? purpose : 'reads';
  const isEntity = kind === 'entity';
  const isMember = kind === 'attribute' || kind === 'association';
  const usual = isMember ? 'reads' : 'uses';
  switch (purpose) {
    case 'imports':
    case 'imports new':
      if (isEntity && purpose === 'imports new') return 'creates';
      return isEntity || isMember ? 'changes' : usual;
    case 'edits':
      return kind === 'attribute' ? 'changes' : usual;
    case 'supplies':
      return isEntity ? 'shows' : usual;
    case 'sorts by':
      return isEntity ? usual : purpose;
    default:
      return purpose || usual;
  }
}

/** A use of an element whose qualified name is not stored at that place. The element may not exist. */
export interface ImpliedReference {
  /** The id of the activity, the widget, or the edge that has the case. */
  partId: string;
  name: string;
  kind: 'entity' | 'enumeration value';
  how: string;
}
