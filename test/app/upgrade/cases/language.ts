import { object } from '../../build-app.ts';
import { form, widget } from '../../pages/kit.ts';
import { create, declare, flow, nanoflow, retrieve, step } from '../../review/kit.ts';
import { type Cases, type Spec, showing } from '../kit.ts';

const list = (VariableName: string) => step('CreateListAction', { VariableName, Entity: 'Shop.Order' });
const steps = (text: string) => [create('Order'), create('Other'), list('Old'), list('New'), declare(text)];
const server = (text: string, more: Spec = {}): Spec => ({ documents: [flow('ACT_Run', steps(text))], ...more });
const client = (text: string): Spec => ({ documents: [nanoflow('ACT_Run', steps(text))] });
const xpath = (text: string): Spec => ({
  documents: [flow('ACT_Run', [create('Order'), retrieve('Orders', { xpath: text })])],
});
const oql = (Query: string): Spec => ({
  documents: [object('DataSets$DataSet', { Name: 'Totals', Source: object('DataSets$OqlDataSetSource', { Query }) })],
});
const dated = (CustomDateFormat: string) =>
  showing(
    widget('DatePicker', 'day', { FormattingInfo: form('FormattingInfo', { DateFormat: 'Custom', CustomDateFormat }) }),
  );
const DUTCH = { languages: ['nl_NL'] };
const UNION = 'SELECT Code AS C FROM Shop.Order UNION SELECT Code AS C FROM Shop.Order';

export const language: Cases = {
  'float-conversions': [server("parseFloat('1')"), server("'parseFloat(1)'")],
  'float-comparisons': [server('floatsEqual(1, 2, 2)'), server('round(1, 2) = 2')],
  'xpath-arithmetic': [
    xpath('[Total * 2 > 10]'),
    xpath("[Total > -1][Code = 'a-b'][createdDate > '[%CurrentDateTime%] - 2 * [%DayLength%]']"),
  ],
  'strict-date-parsing': [server("parseDateTime('1', 'd')"), client("parseDateTime('1', 'd')")],
  'xpath-boolean-of-empty': [xpath('[$Order/Paid]'), xpath('[Paid = $Order/Paid]')],
  'dutch-default-date': [server('formatDate($Day)', DUTCH), server('formatDate($Day)')],
  'dutch-short-month': [
    server("formatDateTime($Day, 'd MMM')", DUTCH),
    server("formatDateTime($Day, 'd MMMM')", DUTCH),
  ],
  'space-before-am-pm': [server("formatTime($Day) = '8:24 AM'"), server("'At ' + formatTime($Day)")],
  'empty-string-in-client': [
    client('$Order/Code != empty'),
    client("$Order/Code = empty or $Order/Code = '' or $Order = empty or trim($Other/Code) = ''"),
  ],
  'null-in-text': [
    server("replaceAll('Dear ' + $Order/Code, 'null', '')"),
    server("if $Order = empty then 'null' else 'x'"),
  ],
  'short-month-in-client': [dated('d MMM yyyy'), dated('d MMMM yyyy')],
  'list-equality-in-client': [client('$Old = $New'), client('$Order = $Other')],

  'oql-path-in-outer-join': [
    oql('SELECT o.Code FROM Shop.Order o LEFT JOIN Shop.Line l ON l/Shop.Line_Order/Shop.Order/Code = o.Code'),
    oql('SELECT o.Code FROM Shop.Order o LEFT JOIN o/Shop.Line_Order/Shop.Line l ON l/Code = o.Code'),
  ],
  'oql-duplicate-column': [
    oql('SELECT a.Code, b/Code FROM Shop.Order a, Shop.Order b'),
    oql('SELECT a.Code, b.Code AS Other FROM Shop.Order a, Shop.Order b'),
  ],
  'oql-open-range': [
    oql('SELECT Code FROM Shop.Order WHERE Total > RANGEBEGIN($Range)'),
    oql('SELECT Code FROM Shop.Order WHERE Total > $Least'),
  ],
  'oql-keywords': [
    oql('SELECT o.Source FROM Shop.Order o'),
    oql(`SELECT o."Source", REPLACE(o.KeyCode, 'key', '') AS "Target" FROM Shop.Order o`),
  ],
  'oql-dot-in-alias': [
    oql('SELECT o.Code AS "Order.Code" FROM Shop.Order o'),
    oql('SELECT o.Code AS OrderCode FROM Shop.Order o'),
  ],
  'oql-union-order': [oql(`${UNION} ORDER BY Code`), oql(`${UNION} ORDER BY C`)],
};
