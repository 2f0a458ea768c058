// The example's microflows, laid out from left to right as a developer would.
import { action, collection, idOf, object, objectType, text } from '../../test/app/build-app.ts';

type Fields = Record<string, unknown>;
type Stored = ReturnType<typeof object>;

/** A step before it has a place. A decision's `no` leads down to an end of its own. */
interface Step {
  make(id: string, shape: Fields): Stored;
  size: [width: number, height: number];
  body?: Step[];
  no?: Step[];
}

const [TOP, RIGHT, BOTTOM, LEFT] = [0, 1, 2, 3];
const GAP = 50;

const activity = (type: string, fields: Fields): Step => ({
  make: (id, shape) => action(id, type, { ErrorHandlingType: 'Rollback', ...fields }, shape),
  size: [120, 60],
});
const node = (type: string, size: Step['size'], fields: Fields = {}): Step => ({
  make: (id, shape) => object(`Microflows$${type}`, { id, ...fields, ...shape }),
  size,
});
const end = (ReturnValue = '') => node('EndEvent', [20, 20], { ReturnValue });

function decision(Caption: string, Expression: string, no: Step[]): Step {
  const SplitCondition = object('Microflows$ExpressionSplitCondition', { Expression });
  return { ...node('ExclusiveSplit', [90, 60], { Caption, SplitCondition }), no };
}

function loop(VariableName: string, ListVariableName: string, body: Step[]): Step {
  const LoopSource = object('Microflows$IterableList', { ListVariableName, VariableName });
  return { ...node('LoopedActivity', [GAP + body.length * (120 + GAP), 160], { LoopSource }), body };
}

const members = (entity: string, values: Record<string, string>) =>
  Object.entries(values).map(([member, Value]) =>
    object('Microflows$ChangeActionItem', {
      Type: 'Set',
      Value,
      ...(member.includes('.') ? { Association: member } : { Attribute: `${entity}.${member}` }),
    }),
  );
const change = (ChangeVariableName: string, entity: string, values: Record<string, string>, Commit = 'No') =>
  activity('ChangeAction', { ChangeVariableName, Items: members(entity, values), Commit });
const create = (VariableName: string, Entity: string, Items: Stored[], Commit = 'No') =>
  activity('CreateChangeAction', { VariableName, Entity, Items, Commit });
const commit = (CommitVariableName: string) => activity('CommitAction', { CommitVariableName, WithEvents: true });

function retrieve(ResultVariableName: string, Entity: string, XpathConstraint: string, SingleObject = false) {
  const Range = object('Microflows$ConstantRange', { SingleObject });
  const RetrieveSource = object('Microflows$DatabaseRetrieveSource', { Entity, XpathConstraint, Range });
  return activity('RetrieveAction', { ResultVariableName, RetrieveSource });
}

function follow(ResultVariableName: string, StartVariableName: string, AssociationId: string) {
  const RetrieveSource = object('Microflows$AssociationRetrieveSource', { StartVariableName, AssociationId });
  return activity('RetrieveAction', { ResultVariableName, RetrieveSource });
}

function call(Microflow: string, ResultVariableName = '') {
  const mapping = object('Microflows$MicroflowCallParameterMapping', {
    Parameter: `${Microflow}.Order`,
    Argument: '$Order',
  });
  const MicroflowCall = object('Microflows$MicroflowCall', { Microflow, ParameterMappings: [mapping] });
  return activity('MicroflowCallAction', {
    MicroflowCall,
    ResultVariableName,
    UseReturnVariable: ResultVariableName !== '',
  });
}

const warn = (message: string) =>
  activity('ShowMessageAction', {
    Type: 'Warning',
    Blocking: true,
    Template: object('Microflows$TextTemplate', { Text: text(message) }),
  });

const bookShipment = activity('RestCallAction', {
  UseRequestTimeOut: true,
  TimeOutExpression: '30',
  HttpConfiguration: object('Microflows$HttpConfiguration', {
    HttpMethod: 'Post',
    CustomLocationTemplate: object('Microflows$StringTemplate', {
      Text: '{1}/shipments/{2}',
      Parameters: ['@Shop.CarrierUrl', '$Label'].map((Expression) =>
        object('Microflows$TemplateParameter', { Expression }),
      ),
    }),
    HttpHeaderEntries: [object('Microflows$HttpHeaderEntry', { Key: 'X-Api-Key', Value: '@Shop.CarrierApiKey' })],
  }),
});

const makeLabel = activity('JavaActionCallAction', {
  JavaAction: 'Shop.MakeLabel',
  ResultVariableName: 'Label',
  UseReturnVariable: true,
  ParameterMappings: [
    object('Microflows$JavaActionParameterMapping', {
      Parameter: 'Shop.MakeLabel.Order',
      Value: object('Microflows$BasicCodeActionParameterValue', { Argument: '$Order' }),
    }),
  ],
});

