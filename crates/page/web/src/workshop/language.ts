import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import type { Word } from "../generated/workshop";

const KEYWORDS = (
  "brain for state parallel initial when otherwise after on enter do exit const var let message resume restart " +
  "set tell and or not in if then else where as"
).split(" ");
const CONSTANTS = ["true", "false", "none", "here", "it"];
const STATE_FOLLOWS = /(->\s*|\b(state|parallel|initial|resume|restart|in)\s+)$/;
const ICONS = {
  sense: "variable",
  field: "property",
  action: "method",
  message: "class",
  option: "enum",
  function: "function",
};

const STYLES: Partial<Record<Word["kind"], string>> = { action: "labelName", option: "atom" };

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "#8b94aa" },
  { tag: tags.keyword, color: "#d0a8ff" },
  { tag: [tags.number, tags.atom, tags.string], color: "#ffb380" },
  { tag: tags.className, color: "#ffc53d", fontWeight: "bold" },
  { tag: tags.propertyName, color: "#8fd0ff" },
  { tag: tags.labelName, color: "#8ee6a3" },
]);

/** Highlighting and completion for the brains of a game with these words. */
export function brainLanguage(words: Word[]): Extension {
  const styles = new Map(words.map(({ name, kind }) => [name, STYLES[kind] ?? "propertyName"]));
  const language = StreamLanguage.define({
    token(stream) {
      if (stream.match(/^#.*/)) return "comment";
      if (stream.match(/^"[^"]*"?/)) return "string";
      if (stream.match(/^\d[\d.]*\w*/)) return "number";
      if (!stream.match(/^[\p{L}_][\p{L}\d_]*/u)) {
        stream.next();
        return null;
      }
      const word = stream.current();
      if (KEYWORDS.includes(word)) return "keyword";
      const before = stream.string.slice(Math.max(0, stream.start - 20), stream.start);
      if (STATE_FOLLOWS.test(before)) return "className";
      return CONSTANTS.includes(word) ? "atom" : (styles.get(word) ?? null);
    },
    languageData: {
      commentTokens: { line: "#" },
      autocomplete: (context: CompletionContext) => complete(context, words),
    },
  });
  return [language, syntaxHighlighting(COLOURS)];
}

function complete(context: CompletionContext, words: Word[]): CompletionResult | null {
  const typed = context.matchBefore(/\w*/);
  const line = context.state.doc.lineAt(context.pos);
  const before = context.state.sliceDoc(line.from, typed?.from);
  const isInComment = before.includes("#");
  const isNewName = /\b(brain|state|parallel|let|var|const|message)\s+$/.test(before);
  if (!typed || isInComment || isNewName || /^\d/.test(typed.text)) return null;
  if (typed.text === "" && !context.explicit && !/(\w\.|-> )$/.test(before)) return null;

  const declared = (keywords: string, type: string): Completion[] => {
    const declaration = new RegExp(`(?:^|[{}])[ \\t]*(${keywords})[ \\t]+(\\w+)`, "gm");
    const matches = [...context.state.doc.toString().matchAll(declaration)];
    return matches.map(([, detail, label = ""]) => ({ label, type, detail }));
  };
  const offered = (...kinds: Word["kind"][]): Completion[] =>
    words
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ name, kind, detail, about }) => ({
        label: name,
        type: ICONS[kind],
        detail,
        info: about || undefined,
      }));
  const plain = (labels: string[], type: string): Completion[] => labels.map((label) => ({ label, type }));
  const options = (): Completion[] => {
    if (before.endsWith(".")) return [...offered("field"), ...plain(["position", "x", "y"], "property")];
    if (STATE_FOLLOWS.test(before)) return declared("state|parallel", "namespace");
    if (/\b(on|tell)\s+$/.test(before)) return [...offered("message"), ...declared("message", "class")];
    if (/\bset\s+$/.test(before)) return declared("var", "variable");
    if (/\b(do|enter|exit)\s+$/.test(before))
      return [...offered("action"), ...plain(["set", "tell"], "keyword")];
    const values = [
      ...offered("sense", "function", "option", "action"),
      ...declared("let|var|const", "variable"),
    ];
    return [...values, ...plain([...KEYWORDS, ...CONSTANTS], "keyword")];
  };
  return { from: typed.from, options: options(), validFor: /^\w*$/ };
}
