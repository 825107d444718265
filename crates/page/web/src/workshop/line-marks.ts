import { type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutter } from "@codemirror/view";
import type { Explanation, Fate, NodeStatus } from "../generated/brain";
import { fateInWords } from "./fates";
import { STATUSES } from "./trees/statuses";

/** A line may have several results, as a behaviour's lines do. The one that comes first here is shown. */
const ORDER: NodeStatus[] = ["running", "halted", "succeeded", "failed", "not_run"];
/** A rule borrows the sign of the nearest status. */
const SIGNS: Record<Fate["kind"], NodeStatus> = {
  fired: "succeeded",
  held: "succeeded",
  false: "failed",
  unscored: "failed",
  beaten: "halted",
  outscored: "halted",
  waiting: "not_run",
  unheard: "not_run",
};
const SVG = "http://www.w3.org/2000/svg";

const THEME = EditorView.theme({
  ".cm-results .cm-gutterElement": { width: "15px", paddingTop: "3px" },
  ".cm-results svg": { display: "block", width: "12px", stroke: "currentcolor", strokeWidth: "3.5" },
  ".cm-results .running": { color: "var(--accent)" },
  ".cm-results .succeeded": { color: "var(--good)" },
  ".cm-results .failed": { color: "var(--bad)" },
  ".cm-results .halted": { color: "var(--beaten)" },
  ".cm-results .not_run": { color: "var(--muted)" },
  ".cm-line.cm-running": { background: "rgb(255 197 61 / 0.13)" },
});

class Result extends GutterMarker {
  constructor(
    readonly status: NodeStatus,
    readonly reason: string,
  ) {
    super();
  }

  eq(other: Result): boolean {
    return other.status === this.status && other.reason === this.reason;
  }

  toDOM(): Node {
    const { sign, isFilled } = STATUSES[this.status];
    const mark = document.createElement("div");
    mark.className = this.status;
    mark.title = this.reason;
    const picture = mark.appendChild(document.createElementNS(SVG, "svg"));
    picture.setAttribute("viewBox", "0 0 24 24");
    const path = picture.appendChild(document.createElementNS(SVG, "path"));
    path.setAttribute("d", sign);
    path.setAttribute("fill", isFilled ? "currentcolor" : "none");
    return mark;
  }
}

const setResults = StateEffect.define<RangeSet<Result>>();

const results = StateField.define<RangeSet<Result>>({
  create: () => RangeSet.empty,
  update(old, { effects, docChanged }) {
    const latest = effects.findLast((effect) => effect.is(setResults));
    return latest?.value ?? (docChanged ? RangeSet.empty : old);
  },
});

const RUNNING_LINE = Decoration.line({ class: "cm-running" });

/** A column beside the text, with what became of the rule or the node on each line. */
export function lineMarks(): Extension {
  return [
    THEME,
    results,
    gutter({ class: "cm-results", markers: (view) => view.state.field(results) }),
    EditorView.decorations.from(results, (marks) => {
      const lines = [];
      for (const cursor = marks.iter(); cursor.value; cursor.next()) {
        if (cursor.value.status === "running") lines.push(RUNNING_LINE.range(cursor.from));
      }
      return Decoration.set(lines);
    }),
  ];
}

/** The think must be of the very text in the editor. Without one, the marks go. */
export function markLines(view: EditorView, think: Explanation | undefined): void {
  if (!think && view.state.field(results).size === 0) return;
  const byLine = new Map<number, Result>();
  const offer = (line: number, result: Result): void => {
    const rival = byLine.get(line);
    if (!rival || ORDER.indexOf(result.status) < ORDER.indexOf(rival.status)) byLine.set(line, result);
  };
  for (const { line, fate } of think?.verdicts ?? [])
    offer(line, new Result(SIGNS[fate.kind], fateInWords(fate)));
  for (const { line, status, why } of think?.nodes ?? []) {
    offer(line, new Result(status, `${STATUSES[status].word}: ${why}`));
  }
  const { doc } = view.state;
  const inText = [...byLine].filter(([line]) => line >= 1 && line <= doc.lines);
  const ranges = inText.map(([line, result]) => result.range(doc.line(line).from));
  view.dispatch({ effects: setResults.of(RangeSet.of(ranges, true)) });
}
