import type { JSX } from "preact";
import type { Bar, Entity, Frame, Scene } from "../../generated/sim";
import type { InCrowd } from "../../stage/tags";
import { briefly } from "../../state-label";
import { Anchored } from "../../ui/Anchored";
import type { MatchContext } from "../game";
import type { Entities } from "./entities";
import { cssColour } from "./text";

/** With more agents than this, only the watched one has a tag. */
const MOST_TAGGED_AGENTS = 24;
/** Each tag is an element of the page, and many more than this would slow it down. */
export const MOST_TAGGED_THINGS = 200;

/** The entities that are not agents, and have something to show above them. */
export function labelledThings({ entities }: Scene): Entity[] {
  return entities.filter(({ agent, label, bars }) => agent === null && (label !== "" || bars.length > 0));
}

interface Props {
  frame: Frame<Scene>;
  entities: Entities;
  anchors: MatchContext["anchors"];
}

/** The label, the state and the bars above each entity. */
export function Tags({ frame, entities, anchors }: Props): JSX.Element {
  const isSingledOut = (agent: number | null): boolean =>
    agent !== null && (agent === frame.watched?.agent || agent === frame.piloted);
  const isCrowd = entities.heads.length > MOST_TAGGED_AGENTS;
  const agents = frame.view.entities.filter(
    ({ agent }) => agent !== null && (!isCrowd || isSingledOut(agent)),
  );
  const things = labelledThings(frame.view).slice(0, MOST_TAGGED_THINGS);

  const tagOf = (entity: Entity): JSX.Element | null => {
    const { id, agent, label, bars, colour } = entity;
    const head = entities.headOf(entity);
    // An agent may have several entities, as a snake has segments. Only the first has its tag.
    if (!head || (agent !== null && entities.heads[agent] !== head)) return null;
    const state = agent === null ? "" : briefly(stateOf(frame, agent));
    let inCrowd: InCrowd = agent === null ? "stay" : "shrink";
    if (isSingledOut(agent)) inCrowd = "rise";
    return (
      <Anchored key={id} anchors={anchors} place={head} inCrowd={inCrowd}>
        <div class="tag entity" style={{ "--team": cssColour(colour) }}>
          {(label || state) && (
            <span class="state">
              {label && <bdi class={state ? "name" : ""}>{label}</bdi>}
              {state}
            </span>
          )}
          {[...bars.entries()].map(([place, bar]) => (
            <Gauge key={place} bar={bar} />
          ))}
        </div>
      </Anchored>
    );
  };
  return <>{[...things, ...agents].map(tagOf)}</>;
}

function stateOf({ states, watched, piloted }: Frame<Scene>, agent: number): string {
  if (piloted === agent) return "you";
  return states[agent] ?? (watched?.agent === agent ? watched.state : "");
}

function Gauge({ bar: { label, fill, colour } }: { bar: Bar }): JSX.Element {
  return (
    <span class="gauge">
      <small class="caption">{label}</small>
      <span style={{ width: `${fill * 100}%`, background: cssColour(colour) }} />
    </span>
  );
}
