export interface Quality {
  shadows: boolean;
  antialias: boolean;
  pixelRatio: number;
  /** The least seconds between two updates of the match's text and tags, and between two pictures of it. */
  gaps?: { update: number; picture: number };
}

const HIGH: Quality = { shadows: true, antialias: true, pixelRatio: Math.min(devicePixelRatio, 2) };
const MEDIUM: Quality = { shadows: false, antialias: true, pixelRatio: 1 };
const LOW: Quality = { shadows: false, antialias: false, pixelRatio: 0.7 };
/** For automated tests, which read the page's text. With no graphics card, nine tenths of its work is the picture. */
const MINIMAL: Quality = { ...LOW, pixelRatio: 0.35, gaps: { update: 0.08, picture: 2 } };
const FIXED: Record<string, Quality> = { high: HIGH, low: LOW, minimal: MINIMAL };

const SLOW_FRAME_SECONDS = 1 / 24;
const SAMPLE_SECONDS = 2;

/** Steps the quality down while frames are slow, unless `?quality=` fixes it. */
export class QualityGovernor {
  current: Quality;
  private readonly fallbacks: Quality[];
  private frames: number[] = [];

  constructor() {
    const fixed = FIXED[new URLSearchParams(location.search).get("quality") ?? ""];
    this.current = fixed ?? HIGH;
    this.fallbacks = fixed ? [] : [MEDIUM, LOW];
  }

  /** Takes the length of a frame, and says whether the quality has changed. */
  measure(seconds: number): boolean {
    const next = this.fallbacks[0];
    if (!next) return false;
    this.frames.push(seconds);
    const sampledSeconds = this.frames.reduce((sum, frame) => sum + frame);
    if (this.frames.length < 5 || sampledSeconds < SAMPLE_SECONDS) return false;
    // The median ignores the one long frame in which a level was built, or the tab was hidden.
    const sorted = this.frames.toSorted((one, other) => one - other);
    const median = sorted[Math.floor(sorted.length / 2)] ?? 0;
    this.frames = [];
    if (median <= SLOW_FRAME_SECONDS) return false;
    this.current = next;
    this.fallbacks.shift();
    return true;
  }
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
