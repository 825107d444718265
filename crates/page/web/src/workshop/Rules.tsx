import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { BestVerdict, Explanation, OptionVerdict, Verdict } from "../generated/brain";
import { keepFocusAway } from "../ui/Button";
import { fateInWords } from "./fates";
import { Steady } from "./Steady";
import { fullScoreOf, inFigures } from "./scores";
import { Definitions, Terms } from "./Terms";

interface Context {
  /** What the checker says of each line. */
  warnings: Map<number, string>;
  onEdit(line: number): void;
}

/** Each rule of the last think, with the values in its guard and its fate. A `best` has its options within it. */
export function Rules({ explanation, ...context }: Context & { explanation: Explanation }): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  // Only at first: a list that followed every think could not be read.
  useLayoutEffect(() => {
    list.current?.querySelector(".beaten")?.scrollIntoView({ block: "nearest" });
    list.current?.querySelector(".fired, .held")?.scrollIntoView({ block: "nearest" });
  }, []);
  const { verdicts, bests } = explanation;
  const unheard = verdicts.filter(({ fate }) => fate.kind === "unheard");
  const tried = verdicts.filter(({ fate }) => fate.kind !== "unheard");
  const bestOfRule = new Map(bests.flatMap((best) => best.options.map(({ rule }) => [rule, best] as const)));
  return (
    <ol ref={list} class="verdicts" aria-label="Rules">
      {[...tried, ...unheard].map((verdict, _, all) => {
        const best = bestOfRule.get(verdict.rule);
        const key = `${verdict.rule}.${all.filter(({ rule }) => rule === verdict.rule).indexOf(verdict)}`;
        if (!best) return <Rule key={key} verdict={verdict} {...context} />;
        const isFirst = best.options[0]?.rule === verdict.rule;
        return isFirst && <Best key={key} best={best} verdicts={verdicts} {...context} />;
      })}
    </ol>
  );
}

function Rule({ verdict, warnings, onEdit }: Context & { verdict: Verdict }): JSX.Element {
  const { line, fate } = verdict;
  return (
    <RuleRow line={line} look={fate.kind} onEdit={onEdit}>
      <b class="fate">{fateInWords(fate)}</b>
      <RuleText
        verdict={verdict}
        warning={warnings.get(line)}
        isOpen={["fired", "beaten"].includes(fate.kind)}
      />
    </RuleRow>
  );
}

interface RowProps extends Pick<Context, "onEdit"> {
  line: number;
  look: string;
  children: ComponentChildren;
}

function RuleRow({ line, look, onEdit, children }: RowProps): JSX.Element {
  return (
    <li class={look}>
      <button type="button" title="Edit this line" onMouseDown={keepFocusAway} onClick={() => onEdit(line)}>
        {line}
      </button>
      <div class="code">{children}</div>
    </li>
  );
}

interface TextProps {
  verdict: Verdict;
  warning: string | undefined;
  /** Whether to spell out its `let` names without being asked. */
  isOpen: boolean;
}

function RuleText({ verdict: { terms, definitions }, warning, isOpen }: TextProps): JSX.Element {
  return (
    <>
      <Terms terms={terms} />
      {definitions.length > 0 && (
        <details open={isOpen || undefined}>
          <summary>{definitions.map(([name]) => name).join(", ")}</summary>
          <Definitions definitions={definitions} />
        </details>
      )}
      {warning && <p class="warning">{warning}</p>}
    </>
  );
}

function Best({
  best,
  verdicts,
  ...context
}: Context & { best: BestVerdict; verdicts: Verdict[] }): JSX.Element {
  const fullScore = fullScoreOf(best);
  const winner = best.options.find((option) => option.is_winner);
  return (
    <li class="best">
      <p class="code">
        <b class="fate">{winner ? `${nameOf(winner)} wins` : "no option counts"}</b>
        <b>best</b> <small>on line {best.line}</small>
        {best.margin !== 0 && (
          <small>
            , <i class="margin" /> margin {inFigures(best.margin)}
          </small>
        )}
      </p>
      <ol class="verdicts" aria-label={`Options of the best on line ${best.line}`}>
        {best.options.map((option) => (
          <Option
            key={option.rule}
            option={option}
            verdict={verdicts.find(({ rule }) => rule === option.rule)}
            fullScore={fullScore}
            {...context}
          />
        ))}
      </ol>
    </li>
  );
}

interface OptionProps extends Context {
  option: OptionVerdict;
  verdict: Verdict | undefined;
  fullScore: number;
}

function Option({ option, verdict, fullScore, warnings, onEdit }: OptionProps): JSX.Element {
  const { line, score, margin, counts, factors } = option;
  const look = `option ${verdict?.fate.kind ?? ""} ${counts ? "" : "left-out"}`;
  return (
    <RuleRow line={line} look={look} onEdit={onEdit}>
      <p class="heading">
        <b>{nameOf(option)}</b>
        <b class="fate">{standingOf(option, verdict)}</b>
      </p>
      <p class="score">
        <span class="track">
          <i style={{ width: percent(score, fullScore) }} />
          {counts && margin > 0 && <i class="margin" style={{ width: percent(margin, fullScore) }} />}
        </span>
        <span>
          <b>{inFigures(score)}</b>
          {counts && margin !== 0 && ` + ${inFigures(margin)}`}
        </span>
      </p>
      <Steady>
        {verdict && <RuleText verdict={verdict} warning={warnings.get(line)} isOpen={false} />}
        {factors.length > 1 && (
          <ul class="factors" aria-label="Factors">
            {[...factors.entries()].map(([place, { text, value }]) => (
              <li key={place}>
                <span>{text}</span>
                <span class="track">
                  <i style={{ width: percent(value, fullScore) }} />
                </span>
                <span>{inFigures(value)}</span>
              </li>
            ))}
          </ul>
        )}
      </Steady>
    </RuleRow>
  );
}

function nameOf({ target, line }: OptionVerdict): string {
  return target ?? `line ${line}`;
}

function standingOf(
  { why_not: whyNot, is_winner: isWinner }: OptionVerdict,
  verdict: Verdict | undefined,
): string {
  if (whyNot !== null) return `does not count: ${whyNot.replaceAll("`", "")}`;
  const fate = verdict ? fateInWords(verdict.fate) : "";
  return isWinner ? `highest, ${fate}` : fate;
}

function percent(value: number | null, full: number): string {
  return `${Math.max(0, Math.min(1, (value ?? 0) / full)) * 100}%`;
}
