import { type IndentContext, indentOnInput, indentService } from "@codemirror/language";
import { EditorState, type Extension } from "@codemirror/state";
import { colourField } from "./colours";

const OPENERS = "{([";
const CLOSERS = "})]";
/** A bracket is looked for only so many lines up, which keeps a key quick in a huge text. */
const MOST_LINES = 2000;

/** A key cannot wait for the engine, so this goes by brackets alone. */
export function indentation(): Extension {
  const languageData = { commentTokens: { line: "#" }, indentOnInput: /^\s*[})\]]$/ };
  return [indentService.of(indentAt), indentOnInput(), EditorState.languageData.of(() => [languageData])];
}

/** A line follows the one before it within the same brackets, whatever the author's habit. */
function indentAt(context: IndentContext, position: number): number {
  const { state } = context;
  const next = context.textAfterPos(position).trim()[0];
  const closes = next !== undefined && CLOSERS.includes(next);
  const last = state.doc.lineAt(position).number;
  let depth = 0;
  for (let number = last; number > Math.max(0, last - MOST_LINES); number -= 1) {
    const line = state.doc.line(number);
    const end = Math.min(line.to, position);
    for (let at = end - 1; at >= line.from; at -= 1) {
      const sign = line.text[at - line.from] ?? " ";
      if (CLOSERS.includes(sign) && isCode(state, at)) depth += 1;
      if (OPENERS.includes(sign) && isCode(state, at)) depth -= 1;
      if (depth < 0)
        return context.countColumn(line.text, line.text.search(/\S/)) + (closes ? 0 : context.unit);
    }
    const indent = line.text.slice(0, end - line.from).search(/\S/);
    if (depth === 0 && indent >= 0 && !closes) return context.countColumn(line.text, indent);
  }
  return 0;
}

function isCode(state: EditorState, at: number): boolean {
  let isCode = true;
  state.field(colourField).between(at, at, (_, to, { spec }) => {
    if (at < to && (spec.kind === "comment" || spec.kind === "literal")) isCode = false;
  });
  return isCode;
}
