import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  completionKeymap,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import type { Suggestion, WordKind } from "../../generated/workshop";
import type { Analyse } from "./analyse";
import { prose } from "./meanings";

const ICONS: Partial<Record<WordKind, string>> = {
  sense: "variable",
  value: "variable",
  field: "property",
  action: "method",
  message: "class",
  event: "class",
  option: "enum",
  function: "function",
  query: "function",
  setting: "constant",
  literal: "constant",
  statement: "keyword",
  type: "type",
  title: "namespace",
};

/** Lists what the engine says may be typed at the cursor. */
export function completion(analyse: Analyse): Extension {
  const keys = [
    ...completionKeymap.filter(({ key }) => key !== "Enter"),
    { key: "Enter", run: acceptIfPicked },
    { key: "Tab", run: acceptCompletion },
  ];
  return [
    autocompletion({ override: [(context) => complete(context, analyse)], defaultKeymap: false }),
    Prec.highest(keymap.of(keys)),
  ];
}

/** A statement mostly ends in a word, so the list is open when Enter is meant to end the line. */
function acceptIfPicked(view: EditorView): boolean {
  const hasMovedInList = (selectedCompletionIndex(view.state) ?? 0) > 0;
  return hasMovedInList && acceptCompletion(view);
}

async function complete(
  { state, pos, explicit }: CompletionContext,
  analyse: Analyse,
): Promise<CompletionResult | null> {
  const answer = await analyse(state.doc.toString(), { type: "completions", at: pos });
  if (answer?.type !== "completions") return null;
  if (answer.from === pos && !explicit && !answer.is_invited) return null;
  return { from: answer.from, options: answer.suggestions.map(option), validFor: /^\p{ID_Continue}*$/u };
}

function option({ word: { name, kind, detail, about }, fits }: Suggestion, position: number): Completion {
  return {
    label: name,
    type: ICONS[kind],
    detail,
    info: about ? () => prose(about) : undefined,
    boost: fits ? 1 : 0,
    sortText: String(position).padStart(5, "0"),
  };
}
