/**
 * The TextMate grammar of brains, which the build writes out as JSON.
 *
 * No word is reserved, so a word is a keyword only where the parser would take it for one. To that end every keyword and
 * every symbol swallows the spaces after it. A word then follows a value exactly if the last token ends in a letter, a
 * digit, a closing bracket or a quote.
 */

import {
  CLAUSES,
  COMPOSITES,
  JOINING_WORDS,
  LITERALS,
  NAMING_STATEMENTS,
  OPERATORS,
  PLAIN_STATEMENTS,
} from "./words.ts";

type Captures = Record<number, { name: string }>;

interface Rule {
  name?: string;
  include?: string;
  match?: string;
  captures?: Captures;
  begin?: string;
  beginCaptures?: Captures;
  end?: string;
  while?: string;
  patterns?: Rule[];
}

const re = String.raw;
const NAME = re`[\p{L}_]\w*`;
const SPACES = re`[ \t]*`;
const GAP = re`[ \t]+`;
const AFTER_VALUE = re`(?<=[\w)\]"])`;
const STATEMENT_END = "(?=[{}#]|$)";

/** One group, which matches any of these as a whole word. */
function oneOf(words: string[]): string {
  return re`\b(${words.join("|").replaceAll(" ", GAP)})\b`;
}

/** A name, and not the `and` of `not and ready`, where `not` is a sense. */
const OPERAND_NAME = re`(?!(?:${JOINING_WORDS.join("|")})${GAP}[\w(])${NAME}`;

/** The scope of each group, in order. */
function captures(scopes: string[]): Captures {
  return Object.fromEntries(scopes.map((scope, index) => [index + 1, { name: `${scope}.brain` }]));
}

function token(match: string, ...scopes: string[]): Rule {
  return { match, captures: captures(scopes) };
}

function statement(begin: string, ...scopes: string[]): Rule {
  return { begin, beginCaptures: captures(scopes), end: STATEMENT_END, patterns: [{ include: "#value" }] };
}

const comment = token("(#.*)", "comment.line.number-sign");

/** It goes over line ends, until `line` ends it. A brace means that its closing bracket was forgotten. */
const brackets: Rule = {
  begin: re`[(\[]`,
  end: re`[)\]]|(?=[{}])`,
  patterns: [
    comment,
    token(`^${SPACES}${oneOf(OPERATORS)}${GAP}(?=[\\w("\\[-])`, "keyword.operator.wordlike"),
    token(`^${SPACES}${oneOf(["then", "else"])}${GAP}(?=[\\w("\\[-])`, "keyword.control"),
    { include: "#value" },
  ],
};

const value: Rule[] = [
  token(`${AFTER_VALUE}${SPACES}${oneOf(OPERATORS)}${SPACES}`, "keyword.operator.wordlike"),
  token(`${AFTER_VALUE}${SPACES}${oneOf(CLAUSES)}${SPACES}`, "keyword.control"),
  token(
    `(->)${SPACES}(?:${oneOf(["resume", "restart"])}${GAP}(?=${OPERAND_NAME}))?(${NAME})?`,
    "keyword.operator.arrow",
    "keyword.control",
    "entity.name.type.state",
  ),
  token(
    `:${SPACES}(?:${oneOf(["optional"])}${GAP}(?=${NAME}))?(${NAME})`,
    "storage.modifier",
    "support.type",
  ),
  token(re`${oneOf(["not"])}${SPACES}(?=${OPERAND_NAME}|[\d"(-])`, "keyword.operator.wordlike"),
  token(re`${oneOf(["if"])}${SPACES}(?=${OPERAND_NAME}|[\d"(-])`, "keyword.control"),
  token(`${oneOf(["in"])}${GAP}(${OPERAND_NAME})`, "keyword.operator.wordlike", "entity.name.type.state"),
  token(`${oneOf(["set"])}${GAP}(${OPERAND_NAME})`, "keyword.control", "variable.other"),
  token(`${oneOf(["tell"])}${GAP}(${OPERAND_NAME})`, "keyword.control", "entity.name.function"),
  token(re`((?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?[a-z]*)`, "constant.numeric"),
  token('("[^"]*"?)', "string.quoted.double"),
  token(re`\.${SPACES}(${NAME})`, "variable.other.property"),
  token(re`(${NAME})(?=${SPACES}\()`, "entity.name.function"),
  token(oneOf(LITERALS), "constant.language"),
  token(oneOf(["it", "settings"]), "variable.language"),
  token(`(${NAME})`, "variable.other"),
  token(`([<>=!]=|[-+*/%<>=])${SPACES}`, "keyword.operator"),
  brackets,
];

/** Its options are names, though they start lines. Two words in a row mean that its `}` was forgotten. */
const choice: Rule = {
  begin: `${SPACES}${oneOf(["choice"])}${GAP}(${NAME})`,
  beginCaptures: captures(["storage.type", "entity.name.type"]),
  end: re`\}|^(?=${SPACES}${NAME}${GAP}[^\s,}#])`,
  patterns: [comment, token(`(${NAME})`, "variable.other.enummember")],
};

const statements: Rule[] = [
  comment,
  choice,
  statement(re`${oneOf(["let"])}${GAP}(${NAME})(?=${SPACES}\()`, "storage.type", "entity.name.function"),
  ...NAMING_STATEMENTS.map(({ words, keyword, name }) =>
    statement(`${oneOf(words)}${SPACES}(${NAME})?`, keyword, name),
  ),
  statement(`${oneOf(COMPOSITES)}${SPACES}(${NAME})?`, "keyword.control", "entity.name.section"),
  statement(re`${oneOf(["wait until"])}${SPACES}(?=[^\s}#])`, "keyword.control"),
  statement(`${oneOf(PLAIN_STATEMENTS)}${SPACES}`, "keyword.control"),
  // The rest of a line that starts with any other word has no statement in it either.
  statement(`(${NAME})`, "variable.other"),
];

/** A line, with those below it that are indented further: only they can go on with a bracket that it left open. */
function line(indent: string): Rule {
  return {
    begin: re`^(${indent})(?=[^\s#])`,
    while: re`^(?=\1[ \t]|\s*(?:[)\]#]|$))`,
    patterns: [{ include: "#indentedLine" }, { include: "#statements" }],
  };
}

export const grammar = {
  name: "Hivestate Brain",
  scopeName: "source.brain",
  patterns: [comment, choice, line(SPACES)],
  repository: {
    indentedLine: line(GAP),
    statements: { patterns: statements },
    value: { patterns: value },
  },
};
