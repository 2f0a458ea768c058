/**
 * Under each reason, properties as `Forms$Widget.TabIndex`, by their stored names. A type stands for its subtypes too, and
 * `*` for any letters. A part that is listed takes along all that is inside it. `Type.Field=Value` lets one value of a
 * choice read like another.
 */
export type CosmeticList = Record<string, string[]>;
