import type { JSX } from "preact";
import type { Inspection } from "../generated/sim";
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
      {things.map(([name, fields]) => {
        const field = (wanted: string): string | undefined => fields.find(([name]) => name === wanted)?.[1];
        return (
          <details key={name} class="code">
            <summary>
              <b>{name}</b>, {field("distance")} away,{" "}
              {field("visible") === "true" ? "in view" : `seen ${field("age")} s ago`}
            </summary>
            <Values values={fields} />
          </details>
        );
      })}
      <Log title="Heard" entries={heard} />
      <Log title="Refused" entries={refused} />
      <Values title="Senses" values={senses} />
      <Values title="Its own names" values={explanation?.lets ?? []} />
    </>
  );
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
