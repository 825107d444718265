import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { isKeyword, keywordsIn, tokenize } from "./tokens.ts";

/** The texts of the files with this ending, in a folder of the repository or below it. */
function filesIn(folder: string, ending: string): Map<string, string> {
  const root = join(import.meta.dirname, "../../..", folder);
  const names = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(ending),
  );
  return new Map(names.map((name) => [name, readFileSync(join(root, name), "utf8")]));
}

/** In these, the keywords are the words in capitals. */
const CASES = [
  "BRAIN state FOR best",
  "TEAM VAR var: point",
  "SENSE all: OPTIONAL number\nSENSE race: optional",
  "FIELD field: bool\nACTION action(on: point)\nMESSAGE message",
  "QUERY query(for: point, do: point): number COSTS costs",
  "CONST const = 1\nLET let(if: number) = IF when THEN then ELSE 0",
  "WHEN score > all AND NOT best FOR 2s -> RESUME state DO wait, SET set = 1, TELL tell IF exit",
  "WHEN not AND in OR for -> resume",
  "WHEN foe.and AND foe.if -> restart DO stop",
  "WHEN IN when AND NOT(keep) -> RESTART do",
  "WHEN any(enemies AS as WHERE where.hp < 3) -> a",
  "ON on(when, at) WHEN when -> a",
  "AFTER 2s -> a\nOTHERWISE -> otherwise\nINITIAL initial",
  "STATE a { DO stop } PARALLEL b { ENTER enter }",
  "STATE a\n{\n\tEXIT set\r\n\tDO tell IF set\r\n}",
  "BEST {\n  SCORE score * margin IF all -> best\n  MARGIN margin\n}",
  "BEHAVIOUR run(all: thing) { REACTIVE SEQUENCE race { CHECK check } }",
  "COMMITTED SELECTOR { IF all { TRY { RUN run } } }",
  "ALL all { WAIT UNTIL until }\nRACE { WAIT until }",
  "DO go UNTIL until\nKEEP keep",
  "REPEAT retry { RETRY 2 { INVERT { TIMEOUT 1s { COOLDOWN timeout { DO do } } } } }",
  "CHOICE role { all, best }\nCHOICE mood {\nscore\nwait, run\n}\nSTATE a {}",
  "LET a = max(\n  score,\n\n  # when\n  all\n)\nWHEN a -> b",
  "STATE a {\n  WHEN (hurt\n    AND best\n    OR all) -> b\n  DO stop\n}",
  "LET états = 1\nWHEN étatsor OR doé -> whenever\nwhenever all",
  'DO log("when # and", all) IF a # when',
  // Half typed.
  "WHEN any(enemies -> a\nSTATE a {\n  DO go([here\n  DO stop\n}\nBEST {",
  'DO log("open\nDO stop',
  "CHOICE role { a,\nSTATE b {}",
  "WHEN a ->\nSTATE\nDO",
];

const marked = (text: string): string[] => text.match(/\b[A-Z]+\b/g)?.map((word) => word.toLowerCase()) ?? [];

describe("a word is a keyword only in its place", () => {
  test.each(CASES)("%j", (text) => {
    const tokens = tokenize(text.toLowerCase()).flat();
    const shown = tokens.map((token) => (isKeyword(token) ? token.text.toUpperCase() : token.text));
    expect(shown.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
  });
});

test.each([
  ["when hp < 1.5e3 for 500ms -> flee", "1.5e3", "constant.numeric"],
  ["when hp < 30 for 500ms -> flee", "500ms", "constant.numeric"],
  ["when hp < .5 -> flee", ".5", "constant.numeric"],
  ["when hp2 < 30 -> flee", "hp2", "variable.other"],
  ["when hp < 30 -> flee", "flee", "entity.name.type.state"],
  ["when in flee do stop", "flee", "entity.name.type.state"],
  ["state größe {", "größe", "entity.name.type.state"],
  ["do move_to(here)", "move_to", "entity.name.function"],
  ["do move_to(here)", "here", "constant.language"],
  ["do mark(foe.here)", "here", "variable.other.property"],
  ["let danger(foe: thing) = 1", "danger", "entity.name.function"],
  ["let danger(foe: thing) = 1", "thing", "support.type"],
  ["const weak = 40", "weak", "variable.other.constant"],
  ["choice role { raider }", "raider", "variable.other.enummember"],
  ['do log("a # 🐝") # b', '"a # 🐝"', "string.quoted.double"],
  ['do stop # "b" {', '# "b" {', "comment.line.number-sign"],
])("in `%s`, %s is %s", (line, text, scope) => {
  expect(tokenize(line)[0]).toContainEqual({ text, scope });
});

describe("the parser's keywords", () => {
  const sources = filesIn("crates/brain/src/syntax", ".rs");
  const statements = [
    ...(sources.get("keywords.rs") ?? "").matchAll(/\(\s*"([a-z]+)",\s*"([^"]+)",?\s*\),/g),
  ];

  test("each statement is highlighted as the parser's table shows it", () => {
    expect(statements.length).toBeGreaterThan(40);
    for (const [, word, usage = ""] of statements) {
      expect(keywordsIn(usage)[0], usage).toBe(word);
    }
  });

  test("they are all in the cases above, and nothing else is", () => {
    const words = new Set(statements.map(([, word]) => word));
    const comparisons =
      /(?:clause|expect|eat|name_follows)\("([a-z]+)"|text == "([a-z]+)"|"([a-z]+)"(?: if .*)? =>/g;
    for (const source of sources.values()) {
      for (const [, ...groups] of source.matchAll(comparisons)) words.add(groups.find(Boolean));
    }
    // The parser knows the first three only to say what to write instead, and the last two are units.
    for (const word of ["elif", "fallback", "behavior", "s", "ms"]) words.delete(word);
    expect([...new Set(CASES.flatMap(marked))].sort()).toEqual([...words].sort());
  });
});

describe("the built-in brains", () => {
  const brains = filesIn("crates/games", ".brain");

  test("are found", () => expect(brains.size).toBeGreaterThan(50));

  test.each([...brains])("%s", (_, text) => {
    let openBrackets = 0;
    for (const line of tokenize(text)) {
      const code = line.filter((token) => !/^(comment|string)/.test(token.scope));
      const [first] = line;
      if (first && code.includes(first) && /^\w/.test(first.text)) {
        const startsStatement = openBrackets === 0 && first.scope !== "variable.other.enummember";
        const goesOn = ["and", "or", "where", "not", "if", "then", "else", "in"].includes(first.text);
        expect(isKeyword(first), JSON.stringify(line)).toBe(startsStatement || goesOn);
      }
      for (const token of code) {
        // All but punctuation has a colour, and no built-in brain uses an operator as a name.
        if (token.scope === "source") expect(token.text).toMatch(/^[\s(){}[\],.:]+$/);
        if (/^(and|or|not|where|if|then|else|until)$/.test(token.text)) expect(isKeyword(token)).toBe(true);
        openBrackets += token.text.split(/[([]/).length - token.text.split(/[)\]]/).length;
      }
    }
  });
});
