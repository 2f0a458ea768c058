import { countOf } from '../../../../platform/text.ts';
import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Step } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import type { Inspection } from '../inspection.ts';
import type { Limits, ReviewRule } from '../rule.ts';

export const missingDocumentation: ReviewRule<string, 'maxActivities' | 'maxDecisions'> = {
  id: 'missing-documentation',
  category: 'upkeep',
  severity: 'info',
  title: 'A large flow has no documentation',
  why: 'The next developer has to work out its purpose from its steps.',
  fix: 'Add documentation or an annotation that states its purpose, its parameters and its result.',
  practice: 'document-complex-microflows',
  page: 'refguide/general-best-practices',
  kinds: FLOW_KINDS,
  limits: { maxActivities: 10, maxDecisions: 2 },

  check(
    element: Element,
    inspection: Inspection,
    { maxActivities, maxDecisions }: Limits<'maxActivities' | 'maxDecisions'>,
  ): Problem[] {
    const { activities, decisions, content } = inspection.flow(element);
    if (activities.length <= maxActivities && decisions.length <= maxDecisions) return [];
    const noteOf = (step: Step): string => (step.kind === 'annotation' ? step.caption : step.documentation);
    const notes = [
      ...[element, ...content.parameters].map(({ documentation }) => documentation),
      ...content.steps.map(noteOf),
    ];
    if (notes.some((note) => note.trim() !== '')) return [];
    return [
      {
        message: `It has ${countOf(activities.length, 'activity', 'activities')} and ${countOf(decisions.length, 'decision')}, but no documentation or annotation.`,
      },
    ];
  },
};
