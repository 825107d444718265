import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Fate, Term, Verdict } from "../generated/brain";
import type { BotThought, Inspection } from "../generated/sim";
import { keepFocusAway } from "../ui/Button";
import { Log } from "./Senses";
import type { Workshop } from "./workshop";

const RUST_GIVES_NO_REASONS =
  "This mind is written in Rust, and gave no reasons. It can give them from its explain() method. The Senses tab shows what it knew.";

interface Props {
  workshop: Workshop;
  inspection: Inspection;
  /** Whether this page plays the inspected agent. */
  isPiloted: boolean;
}

/** Each rule of the last think, with the values in its guard and its fate. */
export function Why({ workshop, inspection, isPiloted }: Props): JSX.Element {
  const { explanation, side } = inspection;
  const list = useRef<HTMLOListElement>(null);
  // Only at first: a list that followed every think could not be read.
  useLayoutEffect(() => {
    list.current?.querySelector(".beaten")?.scrollIntoView({ block: "nearest" });
    list.current?.querySelector(".fired, .held")?.scrollIntoView({ block: "nearest" });
  }, []);
  if (inspection.bot) return <BotReasons thought={inspection.bot} inspection={inspection} />;
  if (!explanation) {
    const isRust = workshop.minds.value[side ?? 0]?.is_rust === true;
    return <p class="aside">{isRust && !isPiloted ? RUST_GIVES_NO_REASONS : "A person plays this agent."}</p>;
  }
  const unheard = explanation.verdicts.filter(({ fate }) => fate.kind === "unheard");
  const tried = explanation.verdicts.filter(({ fate }) => fate.kind !== "unheard");
  // The findings count the lines of the brain that plays now.
  const isReplaced = workshop.status.value?.replaced_brain != null;
  const findings = isReplaced ? [] : (workshop.minds.value[side ?? 0]?.brain?.findings ?? []);
  return (
    <>
      {isReplaced && (
        <p class="warning">This think came before the edit. Step on to see the new brain think.</p>
      )}
      <ol ref={list} class="verdicts" aria-label="Rules">
        {[...tried, ...unheard].map((verdict, _, all) => (
          <Rule
            key={`${verdict.rule}.${all.filter(({ rule }) => rule === verdict.rule).indexOf(verdict)}`}
            verdict={verdict}
            warning={findings.find(({ line }) => line === verdict.line)?.message}
            onEdit={() => workshop.edit(side ?? 0, "explained", verdict.line)}
          />
        ))}
      </ol>
      <h4>So it did</h4>
      <p class="code">{explanation.actions.join("; ") || "nothing"}</p>
      {explanation.skipped.length > 0 && (
        <p class="warning">Left out, because an argument is absent: line {explanation.skipped.join(", ")}</p>
      )}
      <Log title="Refused" entries={inspection.refused} />
      <Log title="Heard" entries={inspection.heard} />
    </>
  );
}

function BotReasons({ thought, inspection }: { thought: BotThought; inspection: Inspection }): JSX.Element {
  return (
    <>
      <h4>Its reason</h4>
      <p class={thought.reason ? "code" : "aside"}>{thought.reason ?? "The bot gave none."}</p>
      <h4>So it did</h4>
      <p class="code">{thought.actions.join("; ") || "nothing"}</p>
      <h4>Printed on this tick</h4>
      <pre class="code printed">{thought.log.join("\n") || "nothing"}</pre>
      <Log title="Refused" entries={inspection.refused} />
      <Log title="Heard" entries={inspection.heard} />
    </>
  );
}

interface RuleProps {
  verdict: Verdict;
  warning: string | undefined;
  onEdit(): void;
}

function Rule({ verdict: { line, fate, terms, definitions }, warning, onEdit }: RuleProps): JSX.Element {
  return (
    <li class={fate.kind}>
      <button type="button" title="Edit this line" onMouseDown={keepFocusAway} onClick={onEdit}>
        {line}
      </button>
      <div class="code">
        <b class="fate">{inWords(fate)}</b>
        <Terms terms={terms} />
        {definitions.length > 0 && (
          <details open={fate.kind === "fired" || fate.kind === "beaten" ? true : undefined}>
            <summary>{definitions.map(([name]) => name).join(", ")}</summary>
            {definitions.map(([name, terms]) => (
              <p key={name}>
                <b>{name}</b> = <Terms terms={terms} />
              </p>
            ))}
          </details>
        )}
        {warning && <p class="warning">{warning}</p>}
      </div>
    </li>
  );
}

/** A false test has a dotted line under it as well as its colour. */
function Terms({ terms }: { terms: Term[] }): JSX.Element {
  return (
    <>
      {[...terms.entries()].map(([place, { parts, truth }]) => (
        <span
          key={place}
          class={truth === null ? "" : `test ${truth}`}
          title={truth === null ? undefined : String(truth)}
        >
          {parts.flatMap(([text, value]) =>
            value === null ? [text] : [text, " ", <var key={text}>{value}</var>],
          )}
        </span>
      ))}
    </>
  );
}

function inWords(fate: Fate): string {
  if (fate.kind === "beaten") return `beaten by line ${fate.line}`;
  if (fate.kind === "waiting") return `${fate.seconds.toFixed(1)} s to go`;
  return fate.kind === "unheard" ? "no message" : fate.kind;
}
