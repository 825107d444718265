import type { JSX } from "preact";
import type { Term } from "../generated/brain";

/** A line of a brain with its values in it. A false test has a dotted line under it as well as its colour. */
export function Terms({ terms }: { terms: Term[] }): JSX.Element {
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

/** The `let` names that a guard rests on. */
export function Definitions({ definitions }: { definitions: [string, Term[]][] }): JSX.Element {
  return (
    <>
      {definitions.map(([name, terms]) => (
        <p key={name}>
          <b>{name}</b> = <Terms terms={terms} />
        </p>
      ))}
    </>
  );
}

/** A reason from the server, which quotes the brain between backticks. */
export function Sentence({ text }: { text: string }): JSX.Element {
  const parts = [...text.split("`").entries()];
  return <>{parts.map(([place, part]) => (place % 2 === 1 ? <code key={place}>{part}</code> : part))}</>;
}