function microflow(Name: string, parameters: Record<string, string>, steps: Step[], fields: Fields = {}) {
  const Flows: Stored[] = [];
  const connect = (from: string, to: string, sides: number[], Value = '') =>
    Flows.push(
      object('Microflows$SequenceFlow', {
        id: `${from} to ${to}`,
        OriginPointer: idOf(from),
        DestinationPointer: idOf(to),
        OriginConnectionIndex: sides[0],
        DestinationConnectionIndex: sides[1],
        CaseValues: Value ? [object('Microflows$EnumerationCase', { Value })] : [],
      }),
    );
  const inRow = (row: Step[], name: string, left: number, y: number): Stored[] =>
    row.flatMap(({ make, size: [width, height], body, no }, index) => {
      const id = `${name} ${index}`;
      const x = left + row.slice(0, index).reduce((sum, { size }) => sum + size[0] + GAP, 0) + width / 2;
      if (index > 0) connect(`${name} ${index - 1}`, id, [RIGHT, LEFT], row[index - 1].no && 'true');
      if (no) connect(id, `${id} no 0`, [BOTTOM, TOP], 'false');
      const inside = body && { ObjectCollection: collection(inRow(body, `${id} body`, GAP, height / 2)) };
      const below = no ? inRow(no, `${id} no`, x - no[0].size[0] / 2, y + 140) : [];
      return [make(id, { RelativeMiddlePoint: `${x};${y}`, Size: `${width};${height}`, ...inside }), ...below];
    });
  const declared = Object.entries(parameters).map(([parameter, entity], index) =>
    object('Microflows$MicroflowParameter', {
      id: `${Name} ${parameter}`,
      Name: parameter,
      VariableType: objectType(entity),
      RelativeMiddlePoint: `${100 + index * 100};60`,
      Size: '30;30',
    }),
  );
  const objects = inRow([node('StartEvent', [20, 20]), ...steps], Name, 90, 200);
  return object('Microflows$Microflow', {
    id: Name,
    Name,
    ObjectCollection: collection([...declared, ...objects]),
    Flows,
    ...fields,
  });
}

const ORDER = { Order: 'Shop.Order' };
const returning = (type: string, fields: Fields = {}) => ({
  MicroflowReturnType: object(`DataTypes$${type}Type`, fields),
});

/** The earlier version commits after its loop, as it should. */
export function flows(isEarlier: boolean) {
  const markShipped = change('Line', 'Shop.OrderLine', { Shipped: 'true' });
  const shipLines = isEarlier
    ? [loop('Line', 'Lines', [markShipped]), commit('Lines')]
    : [loop('Line', 'Lines', [markShipped, commit('Line')])];
  const newUser = [
    ...members('System.User', { Name: '$Signup/Email', Password: '$Signup/Password', 'System.UserRoles': '$Role' }),
  ];
  return [
    microflow(
      'ACT_Order_Ship',
      ORDER,
      [
        decision('Paid?', '$Order/Status = Shop.OrderStatus.Paid', [warn('Only a paid order can be shipped.'), end()]),
        follow('Lines', 'Order', 'Shop.OrderLine_Order'),
        ...shipLines,
        call('Shop.SUB_Shipment_Book'),
        change('Order', 'Shop.Order', { Status: 'Shop.OrderStatus.Shipped' }, 'Yes'),
        end(),
      ],
      { AllowedModuleRoles: ['Shop.Employee'], Documentation: 'Ships an order that has been paid.' },
    ),
    microflow('SUB_Shipment_Book', ORDER, [makeLabel, bookShipment, end()]),
    microflow(
      'SUB_Order_Total',
      ORDER,
      [
        follow('Lines', 'Order', 'Shop.OrderLine_Order'),
        activity('AggregateAction', {
          AggregateVariableName: 'Lines',
          AggregateFunction: 'Sum',
          Attribute: 'Shop.OrderLine.Amount',
          VariableName: 'Total',
        }),
        end('$Total'),
      ],
      returning('Decimal'),
    ),
    microflow(
      'ACT_Customer_Register',
      { Signup: 'Shop.Signup' },
      [
        retrieve('Role', 'System.UserRole', "[Name = 'Employee']", true),
        create('Customer', 'Shop.Customer', newUser, 'Yes'),
        end(),
      ],
      { AllowedModuleRoles: ['Shop.Visitor'] },
    ),
    microflow(
      'GET_Orders',
      {},
      [retrieve('Orders', 'Shop.Order', ''), end('$Orders')],
      returning('List', { Entity: 'Shop.Order' }),
    ),
    microflow('SCE_Orders_Purge', {}, [
      retrieve('Orders', 'Shop.Order', "[Status = 'Open'][Placed < '[%BeginOfCurrentYear%]']"),
      activity('DeleteAction', { DeleteVariableName: 'Orders' }),
      end(),
    ]),
    microflow('ACT_Order_Cancel', ORDER, [activity('DeleteAction', { DeleteVariableName: 'Order' }), end()]),
    microflow(
      'Test_EmptyOrderCostsNothing',
      {},
      [create('Order', 'Shop.Order', []), call('Shop.SUB_Order_Total', 'Total'), end('$Total = 0')],
      returning('Boolean'),
    ),
  ];
}
