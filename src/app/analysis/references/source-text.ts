// Tells the comments and strings of a Java or JavaScript file from its code.
import jsTokens from 'js-tokens';
import { blanked } from '../../../platform/text.ts';

/** Every character keeps its place in `text` and `code`. */
export interface SourceText {
  /** Without comments. */
  text: string;
  /** Also without what is between the delimiters of a string or a regular expression. */
  code: string;
  /** A template is one string, whose substitutions are empty. */
  strings: { value: string; offset: number }[];
}

interface Token {
  type: string;
  value: string;
}

const LITERAL = /String|Template|RegularExpression/;

export function readSource(path: string, source: string): SourceText {
  const read: SourceText = { text: '', code: '', strings: [] };
  const open: SourceText['strings'] = [];
  for (const { type, value } of tokensOf(path, source)) {
    if (type === 'TemplateMiddle' || type === 'TemplateTail') {
      const template = type === 'TemplateTail' ? open.pop() : open.at(-1);
      if (template) template.value += value;
    } else if (type.includes('String') || type.includes('Template')) {
      const string = { value, offset: read.text.length };
      read.strings.push(string);
      if (type === 'TemplateHead') open.push(string);
    }
    const text = type.endsWith('Comment') ? blanked(value) : value;
    read.text += text;
    read.code += LITERAL.test(type) ? emptied(value) : text;
  }
  for (const string of read.strings) string.value = string.value.replace(/^(?:"""|.)|(?:"""|.)$/g, '');
  return read;
}

function emptied(literal: string): string {
  return literal.length > 2 ? literal[0] + blanked(literal.slice(1, -1)) + literal.at(-1) : literal;
}

function tokensOf(path: string, source: string): Iterable<Token> {
  if (path.endsWith('.java')) return javaTokens(source);
  // In TypeScript, `<T>` before a value is a cast and not a tag.
  return /\.[cm]?ts$/.test(path) ? jsTokens(source) : jsTokens(source, { jsx: true });
}

const JAVA_COMMENT_OR_STRING =
  /(\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?)/;

function javaTokens(source: string): Token[] {
  return source.split(JAVA_COMMENT_OR_STRING).map((value, at) => {
    if (at % 2 === 0) return { type: 'Code', value };
    return { type: value.startsWith('/') ? 'Comment' : 'String', value };
  });
}
