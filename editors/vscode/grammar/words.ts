/** The language's keywords, by the place in which each is one. A test holds them to the parser's. */

/** Each starts a statement or a node, and values, actions or nothing follow it. */
export const PLAIN_STATEMENTS = (
  "when otherwise after enter do exit best score margin " +
  "if invert try repeat retry timeout cooldown check keep wait"
).split(" ");

/** Each starts a node, which may have a name. */
export const COMPOSITES = ["reactive sequence", "committed selector", "sequence", "selector", "all", "race"];

/** Each starts a statement whose next word is a name, which gets this scope. */
export const NAMING_STATEMENTS = [
  { words: ["brain"], keyword: "storage.type", name: "entity.name.namespace" },
  { words: ["state", "parallel"], keyword: "storage.type", name: "entity.name.type.state" },
  { words: ["const"], keyword: "storage.type", name: "variable.other.constant" },
  { words: ["team var", "var", "let", "sense", "field"], keyword: "storage.type", name: "variable.other" },
  {
    words: ["behaviour", "action", "query", "message"],
    keyword: "storage.type",
    name: "entity.name.function",
  },
  { words: ["initial"], keyword: "keyword.control", name: "entity.name.type.state" },
  { words: ["on", "run"], keyword: "keyword.control", name: "entity.name.function" },
];

/** Each is a keyword after a value, where it starts the next part of the statement. */
export const CLAUSES = ["for", "do", "if", "then", "else", "when", "until", "costs"];

/** Each is a keyword between two values. */
export const OPERATORS = ["and", "or", "where", "as"];

/** After `not`, `in` or `if`, one of these makes that word a name, if a value follows it. */
export const JOINING_WORDS = [...OPERATORS, "for", "do", "if", "then", "else"];

export const LITERALS = ["true", "false", "none", "here"];
