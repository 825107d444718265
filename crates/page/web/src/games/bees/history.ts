import type { Harvest } from "../../generated/bees";

const MOST_SAMPLES = 240;

export interface Sample extends Harvest {
  tick: number;
}

/** The hive over the whole match. It keeps a bounded number of samples, by thinning them as time goes on. */
export class History {
  private samples: Sample[] = [];
  private ticksApart = 8;

  add(tick: number, harvest: Harvest): void {
    if (tick < (this.samples.at(-1)?.tick ?? -Infinity) + this.ticksApart) return;
    this.samples.push({ tick, ...harvest });
    if (this.samples.length <= MOST_SAMPLES) return;
    this.samples = this.samples.filter((_, index) => index % 2 === 0);
    this.ticksApart *= 2;
  }

  /** Past what it has seen it starts afresh, since a line across the gap would be made up. */
  jump(tick: number): void {
    const hasGap = tick > (this.samples.at(-1)?.tick ?? 0) + 2 * this.ticksApart;
    this.samples = hasGap ? [] : this.samples.filter((sample) => sample.tick <= tick);
  }

  upTo(now: Sample): Sample[] {
    return [...this.samples, now];
  }
}
