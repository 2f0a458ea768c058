// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the source of scripts
import { expect, test } from 'vitest';
import { java, plan, type Spec, script } from './kit.ts';

const findings = (spec: Spec, rule: string) => plan({ version: '7.23.0', ...spec }, { rule }).findings;
const ALL_OF_CORE = 'import static com.mendix.core.Core.*;';

test.each([
  's.replace(/\\/*$/, "");\nmx.logger.debug("a");',
  's.replace(/`/g, "");\nmx.logger.debug("a");',
  '\ns.replace(/["\']/g, ""); mx.logger.debug("a");',
  'half = a / 2;\nmx.logger.debug(b / 2);',
  "\nshow(<b>It's {mx.logger.level}</b>);",
  '\nmx?.logger?.info();',
  'a\n  .b(); mx\n  ?.logger\n  .info();',
  'log(`a\n${`b ${mx.logger.level}`}`);',
])('finds the use on the second line of %j', (code) => {
  expect(findings(script(code), 'mx-logger')).toMatchObject([{ line: 2, message: 'Uses mx.logger.' }]);
});

test.each([
  ['mx-logger', '/mx.logger.debug/.test(`mx.logger.debug ${a} mx.logger.debug`);'],
  ['mx-object-get', 'order.get("Code")?.trim();'],
])('%s spares %s', (rule, code) => {
  expect(findings(script(code), rule)).toEqual([]);
});

test.each([
  ['core-is-subclass-of', 'Core.isSubClassOf ("a", "b");', ''],
  ['core-is-subclass-of', 'test(Core :: isSubClassOf);', ''],
  ['core-is-subclass-of', 'Core. // why\n  isSubClassOf("a", "b");', ''],
  ['core-is-subclass-of', 'if (isSubClassOf("a", "b")) {}', ALL_OF_CORE],
  ['core-async', 'commitAsync (context, orders);', 'import static com.mendix.core.Core.commitAsync;'],
  ['core-execute', 'Core.<Boolean>execute(context, "Shop.Pay");', ''],
  ['clone', 'orders.map(IMendixObject::clone);', ''],
  ['clone', 'getContext( ). clone( );', ''],
  ['xpath-query-arithmetic', 'Core.createXPathQuery(\n  "//Shop.Order[A + B = 42]");', ''],
  ['action-context', 'commit(context(), order);', ALL_OF_CORE],
])('%s finds %j on its line', (rule, code, imports) => {
  const before = 'a\n  .b(\n  C::d, e()\n);\n';
  expect(findings(java(before + code, imports), rule)).toMatchObject([{ line: 12 }]);
});

test.each([
  ['isSubClassOf("a", "b");', ''],
  ['isSubClassOf("a", "b");', 'import static com.mendix.core.Core.commit;'],
  ['meta.\n  isSubClassOf("a");', ALL_OF_CORE],
  ['isSubClassOf("a"); } boolean isSubClassOf(String name) {', ALL_OF_CORE],
])("takes %j for no method of Core's", (code, imports) => {
  expect(findings(java(code, imports), 'core-is-subclass-of')).toEqual([]);
});
