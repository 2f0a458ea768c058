import { brief } from '../platform/text.ts';

/**
 * A text for a Mermaid label. Mermaid reads `#NUMBER;` as a character, so no name can end its label, or be taken for
 * HTML or Markdown. Only what stands inside a word or a path is left as it is.
 */
export function mermaidText(text: string): string {
  return brief(text, 200).replace(
    /[^\p{L}\p{N} ./_-]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^-|\.(?= )/gu,
    (sign) => `#${sign.codePointAt(0)};`,
  );
}
