import type { Extension } from "@codemirror/state";
import { EditorView, hoverTooltip } from "@codemirror/view";
import { render } from "preact";
import { WithCode } from "../../ui/Prose";
import type { Analyse } from "./analyse";

const THEME = EditorView.theme({
  ".cm-meaning": { maxWidth: "min(440px, 90vw)", padding: "4px 8px", overflowWrap: "anywhere" },
  ".cm-meaning code": { fontFamily: "var(--mono)" },
  ".cm-meaning > code": { display: "block", color: "#8fd0ff" },
});

/** Shows what the word under the pointer means. */
export function meanings(analyse: Analyse): Extension {
  const tooltip = hoverTooltip(
    async ({ state }, at) => {
      const answer = await analyse(state.doc.toString(), { type: "meaning", at });
      if (answer?.type !== "meaning") return null;
      const dom = document.createElement("div");
      dom.className = "cm-meaning";
      dom.role = "tooltip";
      render(
        [
          <code key="signature">{answer.signature}</code>,
          <div key="about">
            <WithCode text={answer.about} />
          </div>,
        ],
        dom,
      );
      return { pos: answer.from, end: answer.to, create: () => ({ dom }) };
    },
    { hideOnChange: true },
  );
  return [THEME, tooltip];
}

export function prose(text: string): HTMLElement {
  const element = document.createElement("div");
  render(<WithCode text={text} />, element);
  return element;
}
