// Gives the ways to write a call one spelling, `owner.member(arguments)`, so that a rule's pattern needs no other.
import type { CodeFile, Edit } from './code-file.ts';

/** Around a dot or `::`, before the parenthesis of a call, and just inside parentheses. */
const SPACE_IN_CALL = /(?<!\s)\s+(?=[.)]|::|\?\.)|(?<=[.(]|::)\s+|(?<=\w)\s+(?=\()/g;
/** After a call, `?.` stays: it is how a script allows for a result of null. */
const OPTIONAL_MEMBER = /(?<=\w)\?(?=\.[a-z])/gi;
const METHOD_REFERENCE = /::(\w+)/g;
const IMPORT_FROM_CORE = /\bimport\s+static\s+com\.mendix\.core\.Core\.(\w+|\*)/g;
const BARE_CALL = /(?<![\w.$])[a-z]\w*(?=\()/g;
const METHOD_DECLARATION = /\b(\w+)\([^()]*\)\s*(?:\{|throws\b)/g;
const INHERITED_BY_ACTIONS = ['context', 'getContext'];

export function plainScript(file: CodeFile): CodeFile {
  const joined = respelled(file, SPACE_IN_CALL, () => '');
  return respelled(joined, OPTIONAL_MEMBER, () => '');
}

export function plainJava(file: CodeFile): CodeFile {
  const joined = respelled(file, SPACE_IN_CALL, () => '');
  return withCoreNamed(respelled(joined, METHOD_REFERENCE, ([, name]) => `.${name}()`));
}

function withCoreNamed(file: CodeFile): CodeFile {
  const namesOf = (pattern: RegExp): string[] => [...file.code.matchAll(pattern)].map(([, name = '']) => name);
  const imported = new Set(namesOf(IMPORT_FROM_CORE));
  if (imported.size === 0) return file;
  // A class's own method hides an imported one of its name.
  const own = new Set([...namesOf(METHOD_DECLARATION), ...INHERITED_BY_ACTIONS]);
  const isOfCore = (name: string): boolean => (imported.has(name) || imported.has('*')) && !own.has(name);
  return respelled(file, BARE_CALL, ([name]) => (isOfCore(name) ? `Core.${name}` : name));
}

function respelled(file: CodeFile, pattern: RegExp, spell: (match: RegExpExecArray) => string): CodeFile {
  const edits = Array.from(
    file.code.matchAll(pattern),
    (match): Edit => ({ start: match.index, end: match.index + match[0].length, text: spell(match) }),
  );
  const edited = (source: string): string =>
    edits.map(({ start, text }, at) => source.slice(edits[at - 1]?.end ?? 0, start) + text).join('') +
    source.slice(edits.at(-1)?.end ?? 0);
  return { ...file, text: edited(file.text), code: edited(file.code), edits: [...(file.edits ?? []), edits] };
}

/** For hits in the order of the file: the same, with their offsets in the file as it is on disk. */
export function onDisk<Hit extends { offset: number }>({ edits = [] }: CodeFile, hits: Hit[]): Hit[] {
  return edits.reduceRight(beforeEdits, hits);
}

function beforeEdits<Hit extends { offset: number }>(hits: Hit[], edits: Edit[]): Hit[] {
  let next = 0;
  let shift = 0;
  return hits.map((hit) => {
    for (let edit = edits[next]; edit && edit.start + edit.text.length <= hit.offset + shift; edit = edits[++next])
      shift += edit.end - edit.start - edit.text.length;
    return { ...hit, offset: hit.offset + shift };
  });
}
