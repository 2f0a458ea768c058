import { groupBy } from '../../../../platform/groups.ts';
import { lettersOf } from '../../../../platform/text.ts';
import type { Attribute } from '../../../model/domain.ts';
import type { Element } from '../../../model/elements.ts';
import type { Widget } from '../../../model/pages/widgets.ts';
import type { Problem } from '../../rule.ts';
import { hasText, shownWidgets } from '../facts/widgets.ts';
import type { Inspection } from '../inspection.ts';
import { listOf, type ReviewRule, SCREENS, type Screen } from '../rule.ts';

export const inputsShareAttribute: ReviewRule<Screen> = {
  id: 'inputs-share-attribute',
  category: 'correctness',
  severity: 'warning',
  title: 'Inputs for different attributes edit the same one',
  why: 'What is typed into one overwrites the other, and the attribute that was meant is never set. Mostly an input was copied.',
  fix: 'Connect each input to its own attribute.',
  practice: 'trace-every-path',
  page: 'refguide/common-widget-properties',
  kinds: SCREENS,

  check(element: Element<Screen>, inspection: Inspection): Problem[] {
    return shownWidgets(element, inspection)
      .flatMap(({ widget }) => widget.slots ?? [])
      .flatMap(({ widgets }) => [...groupBy(widgets.filter(isPlainInput), bindingOf).values()])
      .filter((inputs) => inputs.length > 1 && inputs.some((input) => namesAnotherAttribute(input, inspection)))
      .map((inputs) => ({
        location: inputs[0]?.name,
        message: `${listOf(inputs.map(({ name }) => `\`${name}\``))} edit the same attribute, although a label names another.`,
      }));
  },
};

/** Inputs that are shown or edited on a condition are often two forms of one field. */
function isPlainInput({ kind, attribute, caption, visibility, editability, readOnly }: Widget): boolean {
  const isInput = ['text box', 'text area', 'check box', 'drop down'].includes(kind);
  return isInput && attribute !== undefined && hasText(caption) && !visibility && !editability && !readOnly;
}

const bindingOf = ({ variable, attribute }: Widget): string => JSON.stringify([variable, attribute]);

/** Whether a label is how the name of another attribute of the entity starts. A showcase of inputs has no such labels. */
function namesAnotherAttribute({ attribute, caption }: Widget, { app }: Inspection): boolean {
  const own = app.find(attribute?.split('/').at(-1) ?? '', 'attribute');
  if (!own) return false;
  const labels = Object.values(caption?.text ?? {})
    .map(lettersOf)
    .filter(Boolean);
  const isNamed = ({ name }: Attribute): boolean => labels.some((label) => lettersOf(name).startsWith(label));
  return !isNamed(own) && own.owner.attributes.some(isNamed);
}
