// The documents, activities and widgets that Mendix dropped, deprecated or became strict about.
import { posix } from 'node:path';
import { groupBy } from '../../../../platform/groups.ts';
import { lastPart } from '../../../../platform/text.ts';
import { type Element, sourcePathOf } from '../../../model/elements.ts';
import { FLOW_KINDS } from '../../../model/flows/contents.ts';
import type { Flow } from '../../../model/flows/flow.ts';
import type { SourceFile } from '../../../mpr/app-files.ts';
import type { UpgradeContext } from '../context.ts';
import { inActivities, inDocuments, inElements, inWidgets, usesOf } from '../detectors/model.ts';
import { anyOf, GUIDES, type Messages, onlyIf, rulesOf } from '../rule.ts';

const isFloat = (type: string = ''): boolean => type === 'Float' || type === 'Currency';

export const modelRules = rulesOf('model', [
  {
    id: 'float-type',
    since: ['8.0'],
    effect: 'stops',
    page: GUIDES[8],
    why: 'The types Float and Currency are removed.',
    fix: 'Choose Convert all to Decimal on the error. Converting a large database takes long.',
    find: anyOf(
      inElements(['attribute'], ({ type }) => isFloat(type) && `Has the type ${type}.`),
      inDocuments(['constant'], ({ type }) => isFloat(type?.name) && `Has the type ${type?.name}.`),
      inDocuments([...FLOW_KINDS, 'java action'], ({ parameters, returnType }) =>
        [...parameters, { name: 'The result', type: returnType }]
          .filter(({ type }) => isFloat(type?.name))
          .map(({ name, type }) => `${name} has the type ${type?.name}.`),
      ),
      inActivities(
        ['create variable'],
        ({ type }) => isFloat(type?.name) && `Creates a variable of the type ${type?.name}.`,
      ),
    ),
  },
  {
    id: 'system-generalization',
    since: ['8.0'],
    effect: 'stops',
    why: 'Of the entities of System, only User, FileDocument and Image can be a generalization.',
    fix: 'Use an association instead.',
    find: inElements(
      ['entity'],
      ({ generalization = '' }) =>
        /^System\.(?!(User|FileDocument|Image)$)/.test(generalization) && `Specializes ${generalization}.`,
    ),
  },
  {
    id: 'system-association-owner',
    since: ['8.0'],
    effect: 'stops',
    why: 'An association to an entity of System cannot have the owner Both.',
    fix: 'Set its owner to Default.',
    find: inElements(
      ['association'],
      ({ to, ownership }) => to.startsWith('System.') && ownership === 'Both' && `Makes ${to} an owner.`,
    ),
  },
  {
    id: 'unique-in-database',
    since: ['9.0'],
    effect: 'stops',
    isOwnWork: true,
    page: GUIDES[9],
    why: 'Only the database checks uniqueness, so the app does not start if its data has duplicates.',
    fix: 'Start once with DataStorage.EnableDiagnostics, remove the duplicates, and set uniqueness validation to Database.',
    find: onlyIf(
      ({ app }) => app.settings?.checksUniquenessInDatabase === false,
      inElements(['entity'], ({ validationRules }) =>
        validationRules
          .filter(({ kind }) => kind === 'unique')
          .map(({ attribute }) => `The runtime checks that ${lastPart(attribute)} is unique.`),
      ),
    ),
  },
  {
    id: 'hybrid-profile',
    since: ['9.0'],
    effect: 'deprecated',
    why: 'Hybrid mobile apps are deprecated.',
    fix: 'Move to a progressive web app or a native app.',
    find: inDocuments(['navigation'], ({ profiles }) =>
      profiles.filter(({ type }) => type.startsWith('Hybrid')).map(({ type }) => `Has the profile ${type}.`),
    ),
  },
  {
    id: 'legacy-java-generation',
    since: ['9.0'],
    effect: 'stops',
    why: 'The older way of generating Java code is removed.',
    fix: 'Drop the endings such as Parameter1 from the names in the code, or update the module.',
    find: inDocuments(
      ['java action'],
      ({ usesLegacyCodeGeneration }) => usesLegacyCodeGeneration && 'Uses legacy code generation.',
    ),
  },
  {
    id: 'current-object-name',
    since: ['9.0'],
    effect: 'stops',
    why: 'currentObject is a reserved name in flows.',
    fix: 'Rename the variable.',
    find: inDocuments(
      [...FLOW_KINDS],
      (flow) => variablesOf(flow).includes('currentObject') && 'Has a variable named currentObject.',
    ),
  },
  {
    id: 'changed-to-same-value',
    since: ['9.5'],
    effect: 'changes',
    page: GUIDES[9],
    why: 'A member counts as changed even when it is set to the value that it had.',
    fix: 'Compare with the old value where that matters.',
    find: inActivities(
      ['call java'],
      ({ call }) => /^CommunityCommons\.(object|member)HasChanged$/.test(call.target) && `Calls ${call.target}.`,
    ),
  },
  {
    id: 'legacy-scheduled-event',
    since: ['10.0'],
    effect: 'stops',
    page: GUIDES[10],
    why: 'The runtime does not start with a legacy scheduled event.',
    fix: 'In 9.24, give the event one of the new interval types.',
    find: inDocuments(
      ['scheduled event'],
      ({ schedule }) => schedule.kind === 'interval' && 'Has a legacy schedule, with a start time.',
    ),
  },
  {
    id: 'report-widgets',
    since: ['10.0'],
    effect: 'stops',
    why: 'The reporting widgets are errors.',
    fix: 'Show the data with Data Grid 2 or Charts.',
    find: inWidgets(
      ({ kind }) =>
        /^(basic report|report (pane|chart|button|drop down|date range selector))$/.test(kind) && `Has a ${kind}.`,
    ),
  },
  {
    id: 'document-template',
    since: ['10.24'],
    effect: 'deprecated',
    page: 'refguide/document-templates',
    why: 'Document templates and Generate document are deprecated.',
    fix: 'Make PDFs with the PDF Document Generation module. Mendix has no successor for other formats.',
    find: anyOf(
      inElements(['document template'], () => 'Is a document template.'),
      inActivities(['generate document'], ({ format }) => `Generates a document as ${format}.`),
    ),
  },
  {
    id: 'show-home-page',
    since: ['11.0'],
    effect: 'stops',
    page: GUIDES[11],
    why: 'System.ShowHomePage applies entity access, so a microflow that does not cannot call it.',
    fix: 'Use the activity Show home page instead.',
    find: inActivities(
      ['call microflow'],
      ({ call }, { element, flow }) =>
        call.target === 'System.ShowHomePage' &&
        element.kind === 'microflow' &&
        !flow.appliesEntityAccess &&
        'Calls System.ShowHomePage without entity access.',
    ),
  },
  {
    id: 'enumeration-value-com',
    since: ['10.24.5', '11.2'],
    effect: 'stops',
    page: 'refguide/enumerations',
    why: 'com is a reserved name for the value of an enumeration.',
    fix: 'Rename the value.',
    find: inDocuments(
      ['enumeration'],
      ({ values }) => values.some(({ name }) => name === 'com') && 'Has the value com.',
    ),
  },
  {
    id: 'action-file-case',
    since: ['11.6'],
    effect: 'stops',
    why: "The name of an action's file must have the same case as the action.",
    fix: 'Rename the file with git mv.',
    find: inElements(['java action', 'javascript action'], fileInOtherCase),
  },
  {
    id: 'brace-in-placeholder',
    since: ['11.6.1'],
    effect: 'stops',
    why: 'A brace in the placeholder of a text box starts a parameter.',
    fix: 'Double the opening brace.',
    find: inWidgets(
      ({ kind, texts }) => {
        const translations = kind === 'text box' ? Object.values(texts?.placeholder?.text ?? {}) : [];
        return (
          translations.some((text) => /\{(?!\d)/.test(text.replaceAll('{{', ''))) &&
          'Has a single { in its placeholder.'
        );
      },
      { alsoNative: true },
    ),
  },
  {
    id: 'previous-activity',
    since: ['11.9'],
    effect: 'stops',
    why: 'The association WorkflowActivityRecord_PreviousActivity is removed.',
    fix: 'Use the attribute PreviousActivityKey.',
    find: usesOf('System.WorkflowActivityRecord_PreviousActivity'),
  },
  {
    id: 'button-as-close-action',
    since: ['11.17'],
    effect: 'deprecated',
    why: "A button as a pop-up's close action is deprecated.",
    fix: 'Set an action of its own as the close action.',
    find: inDocuments(['page'], ({ closeButton }) => closeButton !== '' && `Closes as the button ${closeButton} does.`),
  },
]);

function variablesOf({ parameters, steps }: Flow): string[] {
  const ofSteps = steps.flatMap((step) => {
    if (step.kind === 'loop') return step.iterator;
    return step.kind === 'activity' ? step.result : [];
  });
  return [...parameters.map(({ name }) => name), ...ofSteps];
}

function fileInOtherCase(action: Element, context: UpgradeContext): Messages {
  const expected = sourcePathOf(action) ?? '';
  const names = (context.once(sourcesByLowerCase).get(expected.toLowerCase()) ?? []).map(({ path }) =>
    posix.basename(path),
  );
  return names.length > 0 && !names.includes(posix.basename(expected)) && `Its file is named ${names[0]}.`;
}

function sourcesByLowerCase({ sources }: UpgradeContext): Map<string, SourceFile[]> {
  return groupBy(sources, ({ path }) => path.toLowerCase());
}
