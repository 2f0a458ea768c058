import { readFileSync } from 'node:fs';
import { Language, Parser } from 'web-tree-sitter';
import { messageOf } from '../../../platform/errors.ts';
import { lazy } from '../../../platform/lazy.ts';
import { log } from '../../../platform/log.ts';
import { packageFile } from '../../../platform/paths.ts';

/** A binding counts only at the margin or when its value is a function: the rest are locals. A property counts only when it is a style variable. */
export type Defines = 'type' | 'member' | 'binding' | 'property';

interface Grammar {
  file: string;
  /** By the kind of node. */
  defines: Map<string, Defines>;
}

function grammar(file: string, types: string, members: string, bindings: string = ''): Grammar {
  const each = (kinds: string, defines: Defines): [string, Defines][] =>
    kinds.split(' ').map((kind) => [kind, defines]);
  const defines = new Map([...each(types, 'type'), ...each(members, 'member'), ...each(bindings, 'binding')]);
  return { file, defines };
}

const script = (file: string): Grammar =>
  grammar(
    file,
    'class_declaration abstract_class_declaration interface_declaration type_alias_declaration enum_declaration',
    'function_declaration generator_function_declaration function_signature method_definition abstract_method_signature internal_module',
    'variable_declarator assignment_expression pair public_field_definition field_definition',
  );

const css = grammar('css', '', 'class_name id_name keyframes_name');
css.defines.set('declaration', 'property');

const GRAMMARS = new Map(
  Object.entries({
    typescript: script('typescript'),
    tsx: script('tsx'),
    javascript: script('javascript'),
    java: grammar(
      'java',
      'class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration',
      'method_declaration enum_constant field_declaration',
    ),
    csharp: grammar(
      'c-sharp',
      'class_declaration interface_declaration struct_declaration enum_declaration record_declaration delegate_declaration',
      'method_declaration property_declaration enum_member_declaration',
    ),
    python: grammar('python', 'class_definition', 'function_definition', 'assignment'),
    go: grammar('go', 'type_spec type_alias', 'function_declaration method_declaration const_spec', 'var_spec'),
    css,
    rust: grammar(
      'rust',
      'struct_item enum_item trait_item type_item union_item',
      'function_item function_signature_item macro_definition const_item static_item',
    ),
    ruby: grammar('ruby', 'class module', 'method singleton_method'),
    php: grammar(
      'php',
      'class_declaration interface_declaration trait_declaration enum_declaration',
      'function_definition method_declaration',
    ),
  }),
);

export interface LoadedGrammar extends Grammar {
  parser: Parser;
}

const startRuntime = lazy(() => Parser.init({ locateFile: (): string => packageFile('dist', 'web-tree-sitter.wasm') }));
const loaded = new Map<string, Promise<LoadedGrammar | undefined>>();

/** Each is loaded when its language is first met. */
export function grammarFor(language: string): Promise<LoadedGrammar | undefined> | undefined {
  const wanted = GRAMMARS.get(language);
  if (wanted && !loaded.has(language)) loaded.set(language, load(wanted));
  return loaded.get(language);
}

async function load(wanted: Grammar): Promise<LoadedGrammar | undefined> {
  try {
    await startRuntime();
    const language = await Language.load(readFileSync(packageFile('dist', `tree-sitter-${wanted.file}.wasm`)));
    return { ...wanted, parser: new Parser().setLanguage(language) };
  } catch (error) {
    log('warn', `The ${wanted.file} grammar does not load, so its files are cut by indentation: ${messageOf(error)}`);
    return undefined;
  }
}
