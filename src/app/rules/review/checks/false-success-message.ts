import type { Element } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Activity } from '../../../model/flows/flow.ts';
import type { Problem } from '../../rule.ts';
import { widgetAround } from '../facts/widgets.ts';
import type { Inspection } from '../inspection.ts';
import type { ReviewRule } from '../rule.ts';

/** In English, Dutch, German, French, Spanish and Portuguese. */
const CLAIMS_SUCCESS =
  /succes|\b(has|have) been (saved|sent|submitted|deleted)|opgeslagen|verzonden|erfolgreich|succès|éxito|sucesso/i;

export const falseSuccessMessage: ReviewRule = {
  id: 'false-success-message',
  category: 'correctness',
  severity: 'warning',
  title: 'A button reports success and does nothing',
  why: 'The user believes that it is done, and nothing was stored or sent.',
  fix: 'Do the work before the message, or remove the button until then.',
  practice: 'trace-every-path',
  page: 'refguide/show-message',
  kinds: FLOW_KINDS,

  check(element: Element, inspection: Inspection): Problem[] {
    const flow = inspection.flow(element);
    const claim = flow.activities.find(claimsSuccess);
    if (!claim || flow.activities.some(({ action }) => !/^(show message|close page|log)$/.test(action.kind))) return [];
    // After a decision the message reports a check, and any other caller may have done the work first.
    const callers = inspection.graph.to(element).filter(({ from }) => !from.excluded);
    const isOnButtons = callers.every((use) =>
      widgetAround(use, inspection, ({ id, kind }) => id === use.partId && kind === 'button'),
    );
    if (flow.decisions.length > 0 || callers.length === 0 || !isOnButtons) return [];
    return [flow.problem(claim, `is all that the button on ${callers[0]?.from.qualifiedName} does.`)];
  },
};

function claimsSuccess({ action }: Activity): boolean {
  if (action.kind !== 'show message' || action.level !== 'information') return false;
  return Object.values(action.message.text).some((text) => CLAIMS_SUCCESS.test(text));
}
