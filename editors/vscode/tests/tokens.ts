/** Highlights a text with the libraries that VS Code uses. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { grammar } from "../grammar/brain.ts";

export interface Token {
  text: string;
  /** The innermost, without its final `.brain`. It is `source` for a token with no colour. */
  scope: string;
}

await oniguruma.loadWASM(
  readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")),
);

const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => textmate.parseRawGrammar(JSON.stringify(grammar), "brain.json"),
});
const loaded = await registry.loadGrammar("source.brain");

/** The tokens of each line, without the spaces. */
export function tokenize(text: string): Token[][] {
  if (!loaded) throw new Error("The grammar did not load.");
  const lines = [];
  let state = textmate.INITIAL;
  for (const line of text.split(/\r?\n/)) {
    const result = loaded.tokenizeLine(line, state);
    state = result.ruleStack;
    const tokens = result.tokens.map((token) => ({
      text: line.slice(token.startIndex, token.endIndex).trim(),
      scope: token.scopes.at(-1)?.replace(/\.brain$/, "") ?? "",
    }));
    lines.push(tokens.filter((token) => token.text !== ""));
  }
  return lines;
}

export function isKeyword(token: Token): boolean {
  return /^(keyword|storage)/.test(token.scope) && /^\w/.test(token.text);
}

export function keywordsIn(text: string): string[] {
  return tokenize(text)
    .flat()
    .filter(isKeyword)
    .flatMap((token) => token.text.split(/\s+/));
}
