import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { WidgetNode } from '../../../../operations/explorer/views.ts';
import { IconButton } from '../ui/basics.tsx';
import { Snippet } from './code.tsx';

export function WidgetTree({ nodes }: { nodes: WidgetNode[] }): VNode {
  return (
    <ul class="widgets">
      {nodes.map((node) => (
        <Widget key={node.id} node={node} />
      ))}
    </ul>
  );
}

/** Containers that only hold each other share a line, so that a deep page stays narrow. */
function chainOf(node: WidgetNode): WidgetNode[] {
  const [only, second] = node.children;
  const isPlain = (each: WidgetNode): boolean => !each.caption && !each.details && each.children.length > 0;
  return only && !second && isPlain(node) && isPlain(only) ? [node, ...chainOf(only)] : [node];
}

function Widget({ node }: { node: WidgetNode }): VNode {
  const [isOpen, setOpen] = useState(true);
  const chain = chainOf(node);
  const { name, caption, details, children } = chain.at(-1) ?? node;
  const title = chain.map((each) => each.title).join(' › ');
  return (
    <li>
      <div class="widget">
        {children.length > 0 && (
          <IconButton
            icon="chevron"
            label={`Inside ${title}`}
            aria-expanded={isOpen}
            onClick={(): void => setOpen(!isOpen)}
          />
        )}
        <p>
          <span class={caption || details || children.length === 0 ? 'kind' : 'kind plain'}>{title}</span>{' '}
          {name && <span class="muted">{name} </span>}
          {caption && <bdi class="caption">{caption} </bdi>}
          {details && (
            <code>
              <Snippet text={details} />
            </code>
          )}
        </p>
      </div>
      {isOpen && children.length > 0 && <WidgetTree nodes={children} />}
    </li>
  );
}
