import type { JSX } from "preact";
import type { BeesScenery } from "../../generated/bees";
import { TICKS_PER_SECOND } from "../../net/timeline";
import { clock } from "../../ui/clock";
import type { Sample } from "./history";

const CHART = { width: 220, height: 84 };
/** The chart is never narrower than this, so that the first seconds do not race across it. */
const LEAST_TICKS = 60 * TICKS_PER_SECOND;

interface Props {
  scenery: BeesScenery;
  now: Sample;
  samples: Sample[];
}

export function Hud({ scenery, now, samples }: Props): JSX.Element {
  const mostPollen = Math.max(scenery.bee_cost * 2, 1, ...samples.map(({ hive_pollen }) => hive_pollen));
  const ticks = Math.max(now.tick, LEAST_TICKS);
  const line = (share: (sample: Sample) => number): string => {
    const points = samples.map((sample) => {
      const x = (sample.tick / ticks) * CHART.width;
      const y = (1 - share(sample)) * CHART.height;
      return `${x.toFixed(1)} ${y.toFixed(1)}`;
    });
    return `M${points.join("L")}`;
  };
  return (
    <>
      <section class="hive-counts panel" aria-label="The hive">
        <span class="pollen-series">
          <output aria-label="Pollen in the hive">{now.hive_pollen}</output>
          <small>pollen</small>
        </span>
        <span>
          <time>{clock(Math.floor(now.tick / TICKS_PER_SECOND))}</time>
          <small>{now.brought_home} brought home</small>
        </span>
        <span class="bee-series">
          <output aria-label="Bees">{now.bees}</output>
          <small>of {scenery.max_bees} bees</small>
        </span>
      </section>
      <figure class="hive-chart panel">
        <figcaption>
          <small class="pollen-series">Pollen, 0–{mostPollen}</small>
          <small class="bee-series">Bees, 0–{scenery.max_bees}</small>
        </figcaption>
        <svg
          viewBox={`0 0 ${CHART.width} ${CHART.height}`}
          preserveAspectRatio="none"
          role="img"
          aria-label="Pollen and bees over time"
        >
          <path class="pollen-series" d={line(({ hive_pollen }) => hive_pollen / mostPollen)} />
          <path class="bee-series" d={line(({ bees }) => bees / Math.max(1, scenery.max_bees))} />
        </svg>
        <div>
          <small>0:00</small>
          <small>{clock(Math.floor(ticks / TICKS_PER_SECOND))}</small>
        </div>
      </figure>
    </>
  );
}
