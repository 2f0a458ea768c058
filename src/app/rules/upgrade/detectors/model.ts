// Detectors for what the model holds. Each takes a test that words what it finds.
import type { ContentOf } from '../../../model/contents.ts';
import type { ElementOf } from '../../../model/elements.ts';
import type { Action } from '../../../model/flows/actions.ts';
import { type ActivityOf, isActivityOf } from '../../../model/flows/flow.ts';
import type { Module } from '../../../model/module.ts';
import type { Widget } from '../../../model/pages/widgets.ts';
import type { Configuration, Settings } from '../../../model/project/settings.ts';
import { type ElementPlace, placeOf } from '../../finding.ts';
import { type Detector, type Hit, hitsAt, type Verdict } from '../rule.ts';
import type { FlowStep, Survey } from '../survey.ts';

export const SETTINGS: ElementPlace = { element: 'Settings', kind: 'settings' };

export function inElements<Kind extends string>(
  kinds: Kind[],
  test: (element: ElementOf<Kind>, survey: Survey) => Verdict,
): Detector {
  return (survey: Survey): Hit[] =>
    survey.fromEach(kinds, (element) => hitsAt(placeOf(element), test(element, survey)));
}

export function inDocuments<Kind extends string>(
  kinds: Kind[],
  test: (content: ContentOf<Kind>, survey: Survey) => Verdict,
): Detector {
  return inElements(kinds, (element, survey) => test(survey.app.contentOf<Kind>(element), survey));
}

export function inActivities<Kind extends Action['kind']>(
  kinds: Kind[],
  test: (action: ActivityOf<Kind>['action'], at: FlowStep) => Verdict,
): Detector {
  return ({ steps }: Survey): Hit[] =>
    steps.flatMap((at) => {
      const { element, step } = at;
      return isActivityOf(step, ...kinds)
        ? hitsAt(placeOf(element), test(step.action, at), step.caption || undefined)
        : [];
    });
}

/** Those of web pages only, unless `alsoNative`. */
export function inWidgets(
  test: (widget: Widget) => Verdict,
  { alsoNative = false }: { alsoNative?: boolean } = {},
): Detector {
  return ({ widgets }: Survey): Hit[] =>
    widgets.flatMap(({ element, widget, native }) => {
      const verdict = (alsoNative || !native) && test(widget);
      return verdict ? hitsAt(placeOf(element), verdict, widget.name || undefined) : [];
    });
}

export function inModule(name: string, test: (module: Module, survey: Survey) => Verdict): Detector {
  return (survey: Survey): Hit[] => {
    const module = survey.app.modules.find((each) => each.name === name);
    return module ? hitsAt({ element: name, kind: 'module', module: name }, test(module, survey)) : [];
  };
}

/** Each use of an element, in the model or in the sources. */
export function usesOf(name: string): Detector {
  return ({ app, links }: Survey): Hit[] =>
    app.named(name).flatMap((element) => {
      const message = `Uses ${name}.`;
      const inModel = links.graph
        .to(element)
        .filter(({ from, disabled }) => !from.excluded && !from.module?.builtIn && !disabled);
      const inCode = links.code.filter(({ to }) => to === element);
      return [
        ...inModel.flatMap(({ from, place }) => hitsAt(placeOf(from), message, place || undefined)),
        ...inCode.flatMap(({ path, line }) => hitsAt({ file: path, line }, message)),
      ];
    });
}

export function inSettings(test: (settings: Settings, survey: Survey) => Verdict): Detector {
  return (survey: Survey): Hit[] => {
    const { settings } = survey.app;
    return settings ? hitsAt(SETTINGS, test(settings, survey)) : [];
  };
}

export function inConfigurations(test: (configuration: Configuration, survey: Survey) => Verdict): Detector {
  return (survey: Survey): Hit[] =>
    (survey.app.settings?.configurations ?? []).flatMap((each) =>
      hitsAt(SETTINGS, test(each, survey), `configuration ${each.name}`),
    );
}

/** A value is never quoted, since it may be a secret. */
export function customSettings(names: RegExp, values: RegExp = /^/): Detector {
  return inConfigurations((configuration) =>
    configuration.customSettings
      .filter(({ name, value }) => names.test(name.trim()) && values.test(value.trim()))
      .map(({ name }) => `Sets ${name.trim()}.`),
  );
}
