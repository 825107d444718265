import type { JSX } from "preact";
import type { Explanation } from "../generated/brain";
import type { BotThought, Inspection } from "../generated/sim";
import { caveat, isProbe } from "../probe/probe";
import { keepFocusAway } from "../ui/Button";
import { WithCode } from "../ui/Prose";
import { Places } from "./Places";
import { Rules } from "./Rules";
import { Log } from "./Senses";
import { Steady } from "./Steady";
import { stopwatch } from "./time";
import { forestOf } from "./trees/forest";
import { BreakList, WatchedOnlySwitch } from "./trees/NodeBreaks";
import { TreeOutline } from "./trees/TreeOutline";
import type { Workshop } from "./workshop";

const RUST_GIVES_NO_REASONS =
  "This mind is written in Rust, and gave no reasons. It can give them from its explain() method. The Senses tab shows what it knew.";

interface Props {
  workshop: Workshop;
  inspection: Inspection;
  /** Whether this page plays the inspected agent. */
  isPiloted: boolean;
}

/** What became of each rule and each node in the last think, and what the agent did as a result. */
export function Why({ workshop, inspection, isPiloted }: Props): JSX.Element {
  const { explanation } = inspection;
  const side = inspection.side ?? 0;
  const mind = workshop.minds.value[side];
  if (inspection.bot) return <BotReasons thought={inspection.bot} inspection={inspection} />;
  if (!explanation) {
    const isRust = mind?.is_rust === true;
    return <p class="aside">{isRust && !isPiloted ? RUST_GIVES_NO_REASONS : "A person plays this agent."}</p>;
  }
  // The findings count the lines of the brain that plays now.
  const status = workshop.status.value;
  const isReplaced = status?.replaced_brain != null;
  const findings = isReplaced ? [] : (mind?.brain?.findings ?? []);
  const warnings = new Map(findings.toReversed().map(({ line, message }) => [line, message]));
  const forest = mind?.brain && forestOf(mind.brain, status?.replaced_nodes);
  const rules = (
    <Rules
      explanation={explanation}
      warnings={warnings}
      onEdit={(line) => workshop.edit(side, "explained", line)}
    />
  );
  const results = <Results workshop={workshop} inspection={inspection} explanation={explanation} />;
  return (
    <>
      {isReplaced && (
        <p class="warning">This think came before the edit. Step on to see the new brain think.</p>
      )}
      {forest && forest.roots.length > 0 ? (
        <>
          <Steady>{rules}</Steady>
          <TreeOutline
            workshop={workshop}
            side={side}
            forest={forest}
            verdicts={explanation.nodes}
            warnings={warnings}
          />
          <section class="results" aria-label="Results">
            {results}
            <BreakList workshop={workshop} side={side} />
            {workshop.breaks.placed.value.length > 0 && <WatchedOnlySwitch breaks={workshop.breaks} />}
          </section>
        </>
      ) : (
        <>
          {rules}
          {results}
        </>
      )}
    </>
  );
}

interface ResultsProps extends Omit<Props, "isPiloted"> {
  explanation: Explanation;
}

function Results({ workshop, inspection, explanation }: ResultsProps): JSX.Element {
  const { actions, skipped, logs, place_choices: choices, marks } = explanation;
  const drewAt = inspection.last_drawing_tick;
  const earlierLogs = inspection.logged.filter(({ tick }) => tick !== inspection.tick);
  // In a match, a think shows on the tick after its own.
  const goToThink = (tick: number): void => workshop.seek(isProbe() ? tick : tick + 1);
  return (
    <>
      <h4>So it did</h4>
      <p class="code">{actions.join("; ") || "nothing"}</p>
      {caveat.value && (
        <p class="aside">
          <WithCode text={caveat.value} />
        </p>
      )}
      {skipped.length > 0 && (
        <p class="warning">Left out, because an argument is absent: line {skipped.join(", ")}</p>
      )}
      {drewAt !== null && <h4>On the ground</h4>}
      {choices.length + marks.length > 0 && <Places workshop={workshop} choices={choices} marks={marks} />}
      {drewAt !== null && drewAt !== inspection.tick && (
        <ul class="code">
          <li>
            <button type="button" class="link" onMouseDown={keepFocusAway} onClick={() => goToThink(drewAt)}>
              Go back to its last places, at {stopwatch(drewAt)}
            </button>
          </li>
        </ul>
      )}
      {logs.length + earlierLogs.length > 0 && (
        <>
          <h4>Log</h4>
          <ul class="code" aria-label="Log">
            {[...logs.entries()].map(([place, { line, text }]) => (
              <li key={place}>
                <small>now, line {line}</small> {text}
              </li>
            ))}
            {earlierLogs.map(({ tick, line, text }) => (
              <li key={`${tick} ${line} ${text}`} class="aside">
                <small>
                  {stopwatch(tick)}, line {line}
                </small>{" "}
                {text}
              </li>
            ))}
          </ul>
        </>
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
