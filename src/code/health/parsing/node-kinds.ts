/**
 * What a kind of syntax node means to the measures. A `block` is a decision that nests, a `switch` only nests, and a
 * `branch` only decides. An `operator` is a branch that the grammar has no named node for.
 */
export type Meaning = 'function' | 'block' | 'switch' | 'branch' | 'operator' | 'comment' | 'literal' | 'import';

export type NodeKinds = ReadonlyMap<string, Meaning>;

function kinds(byMeaning: Partial<Record<Meaning, string>>): NodeKinds {
  const entries = Object.entries(byMeaning) as [Meaning, string][];
  return new Map(entries.flatMap(([meaning, names]) => names.split(' ').map((name) => [name, meaning] as const)));
}

const LOOPS_AND_IF = 'if_statement for_statement while_statement do_statement';

const SCRIPT = kinds({
  function:
    'function_declaration function_expression generator_function generator_function_declaration arrow_function method_definition',
  block: `${LOOPS_AND_IF} for_in_statement catch_clause`,
  switch: 'switch_statement',
  branch: 'switch_case ternary_expression',
  operator: '&& || ?? &&= ||= ??=',
  comment: 'comment',
  literal: 'string_fragment regex_pattern jsx_text',
});

/** A lambda in Java, C#, Python, Rust or Ruby counts towards the function that holds it. */
export const NODE_KINDS: ReadonlyMap<string, NodeKinds> = new Map(
  Object.entries({
    typescript: SCRIPT,
    tsx: SCRIPT,
    javascript: SCRIPT,
    java: kinds({
      function: 'method_declaration constructor_declaration compact_constructor_declaration',
      block: `${LOOPS_AND_IF} enhanced_for_statement catch_clause`,
      switch: 'switch_expression',
      branch: 'ternary_expression',
      operator: '&& || case',
      comment: 'line_comment block_comment',
      literal: 'string_fragment multiline_string_fragment character_literal',
    }),
    python: kinds({
      function: 'function_definition',
      block: 'if_statement for_statement while_statement except_clause',
      switch: 'match_statement',
      branch: 'elif_clause conditional_expression boolean_operator for_in_clause if_clause case_clause',
      comment: 'comment',
      literal: 'string_content',
      import: 'import_statement import_from_statement',
    }),
    go: kinds({
      function: 'function_declaration method_declaration func_literal',
      block: 'if_statement for_statement',
      switch: 'expression_switch_statement type_switch_statement select_statement',
      operator: '&& || case',
      comment: 'comment',
      literal: 'interpreted_string_literal raw_string_literal rune_literal',
    }),
    csharp: kinds({
      function:
        'method_declaration constructor_declaration destructor_declaration operator_declaration conversion_operator_declaration local_function_statement accessor_declaration',
      block: `${LOOPS_AND_IF} foreach_statement catch_clause`,
      switch: 'switch_statement switch_expression',
      branch: 'conditional_expression switch_expression_arm',
      operator: '&& || ?? ??= case',
      comment: 'comment',
      literal: 'string_literal verbatim_string_literal raw_string_content string_content character_literal',
    }),
    rust: kinds({
      function: 'function_item',
      block: 'if_expression for_expression while_expression loop_expression',
      switch: 'match_expression',
      branch: 'match_arm try_expression',
      operator: '&& ||',
      comment: 'line_comment block_comment',
      literal: 'string_content char_literal',
    }),
    ruby: kinds({
      function: 'method singleton_method',
      block: 'if unless while until for rescue',
      switch: 'case case_match',
      branch:
        'elsif when in_clause conditional if_modifier unless_modifier while_modifier until_modifier rescue_modifier',
      operator: '&& || and or &&= ||=',
      comment: 'comment',
      literal: 'string_content heredoc_content',
    }),
    php: kinds({
      function: 'function_definition method_declaration anonymous_function arrow_function',
      block: `${LOOPS_AND_IF} foreach_statement catch_clause`,
      switch: 'switch_statement match_expression',
      branch: 'else_if_clause case_statement conditional_expression match_conditional_expression',
      operator: '&& || ?? ??= and or',
      comment: 'comment',
      literal: 'string_content',
    }),
  }),
);
