import { computed, effect, signal } from "@preact/signals";
import { Vector3 } from "three";
import type { Mark, PlaceChoice } from "../generated/brain";
import type { Inspection } from "../generated/sim";
import { TICKS_PER_SECOND } from "../net/timeline";
import { probeCard } from "../probe/probe";
import type { PlaceMarkers } from "../stage/place-markers";
import type { Point } from "../stage/shapes";
import { inFigures } from "./scores";

/** If there would be more labels than this, only the chosen places and the marks have one. */
const MOST_LABELS = 20;
/** While the match runs, the places of a single think stay this long, or nobody would see them. */
const LINGER_TICKS = TICKS_PER_SECOND;

interface Drawing {
  choices: PlaceChoice[];
  marks: Mark[];
  /** The size on the stage of one unit of the game. */
  unit: number;
}

export interface GroundLabel {
  place: Vector3;
  text: string;
  kind: "score" | "chosen" | "mark";
}

const NOTHING: Drawing = { choices: [], marks: [], unit: 1 };

/** What the inspected think draws on the ground: its choices among places, and its marks. */
export class Ground {
  /** The lines whose places the person has hidden. */
  readonly hiddenLines = signal<number[]>([]);
  private drawnFor: number | undefined;
  private readonly drawing = signal(NOTHING);
  private readonly shown = computed((): Drawing => {
    const { choices, marks, unit } = this.drawing.value;
    const isShown = ({ line }: { line: number }): boolean => !this.hiddenLines.value.includes(line);
    return { choices: choices.filter(isShown), marks: marks.filter(isShown), unit };
  });
  readonly labels = computed(() => labelsOf(this.shown.value));

  constructor(markers: PlaceMarkers) {
    effect(() => {
      const { choices, marks, unit } = this.shown.value;
      const candidates = choices.flatMap((choice) => choice.candidates);
      markers.show(candidates, marks, unit);
    });
  }

  /** It is called for each snapshot, so that the places keep up with their agent. */
  show(inspection: Inspection | null, unit: number, isStill: boolean): void {
    const { place_choices: choices = [], marks = [] } = inspection?.explanation ?? {};
    const age = (inspection?.tick ?? Infinity) - (inspection?.last_drawing_tick ?? -Infinity);
    const lingers = !isStill && inspection?.agent === this.drawnFor && age <= LINGER_TICKS;
    if (choices.length + marks.length > 0) this.drawing.value = asInScene({ choices, marks, unit });
    else if (!lingers) this.drawing.value = NOTHING;
    this.drawnFor = inspection?.agent;
  }

  clear(): void {
    this.drawing.value = NOTHING;
    this.hiddenLines.value = [];
  }

  toggleLine(line: number): void {
    const hidden = this.hiddenLines.value;
    this.hiddenLines.value = hidden.includes(line)
      ? hidden.filter((other) => other !== line)
      : [...hidden, line];
  }
}

/** The scenes of a game whose y points up come mirrored, and the places in its explanations do not. */
function asInScene(drawing: Drawing): Drawing {
  if (!probeCard.value?.is_y_up) return drawing;
  const mirrored = <T extends { at: Point }>(place: T): T => ({ ...place, at: [place.at[0], -place.at[1]] });
  const choices = drawing.choices.map((choice) => ({
    ...choice,
    candidates: choice.candidates.map(mirrored),
  }));
  return { choices, marks: drawing.marks.map(mirrored), unit: drawing.unit };
}

function labelsOf({ choices, marks, unit }: Drawing): GroundLabel[] {
  const onStage = ([x, y]: Point, height: number): Vector3 => new Vector3(x * unit, height, y * unit);
  const scored = choices.flatMap((choice) => choice.candidates).filter(({ score }) => score !== null);
  const scores = scored.map(({ at, score, is_chosen: isChosen }): GroundLabel => {
    return { place: onStage(at, 0.15), text: inFigures(score), kind: isChosen ? "chosen" : "score" };
  });
  // A list of places is named once, at its first.
  const firstMarks = marks.filter(({ line, label }, index) => {
    const previous = marks[index - 1];
    return previous?.line !== line || previous.label !== label;
  });
  const names = firstMarks.map(({ at, label }): GroundLabel => {
    return { place: onStage(at, 2), text: label, kind: "mark" };
  });
  const labels = [...names, ...scores];
  if (labels.length <= MOST_LABELS) return labels;
  return labels.filter(({ kind }) => kind !== "score").slice(0, MOST_LABELS);
}
