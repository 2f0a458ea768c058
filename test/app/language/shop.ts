// A small domain model for the checkers, as plain data.
import { type Environment, type Schema, variablesOf } from '../../../src/app/language/schema.ts';
import {
  BOOLEAN,
  DATE_TIME,
  DECIMAL,
  INTEGER,
  listOf,
  objectOf,
  STRING,
  type Type,
} from '../../../src/app/language/types.ts';

const STATUS: Type = { kind: 'enumeration', name: 'Shop.Status' };

const entity = (attributes: Record<string, Type>, generalization?: string, userAssociations: string[] = []) => ({
  attributes: new Map(Object.entries(attributes)),
  generalization,
  userAssociations,
  isQueryable: true,
});
const reference = (name: string, from: string, to: string, manyAtTo = false) =>
  [
    `Shop.${name}`,
    { name: `Shop.${name}`, from: `Shop.${from}`, to: `Shop.${to}`, manyAtFrom: true, manyAtTo },
  ] as const;

export const SHOP: Schema = {
  version: '11.12.0',
  entities: new Map(
    Object.entries({
      'Shop.Purchase': entity(
        { Number: INTEGER, Total: DECIMAL, Note: STRING, Paid: BOOLEAN, PlacedOn: DATE_TIME, Status: STATUS },
        undefined,
        ['System.owner'],
      ),
      'Shop.Customer': entity({ Name: STRING, Email: STRING, Age: INTEGER, Active: BOOLEAN }),
      'Shop.Company': entity({ VatNumber: STRING }, 'Shop.Customer'),
      'Shop.Address': entity({ City: STRING }),
      'Shop.Line': entity({ Quantity: INTEGER, Price: DECIMAL }),
      'Shop.Tag': entity({ Label: STRING }),
      'Shop.Draft': { ...entity({ Note: STRING }), isQueryable: false },
      'System.User': entity({ Name: STRING }),
    }),
  ),
  associations: new Map([
    reference('Purchase_Customer', 'Purchase', 'Customer'),
    reference('Customer_Address', 'Customer', 'Address'),
    reference('Customer_Referrer', 'Customer', 'Customer'),
    reference('Line_Purchase', 'Line', 'Purchase'),
    reference('Purchase_Tag', 'Purchase', 'Tag', true),
  ]),
  enumerations: new Map([['Shop.Status', ['Open', 'In_progress', 'Closed']]]),
  constants: new Map([['Shop.VatRate', DECIMAL]]),
  userRoles: ['Clerk'],
  covers: (name) => !name.startsWith('Hidden.'),
};

const VARIABLES = {
  Purchase: objectOf('Shop.Purchase'),
  Customer: objectOf('Shop.Customer'),
  Company: objectOf('Shop.Company'),
  Purchases: listOf('Shop.Purchase'),
  Text: STRING,
  Count: INTEGER,
  Since: DATE_TIME,
};

/** A microflow of the shop, whose XPaths constrain Shop.Purchase. */
export const inShop = (more: Partial<Environment> = {}): Environment => ({
  schema: SHOP,
  variables: variablesOf(new Map(Object.entries(VARIABLES)), true),
  side: 'server',
  entity: 'Shop.Purchase',
  ...more,
});
