// Flows, forms and workflows that run without an error, and do something else than was meant.
import { object, parameter } from '../../build-app.ts';
import { form, template, widget } from '../../pages/kit.ts';
import {
  type Cases,
  change,
  create,
  decide,
  type Fields,
  flow,
  loop,
  page,
  retrieve,
  running,
  type Spec,
  step,
  textBox,
} from '../kit.ts';

type Node = ReturnType<typeof step>;

function judging(Value: string, ...more: Node[]): Spec {
  const VariableType = object('DataTypes$BooleanType');
  return running([
    step('CreateVariableAction', { VariableName: 'Valid', InitialValue: 'true', VariableType }),
    loop([step('ChangeVariableAction', { ChangeVariableName: 'Valid', Value }), ...more]),
    decide('$Valid'),
  ]);
}

function show(): Node {
  const ParameterMappings = [object('Forms$PageParameterMapping', { Parameter: 'Shop.Pick.Order', Argument: '$New' })];
  return step('ShowFormAction', { FormSettings: form('FormSettings', { Form: 'Shop.Pick', ParameterMappings }) });
}
const readsNew = () => decide("$New/Code = 'a'");

const button = (Action: Fields) => widget('ActionButton', 'button', { Action });
const settings = () => form('FormSettings', { Form: 'Shop.Edit' });

function saving(
  xpath: string,
  { test = '$Same != empty', opens = form('FormAction', { FormSettings: settings() }) } = {},
): Spec {
  const feedback = step('ValidationFeedbackAction', { ValidationVariableName: 'Order' });
  const MicroflowSettings = form('MicroflowSettings', { Microflow: 'Shop.ACT_Save' });
  return {
    documents: [
      flow('ACT_Save', [retrieve('Same', { xpath }), decide(test), feedback], {
        aside: [parameter('Order', 'Shop.Order')],
      }),
      page('Edit', [button(form('MicroflowAction', { MicroflowSettings }))]),
      page('Home', [button(opens)]),
    ],
  };
}
const SAME_CODE = '[Code = $Order/Code]';

function inputs(attribute: string, label: string): Spec {
  const Widgets = [
    textBox('Shop.Order.Code', { Name: 'first', LabelTemplate: template('Code') }),
    textBox(`Shop.Order.${attribute}`, { Name: 'second', LabelTemplate: template(label) }),
  ];
  return { documents: [page('Edit', [widget('DivContainer', 'form', { Widgets })])] };
}

const workflow = (activity: Fields) =>
  object('Workflows$Workflow', { Name: 'Approve', Flow: object('Workflows$Flow', { Activities: [activity] }) });

function assigning(xpath: string): Spec {
  const UserTargeting = object('Workflows$MicroflowUserTargeting', { Microflow: 'Shop.Users' });
  const end = step('Microflows$EndEvent', { ReturnValue: '$Users' });
  return {
    documents: [
      workflow(object('Workflows$SingleUserTaskActivity', { Name: 'review', UserTargeting })),
      flow('Users', [retrieve('Users', { Entity: 'System.User', xpath }), end]),
    ],
  };
}

function waiting(notifier: Fields, wait: Fields = {}): Spec {
  const notify = step('NotifyWorkflowAction', { Activity: 'Shop.Approve.paid' });
  return {
    documents: [
      workflow(object('Workflows$WaitForNotificationActivity', { Name: 'paid', ...wait })),
      flow('ACT_Notify', [notify], notifier),
    ],
  };
}

export const LOGIC: Cases = {
  'last-item-decides': {
    breaks: [['overwrites $Valid for each item of $Orders', judging("$Each/Code != ''")]],
    spares: {
      'verdicts that are joined': judging("$Valid and $Each/Code != ''"),
      'a verdict that the loop reads': judging("$Each/Code != ''", decide('$Valid')),
      'a flag that says that there was an item': judging('false'),
    },
  },
  'page-not-awaited': {
    breaks: [['reads $New before the user has seen its page', running([create('New'), show(), readsNew()])]],
    spares: {
      'a read before the page': running([create('New'), readsNew(), show()]),
      'an object that the flow has filled': running([create('New'), change('New'), show(), readsNew()]),
    },
  },
  'duplicate-check-finds-itself': {
    breaks: [['looks for a duplicate of $Order', saving(SAME_CODE)]],
    spares: {
      'the object left out': saving(`${SAME_CODE}[id != $Order]`),
      'a count that allows for it': saving(SAME_CODE, { test: 'length($Same) > 1' }),
      'a form for new objects': saving(SAME_CODE, {
        opens: form('CreateObjectClientAction', { PageSettings: settings() }),
      }),
    },
  },
  'inputs-share-attribute': {
    breaks: [['`first`, `second` edit the same attribute', inputs('Code', 'Note')]],
    spares: { 'an attribute each': inputs('Note', 'Note'), 'a showcase of inputs': inputs('Code', 'Large text box') },
  },
  'task-for-any-user': {
    breaks: [['`review` gets its users from Shop.Users', assigning('')]],
    spares: { 'users of one role': assigning("[System.UserRoles = '[%UserRole_Clerk%]']") },
  },
  'notification-never-sent': {
    breaks: [['`paid` waits for a notification', waiting({})]],
    spares: {
      'a live flow that sends it': waiting({ Url: 'paid' }),
      'a timer': waiting({}, { BoundaryEvents: [object('Workflows$InterruptingTimerBoundaryEvent')] }),
    },
  },
};
