import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { Word } from "../generated/workshop";

/** The words that may stand within a line. Those that only start one come from the server. */
export const KEYWORDS = (
  "brain for state parallel initial when otherwise after on enter do exit const var let message resume restart " +
  "set tell and or not in if then else where as until"
).split(" ");
export const CONSTANTS = ["true", "false", "none", "here", "it"];
export const STATE_FOLLOWS = /(->\s*|\b(state|parallel|initial|resume|restart|in)\s+|\btime_in\()$/;
export const STATEMENT_FOLLOWS = /(^|[{}])\s*$/;

const NEW_NAME_FOLLOWS =
  /\b(brain|state|parallel|let|var|const|message|behaviour|choice|sequence|selector|all|race)\s+$/;
/** After these, the list opens before a letter is typed. */
const INVITES_A_LIST = /(\w\.|-> |\brun |\b(succeeded|failed|running|time_in|refused)\()$/;
const ICONS: Record<Word["kind"], string> = {
  sense: "variable",
  field: "property",
  action: "method",
  message: "class",
  event: "class",
  option: "enum",
  function: "function",
  query: "function",
  setting: "constant",
  statement: "keyword",
  type: "type",
  behaviour: "namespace",
  node: "namespace",
};

/** What may be typed at the cursor, from the game's words and the brain's own. */
export function complete(context: CompletionContext, words: Word[]): CompletionResult | null {
  const typed = context.matchBefore(/\w*/);
  const line = context.state.doc.lineAt(context.pos);
  const before = context.state.sliceDoc(line.from, typed?.from);
  const isInCommentOrText = /[#"]/.test(before.replaceAll(/"[^"]*"/g, ""));
  if (!typed || isInCommentOrText || NEW_NAME_FOLLOWS.test(before) || /^\d/.test(typed.text)) return null;
  if (typed.text === "" && !context.explicit && !INVITES_A_LIST.test(before)) return null;
  const options = optionsAfter(before, context.state.doc.toString(), context.pos, words);
  return { from: typed.from, options, validFor: /^\w*$/ };
}

function optionsAfter(before: string, text: string, cursor: number, words: Word[]): Completion[] {
  if (/\bsettings\.$/.test(before)) return offered(words, "setting");
  if (before.endsWith(".")) return [...offered(words, "field"), ...plain(["position", "x", "y"], "property")];
  if (STATE_FOLLOWS.test(before)) return declared(text, "state|parallel", "namespace");
  if (/\brun\s+$/.test(before)) return offered(words, "behaviour");
  if (/\b(succeeded|failed|running)\($/.test(before)) return offered(words, "node");
  if (/\brefused\($/.test(before)) return offered(words, "action");
  if (/\breactive\s+$/.test(before)) return plain(["sequence"], "keyword");
  if (/\bcommitted\s+$/.test(before)) return plain(["selector"], "keyword");
  if (/^\s*team\s+$/.test(before)) return plain(["var"], "keyword");
  if (/\w:\s*$/.test(before)) return offered(words, "type");
  if (/\b(on|tell)\s+$/.test(before)) {
    const events = /\bon\s+$/.test(before) ? offered(words, "event") : [];
    return [...events, ...offered(words, "message"), ...declared(text, "message", "class")];
  }
  if (/\bset\s+$/.test(before)) return declared(text, "var", "variable");
  const actions = offered(words, "action");
  if (/\b(do|enter|exit|keep)\s+$/.test(before)) return [...actions, ...plain(["set", "tell"], "keyword")];

  // The start of a line may also go on with the line above, so values are offered there too.
  const statements = STATEMENT_FOLLOWS.test(before) ? offered(words, "statement") : [];
  const isNoFunction = ({ label }: Completion): boolean =>
    !words.some(({ name, kind }) => name === label && kind === "function");
  const keywords = KEYWORDS.filter((word) => !statements.some(({ label }) => label === word));
  return [
    ...statements.map((statement) => ({ ...statement, boost: 50 })),
    ...actions,
    ...offered(words, "sense", "function", "query", "option"),
    ...declared(text, "let|var|const", "variable").filter(isNoFunction),
    ...parameters(text.slice(0, cursor)),
    ...plain([...keywords, ...CONSTANTS, "settings"], "keyword"),
  ];
}

function offered(words: Word[], ...kinds: Word["kind"][]): Completion[] {
  return words
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ name, kind, detail, about }) => ({
      label: name,
      type: ICONS[kind],
      detail,
      info: about || undefined,
    }));
}

/** The names that follow these keywords in the brain. */
function declared(text: string, keywords: string, type: string): Completion[] {
  const declaration = new RegExp(`(?:^|[{}])[ \\t]*(?:team[ \\t]+)?(${keywords})[ \\t]+(\\w+)`, "gm");
  return [...text.matchAll(declaration)].map(([, detail, label = ""]) => ({ label, type, detail }));
}

/** Those of the behaviour or the function that was begun last. */
function parameters(textBefore: string): Completion[] {
  const [, list = ""] = [...textBefore.matchAll(/\b(?:behaviour|let)\s+\w+\(([^()]*)\)/g)].at(-1) ?? [];
  return plain(list.match(/\w+(?=\s*:)/g) ?? [], "variable");
}

function plain(labels: string[], type: string): Completion[] {
  return labels.map((label) => ({ label, type }));
}
