import type { ComponentChildren, VNode } from 'preact';
import type { Block, Inline } from '../../../../app/handbook/content.ts';
import { Table } from '../ui/table.tsx';
import { Link, Text } from './names.tsx';

const FIRST_ROWS = 12;

function inline(part: Inline): VNode {
  if (typeof part === 'string') return <Text text={part} />;
  if ('code' in part)
    return (
      <code>
        <Text text={part.code} />
      </code>
    );
  return (
    <Link kind={part.kind} name={part.name}>
      {part.text}
    </Link>
  );
}

export function Blocks({ blocks, label }: { blocks: Block[]; label: string }): ComponentChildren {
  return (
    <div class="blocks">
      {blocks.map((block) =>
        block.kind === 'paragraph' ? (
          <p class="verbatim">{block.text.map(inline)}</p>
        ) : (
          <div>
            {block.title && <h3>{block.title}</h3>}
            <Table
              label={block.title ?? label}
              columns={block.columns}
              rows={block.rows.map((row) => row.map((cell) => cell.map(inline)))}
              first={FIRST_ROWS}
            />
          </div>
        ),
      )}
    </div>
  );
}
