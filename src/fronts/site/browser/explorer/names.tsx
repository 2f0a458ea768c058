// Every name of an element in a text becomes a link.
import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { UnreadPart } from '../../../../app/model/elements.ts';
import type { Reply, Target } from '../../../../operations/explorer/views.ts';
import { Awaited, type Parent, withCode } from '../ui/basics.tsx';
import { countOf } from '../ui/format.ts';
import type { Loaded } from '../ui/hooks.ts';
import { KindIcon } from '../ui/icons.tsx';
import { hrefOf } from './route.ts';

type Links = Reply['links'];

export const LinksContext = createContext<Links>({});

/** An element may be called `constructor`. */
export const own = <Value,>(record: Record<string, Value>, key: string): Value | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

interface ViewProps<Data> {
  loaded: Loaded<Reply<Data>>;
  doing?: string;
  children(data: Data): ComponentChildren;
}

/** Shows a view once it is there, with its links. */
export function View<Data>({ loaded, doing, children }: ViewProps<Data>): VNode {
  return (
    <Awaited loaded={loaded} doing={doing}>
      {({ data, links }): VNode => <LinksContext.Provider value={links}>{children(data)}</LinksContext.Provider>}
    </Awaited>
  );
}

/** A long name breaks after a dot or an underscore sooner than in a word. */
export const breakable = (name: string): ComponentChildren[] =>
  name.split(/(?<=[._/])/).flatMap((piece, index) => (index > 0 ? [<wbr />, piece] : piece));

export function Link({ kind, name, at, children }: Parent & Target & { at?: string }): VNode {
  return (
    <a class="name" href={hrefOf({ kind, name }, at)} title={`${kind} ${name}`}>
      {children ?? breakable(name)}
    </a>
  );
}

export function IconLink(props: Target & { at?: string }): VNode {
  return (
    <span class="with-icon">
      <KindIcon kind={props.kind} />
      <Link {...props} />
    </span>
  );
}

const LOOK_BACK = 200;

/** An entity, a module role and a document may share a name. What stands before it tells which is meant. */
function kindMeant(kinds: string[], before: string, after: string): string | undefined {
  const words = before.slice(-LOOK_BACK).split(/[\s,]+/);
  // In a list, the word before its first name counts.
  const lead = words.findLast((word) => word !== '' && word !== 'or' && !word.includes('.'))?.replace(':', '');
  const isBareList = lead === undefined && before.startsWith(' ') && /^(,|$)/.test(after);
  if ((isBareList || /^(roles?|to)$/.test(lead ?? '')) && kinds.includes('module role')) return 'module role';
  const isMeant = (kind: string): boolean =>
    lead === 'call' ? /flow$|action$/.test(kind) : kind.split(' ').at(-1) === lead;
  return kinds.find(isMeant) ?? kinds[0];
}

export function linked(text: string, links: Links, aliases: Record<string, string> = {}): ComponentChildren[] {
  let end = 0;
  return text.split(/([\w.]+)/).flatMap((word, index) => {
    end += word.length;
    if (index % 2 === 0) return word;
    const parts = word.split('.');
    const qualified = [3, 2].map((count) => parts.slice(0, count).join('.')).filter((each) => each.includes('.'));
    const written = qualified.find((each) => own(links, each)) ?? word;
    const name = written.includes('.') ? written : (own(aliases, written) ?? '');
    const kinds = own(links, name);
    const kind =
      kinds &&
      kindMeant(written === name ? kinds : bareKinds(kinds), text.slice(0, end - word.length), text.slice(end));
    if (!kind) return word;
    return [
      <Link kind={kind} name={name}>
        {breakable(written)}
      </Link>,
      word.slice(written.length),
    ];
  });
}

/** Entities, documents and modules are never written by a bare name. */
const bareKinds = (kinds: string[]): string[] =>
  kinds.filter((kind) => /^(attribute|association)$|(role|value)$/.test(kind));

/** Anyone's words. */
export function Text({ text }: { text: string }): ComponentChildren {
  return linked(text, useContext(LinksContext));
}

/** One of mxpert's own messages, which have code between backticks. */
export function Message({ text }: { text: string }): ComponentChildren {
  const links = useContext(LinksContext);
  return withCode(text, (piece) => linked(piece, links));
}

export function Gaps({ gaps, lead = 'could not be read' }: { gaps: UnreadPart[]; lead?: string }): VNode | null {
  if (gaps.length === 0) return null;
  return (
    <details class="notice warning">
      <summary>
        This may be incomplete: {countOf(gaps.length, 'part')} {lead}.
      </summary>
      <ul>
        {gaps.map(({ what, why }) => (
          <li>
            {what}: {why}
          </li>
        ))}
      </ul>
    </details>
  );
}
