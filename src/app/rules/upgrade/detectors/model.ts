// Detectors for what the model holds. Each takes a test that words what it finds.
import type { ContentOf } from '../../../model/contents.ts';
import type { ElementOf } from '../../../model/elements.ts';
import type { Action } from '../../../model/flows/actions.ts';
import { type ActivityOf, isActivityOf } from '../../../model/flows/flow.ts';
import type { Module } from '../../../model/module.ts';
import type { Widget } from '../../../model/pages/widgets.ts';
import type { Configuration, Settings } from '../../../model/project/settings.ts';
import { compareVersions, numbersOf } from '../../../model/versions.ts';
import { type ElementPlace, placeOf } from '../../finding.ts';
import type { FlowStep, UpgradeContext } from '../context.ts';
import { type Detector, type Hit, hitsAt, type Messages } from '../rule.ts';

export const SETTINGS: ElementPlace = { element: 'Settings', kind: 'settings' };

export function inElements<Kind extends string>(
  kinds: Kind[],
  test: (element: ElementOf<Kind>, context: UpgradeContext) => Messages,
): Detector {
  return (context: UpgradeContext): Hit[] =>
    context.fromEach(kinds, (element) => hitsAt(placeOf(element), test(element, context)));
}

export function inDocuments<Kind extends string>(
  kinds: Kind[],
  test: (content: ContentOf<Kind>, context: UpgradeContext) => Messages,
): Detector {
  return inElements(kinds, (element, context) => test(context.app.contentOf<Kind>(element), context));
}

export function inActivities<Kind extends Action['kind']>(
  kinds: Kind[],
  test: (action: ActivityOf<Kind>['action'], at: FlowStep) => Messages,
): Detector {
  return ({ steps }: UpgradeContext): Hit[] =>
    steps.flatMap((at) => {
      const { element, step } = at;
      return isActivityOf(step, ...kinds)
        ? hitsAt(placeOf(element), test(step.action, at), step.caption || undefined)
        : [];
    });
}

/** Those of web pages only, unless `alsoNative`. */
export function inWidgets(
  test: (widget: Widget) => Messages,
  { alsoNative = false }: { alsoNative?: boolean } = {},
): Detector {
  return ({ widgets }: UpgradeContext): Hit[] =>
    widgets.flatMap(({ element, widget, native }) => {
      const messages = (alsoNative || !native) && test(widget);
      return messages ? hitsAt(placeOf(element), messages, widget.name || undefined) : [];
    });
}

export function inModule(name: string, test: (module: Module, context: UpgradeContext) => Messages): Detector {
  return (context: UpgradeContext): Hit[] => {
    const module = context.app.modules.find((each) => each.name === name);
    return module ? hitsAt({ element: name, kind: 'module', module: name }, test(module, context)) : [];
  };
}

/** A module that does not say its version is spared. */
export function moduleBelow(name: string, oldest: string): Detector {
  return inModule(
    name,
    ({ version }) => numbersOf(version).length > 0 && compareVersions(version, oldest) < 0 && `Has version ${version}.`,
  );
}

/** Each use of an element, in the model or in the sources. */
export function usesOf(name: string): Detector {
  return ({ app, links }: UpgradeContext): Hit[] =>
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

export function inSettings(test: (settings: Settings, context: UpgradeContext) => Messages): Detector {
  return (context: UpgradeContext): Hit[] => {
    const { settings } = context.app;
    return settings ? hitsAt(SETTINGS, test(settings, context)) : [];
  };
}

export function inConfigurations(test: (configuration: Configuration, context: UpgradeContext) => Messages): Detector {
  return (context: UpgradeContext): Hit[] =>
    (context.app.settings?.configurations ?? []).flatMap((each) =>
      hitsAt(SETTINGS, test(each, context), `configuration ${each.name}`),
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
