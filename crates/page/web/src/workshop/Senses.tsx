import type { JSX } from "preact";
import type { Inspection } from "../generated/sim";
import { isProbe } from "../probe/probe";
import { stopwatch } from "./time";

/** All that an agent knew at its last think. */
export function Senses({
  inspection: { explanation, senses, things, heard, refused },
}: {
  inspection: Inspection;
}): JSX.Element {
  return (
    <>
      <Values title="Variables" values={explanation?.variables ?? []} />
      <h4>Seen and remembered</h4>
      {[...things.entries()].map(([place, [name, fields]]) => (
        <details key={isProbe() ? `${name} ${place}` : name} class="code">
          <summary>
            <b>{name}</b>, {whereabouts(fields)}
          </summary>
          <Values values={fields} />
        </details>
      ))}
      <Log title="Heard" entries={heard} />
      <Log title="Refused" entries={refused} />
      <Values title="Senses" values={senses} />
      <Values title="Its own names" values={explanation?.lets ?? []} />
    </>
  );
}

/** A game in another engine gives its things only the fields that it likes. */
function whereabouts(fields: [string, string][]): string {
  const field = (wanted: string): string | undefined => fields.find(([name]) => name === wanted)?.[1];
  if (isProbe()) return `at ${field("position")}`;
  return `${field("distance")} away, ${field("visible") === "true" ? "in view" : `seen ${field("age")} s ago`}`;
}

function Values({ title, values }: { title?: string; values: [string, string][] }): JSX.Element | null {
  if (values.length === 0) return null;
  return (
    <>
      {title && <h4>{title}</h4>}
      <ul class="values code" aria-label={title}>
        {values.map(([name, value]) => (
          <li key={name}>
            {name} <var>{value}</var>
          </li>
        ))}
      </ul>
    </>
  );
}

export function Log({ title, entries }: { title: string; entries: [number, string][] }): JSX.Element | null {
  if (entries.length === 0) return null;
  return (
    <>
      <h4>{title}</h4>
      <ul class="code" aria-label={title}>
        {entries.map(([tick, text]) => (
          <li key={text}>
            <small>{stopwatch(tick)}</small> {text}
          </li>
        ))}
      </ul>
    </>
  );
}
