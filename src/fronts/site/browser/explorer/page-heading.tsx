import type { ComponentChildren, VNode } from 'preact';
import type { Parent } from '../ui/basics.tsx';

interface PageHeadingProps extends Parent {
  title: ComponentChildren;
  above?: ComponentChildren;
  aside?: ComponentChildren;
}

export function PageHeading({ title, above, aside, children }: PageHeadingProps): VNode {
  return (
    <div class="page-heading">
      {above}
      <div class="row">
        <h1>{title}</h1>
        {aside}
      </div>
      {children && <p class="muted lead">{children}</p>}
    </div>
  );
}
