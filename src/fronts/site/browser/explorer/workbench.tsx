// A picture with its text and the details of what is selected in it.
import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Picture } from '../../../../app/render/pictures/picture.ts';
import type { ElementView, FindingGroup, Part, Target } from '../../../../operations/explorer/views.ts';
import { Badge, type Parent, Term, Terms } from '../ui/basics.tsx';
import { capitalized } from '../ui/format.ts';
import { Canvas, type Shape } from './canvas.tsx';
import { AliasesContext, Code, Snippet } from './code.tsx';
import { IconLink, Message, own, Text, View } from './names.tsx';
import { Uses } from './relations.tsx';
import { amend, hrefOf } from './route.ts';
import { useView } from './source.ts';

interface WorkbenchProps {
  view: ElementView;
  picture: Picture;
  /** The id of the selected shape. */
  at?: string;
  findings?: FindingGroup[];
}

export function Workbench({ view, picture, at, findings }: WorkbenchProps): VNode {
  const { kind, name, text, parts = {} } = view;
  const [shape, setShape] = useState<Shape>();
  const flagged = useMemo(
    () => new Set(findings?.flatMap((group) => group.findings.map(({ partId }) => partId))),
    [findings],
  );
  const part = own(parts, at ?? '');
  const select = (id: string | undefined): void => amend(hrefOf(view, id));
  const selectLine = (line: number): void => select(Object.keys(parts).find((id) => parts[id]?.line === line));
  const isDomainModel = kind === 'module';
  return (
    <div class={`workbench ${isDomainModel || kind === 'workflow' ? 'tall' : ''}`}>
      <Canvas
        picture={picture}
        label={`Picture of ${name}`}
        selected={at}
        flagged={flagged}
        onSelect={select}
        onShape={setShape}
      />
      {!isDomainModel && <Code text={text} label={`Text of ${name}`} selected={part?.line} onSelect={selectLine} />}
      <Inspector hint={isDomainModel ? 'an entity or association' : 'an activity'}>
        {part ? (
          <PartDetails part={part} line={text.split('\n')[(part.line ?? 0) - 1]} findings={findingsAt(at, findings)} />
        ) : shape?.kind && shape.name ? (
          <ElementDetails kind={shape.kind} name={shape.name} />
        ) : (
          shape && <p class="verbatim">{shape.label}</p>
        )}
      </Inspector>
    </div>
  );
}

export function Inspector({ hint, children }: Parent & { hint: string }): VNode {
  return (
    <section class="inspector" aria-label="Selection" aria-live="polite" tabIndex={0}>
      {children || (
        <div class="hint">
          <strong>Select {hint}</strong>
          <p>Drag to pan, and pinch or Ctrl + scroll to zoom. A double click opens what a shape names.</p>
          <p>
            Keys: arrows select, <kbd>Enter</kbd> opens, <kbd>+</kbd> <kbd>−</kbd> zoom, <kbd>0</kbd> fits.
          </p>
        </div>
      )}
    </section>
  );
}

function findingsAt(id: string | undefined, groups: FindingGroup[] = []): ComponentChildren[] {
  return groups.flatMap(({ severity, fix, findings }) =>
    findings
      .filter(({ partId }) => partId === id)
      .map((finding) => (
        <div class={`notice ${severity}`}>
          <p>
            <Badge tone={severity}>{capitalized(severity)}</Badge> <Message text={finding.message} />
          </p>
          <p>
            <strong>Fix</strong> <Message text={finding.fix ?? fix} />
          </p>
        </div>
      )),
  );
}

function PartDetails({ part, line, findings }: { part: Part; line?: string; findings: ComponentChildren }): VNode {
  return (
    <>
      <div class="heading">
        <h2>{capitalized(part.title)}</h2>
        {part.line && <span class="muted small">Line {part.line}</span>}
      </div>
      {line && (
        <code class="statement">
          <Snippet text={line.trim()} />
        </code>
      )}
      {findings}
      {part.details.length > 0 && (
        <Terms>
          {part.details.map(([label, value]) => (
            <Term name={label}>
              <span class="verbatim">
                <Text text={value} />
              </span>
            </Term>
          ))}
        </Terms>
      )}
      <Uses uses={part.uses} />
    </>
  );
}

function ElementDetails({ kind, name }: Target): VNode {
  return (
    <>
      <h2>
        <IconLink kind={kind} name={name} />
      </h2>
      <View loaded={useView({ view: 'element', kind, name })}>
        {({ text, aliases }): VNode => (
          <AliasesContext.Provider value={aliases}>
            <Code text={text} label={`Text of ${name}`} />
          </AliasesContext.Provider>
        )}
      </View>
    </>
  );
}
