import { type ComponentChildren, type HTMLAttributes, toChildArray, type VNode } from 'preact';
import { number } from './format.ts';
import { type Loaded, useSwitch } from './hooks.ts';
import { Icon, type IconName } from './icons.tsx';

export interface Parent {
  children?: ComponentChildren;
}

export function Badge({ tone = '', children }: Parent & { tone?: string }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

/** Short facts on one line, with a dot between them. */
export function Facts({ lead, children }: Parent & { lead?: VNode }): VNode {
  const items = toChildArray(children).filter((item) => item !== '');
  return (
    <span class="facts">
      {lead}
      {items.map((item) => (
        <span>{item}</span>
      ))}
    </span>
  );
}

export function Empty({ title, children }: Parent & { title: string }): VNode {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <span>{children}</span>}
    </div>
  );
}

type ButtonProps = Parent &
  Pick<
    HTMLAttributes<HTMLButtonElement>,
    'class' | 'id' | 'title' | 'dir' | 'autofocus' | `aria-${'label' | 'expanded'}`
  > & {
    onClick(): void;
    /** Unlike `disabled`, this lets a button keep the focus. */
    isUnavailable?: boolean;
  };

export function Button({ onClick, isUnavailable, ...attributes }: ButtonProps): VNode {
  return (
    <button type="button" aria-disabled={isUnavailable} onClick={isUnavailable ? undefined : onClick} {...attributes} />
  );
}

export function IconButton({ icon, label, ...rest }: ButtonProps & { icon: IconName; label: string }): VNode {
  return (
    <Button class="tool" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </Button>
  );
}

/** The address if it is http or https. */
export function webAddress(address: string, base?: string): URL | undefined {
  const url = URL.canParse(address, base) ? new URL(address, base) : undefined;
  return url?.protocol === 'http:' || url?.protocol === 'https:' ? url : undefined;
}

/** Only the label, unless the address is http or https. */
export function ExternalLink({ href, children }: Parent & { href: string }): VNode {
  const url = webAddress(href);
  const label = children ?? <bdi>{href}</bdi>;
  if (!url) return <span>{label}</span>;
  return (
    <a href={url.href} target="_blank" rel="noopener noreferrer">
      {label}
    </a>
  );
}

/** The server's messages put commands between backticks. */
export function withCode(
  message: string,
  show: (text: string) => ComponentChildren = (text: string): string => text,
): ComponentChildren[] {
  return message.split('`').map((piece, index) => (index % 2 === 1 ? <code>{show(piece)}</code> : show(piece)));
}

/** Always in the page, so that a screen reader tells when an error appears in it. */
export function Problem({ error, retry, id }: { error: unknown; retry?(): void; id?: string }): VNode {
  return (
    <div id={id} role="alert">
      {error !== undefined && (
        <p class="problem">
          <span>{withCode(error instanceof Error ? error.message : String(error))}</span>
          {retry && <Button onClick={retry}>Try again</Button>}
        </p>
      )}
    </div>
  );
}

interface AwaitedProps<Data> {
  loaded: Loaded<Data>;
  /** What is going on while there is no data yet. */
  doing?: string;
  children(data: Data): ComponentChildren;
}

export function Awaited<Data>({ loaded, doing = 'Loading…', children }: AwaitedProps<Data>): VNode {
  const { data, error, isBusy, reload } = loaded;
  return (
    <>
      <Problem error={error} retry={reload} />
      {data !== undefined && children(data)}
      {data === undefined && isBusy && (
        <p class="loading" role="status">
          {doing}
        </p>
      )}
    </>
  );
}

interface FirstProps<Item> {
  name?: string;
  items: Item[];
  count: number;
  children(shown: Item[]): ComponentChildren;
}

/** The start of a long list, with a button for the rest. */
export function First<Item>({ name, items, count, children }: FirstProps<Item>): VNode {
  const [isWhole, setWhole] = useSwitch(name && `all of ${name}`, false);
  const isLong = items.length > count * 1.25;
  return (
    <>
      {children(isWhole || !isLong ? items : items.slice(0, count))}
      {isLong && (
        <Button class="more" aria-expanded={isWhole} onClick={(): void => setWhole(!isWhole)}>
          {isWhole ? 'Show fewer' : `Show all ${number(items.length)}`}
        </Button>
      )}
    </>
  );
}

interface DisclosureProps extends Parent {
  name?: string;
  summary: VNode;
  startsOpen?: boolean;
}

/** Its children are made only while it is open, so what they load is loaded only then. */
export function Disclosure({ name, summary, startsOpen = false, children }: DisclosureProps): VNode {
  const [isOpen, setOpen] = useSwitch(name, startsOpen);
  return (
    <details open={isOpen} onToggle={(event): void => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {isOpen && <div class="body">{children}</div>}
    </details>
  );
}

export function Terms({ children }: Parent): VNode {
  return <dl class="terms">{children}</dl>;
}

export function Term({ name, children }: Parent & { name: string }): VNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </div>
  );
}

export function Card({
  title,
  aside,
  id,
  children,
}: Parent & { title: string; aside?: ComponentChildren; id?: string }): VNode {
  return (
    <section class="card" id={id}>
      <div class="heading">
        <h2 id={id && `${id}-heading`} tabIndex={-1}>
          {title}
        </h2>
        {aside}
      </div>
      {children}
    </section>
  );
}
