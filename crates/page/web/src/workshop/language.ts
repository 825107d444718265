import type { CompletionContext } from "@codemirror/autocomplete";
import {
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import type { Word } from "../generated/workshop";
import { CONSTANTS, complete, KEYWORDS, STATE_FOLLOWS, STATEMENT_FOLLOWS } from "./completion";

/** The name of a behaviour, a node or a type comes next. */
const TITLE_FOLLOWS =
  /\b(behaviour|run|sequence|selector|all|race|choice)\s+$|\b(succeeded|failed|running)\($/;
const SECOND_WORD_FOLLOWS = /\b(reactive|committed|team)\s+$/;
const STARTS_WITH_CLOSER = /^\s*[})\]]/;

const STYLES: Partial<Record<Word["kind"], string>> = { action: "labelName", option: "atom", type: "atom" };

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "#8b94aa" },
  { tag: tags.keyword, color: "#d0a8ff" },
  { tag: [tags.number, tags.atom, tags.string], color: "#ffb380" },
  { tag: tags.className, color: "#ffc53d", fontWeight: "bold" },
  { tag: tags.propertyName, color: "#8fd0ff" },
  { tag: tags.labelName, color: "#8ee6a3" },
]);

/** A bracket that is still open. Each is left as it is, so that the editor can share it between lines. */
interface Bracket {
  readonly isBrace: boolean;
  /** The indentation of its own line. */
  readonly outside: number;
  /** The indentation of the latest line within it. A new line follows that, whatever the author's habit. */
  readonly inside?: number;
  readonly outer?: Bracket;
}

interface Reading {
  open?: Bracket;
}

/** Highlighting, indentation and completion for the brains of a game with these words. A text adds its own. */
export function brainLanguage(words: Word[], ownWords: () => Word[]): Extension {
  const statements = new Set(words.filter(({ kind }) => kind === "statement").map(({ name }) => name));
  const names = words.filter(({ kind }) => kind !== "statement");
  const styles = new Map(names.map(({ name, kind }) => [name, STYLES[kind] ?? "propertyName"]));
  styles.set("settings", "propertyName");
  const language = StreamLanguage.define<Reading>({
    startState: () => ({}),
    token(stream, reading) {
      if (stream.sol() && reading.open && stream.string.trim() !== "") {
        reading.open = { ...reading.open, inside: stream.indentation() };
      }
      if (stream.eatSpace()) return null;
      if (stream.match(/^#.*/)) return "comment";
      if (stream.match(/^"[^"]*"?/)) return "string";
      if (stream.match(/^\d[\d.]*\w*/)) return "number";
      if (!stream.match(/^[\p{L}_][\p{L}\d_]*/u)) {
        readSign(stream, reading);
        return null;
      }
      const word = stream.current();
      if (KEYWORDS.includes(word)) return "keyword";
      const before = stream.string.slice(Math.max(0, stream.start - 200), stream.start);
      // No word is reserved, so `score` or `all` is a keyword only where a statement starts.
      const isAtStart = reading.open?.isBrace !== false && STATEMENT_FOLLOWS.test(before);
      if (statements.has(word) && (isAtStart || SECOND_WORD_FOLLOWS.test(before))) return "keyword";
      if (STATE_FOLLOWS.test(before) || TITLE_FOLLOWS.test(before)) return "className";
      return CONSTANTS.includes(word) ? "atom" : (styles.get(word) ?? null);
    },
    indent({ open }, textAfter, { unit }) {
      if (!open) return 0;
      return STARTS_WITH_CLOSER.test(textAfter) ? open.outside : (open.inside ?? open.outside + unit);
    },
    languageData: {
      commentTokens: { line: "#" },
      indentOnInput: /^\s*[})\]]$/,
      autocomplete: (context: CompletionContext) => complete(context, [...ownWords(), ...words]),
    },
  });
  return [language, syntaxHighlighting(COLOURS), indentOnInput()];
}

function readSign(stream: StringStream, reading: Reading): void {
  const sign = stream.next() ?? " ";
  if ("{([".includes(sign)) {
    reading.open = { isBrace: sign === "{", outside: stream.indentation(), outer: reading.open };
  } else if ("})]".includes(sign)) {
    reading.open = reading.open?.outer;
  }
}
