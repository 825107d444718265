import type { Vector3 } from "three";
import type { Camera } from "./camera";
import type { Point } from "./shapes";

const REMARK_SECONDS = 1.1;
const MOST_REMARKS = 24;
/** The room that a tag needs, in pixels. */
const TAG = { width: 78, height: 25 };

interface Anchor {
  element: HTMLElement;
  place: Vector3;
}

/** Pins elements of the page to places in the world. Text stays sharp that way, and can be read by tools. */
export class Anchors {
  /** `lift` is how far a tag has moved up, to stay clear of others. */
  private readonly tags = new Set<Anchor & { lift: number; stacks: boolean }>();
  private remarks: (Anchor & { age: number })[] = [];

  constructor(
    private readonly host: HTMLElement,
    private readonly camera: Camera,
  ) {}

  /** The element follows the place as it changes. Returns a function that lets go. */
  pin(element: HTMLElement, place: Vector3, stacks: boolean): () => void {
    const tag = { element, place, lift: 0, stacks };
    this.tags.add(tag);
    move(element, this.camera.pixelOf(place));
    return () => this.tags.delete(tag);
  }

  /** A word or a number that rises from a place and fades. */
  remark(text: string, place: Vector3, tone: string): void {
    if (this.remarks.length >= MOST_REMARKS) return;
    const element = Object.assign(document.createElement("div"), { className: "anchored" });
    element.append(
      Object.assign(document.createElement("span"), { className: `remark ${tone}`, textContent: text }),
    );
    // Several at one place would otherwise print over each other.
    element.style.marginTop = `${(this.remarks.length % 3) * 14}px`;
    element.classList.toggle("leftward", this.remarks.length % 2 === 1);
    this.host.append(element);
    this.remarks.push({ element, place: place.clone(), age: 0 });
  }

  clearRemarks(): void {
    for (const { element } of this.remarks.splice(0)) element.remove();
  }

  update(seconds: number): void {
    for (const remark of this.remarks) {
      move(remark.element, this.camera.pixelOf(remark.place));
      if (remark.age >= REMARK_SECONDS) remark.element.remove();
      remark.age += seconds;
    }
    this.remarks = this.remarks.filter(({ element }) => element.isConnected);
    this.stackTags(1 - Math.exp(-12 * seconds));
  }

  /** In a melee the tags stack up, nearest at the bottom, so that each can still be read. */
  private stackTags(ease: number): void {
    const tags = [...this.tags].map((tag) => ({ tag, pixel: this.camera.pixelOf(tag.place) }));
    const taken: Point[] = [];
    for (const { tag, pixel } of tags.sort((a, b) => (b.pixel?.[1] ?? 0) - (a.pixel?.[1] ?? 0))) {
      if (pixel && tag.stacks) {
        const [x, y] = pixel;
        const inColumn = taken
          .filter(([other]) => Math.abs(other - x) < TAG.width)
          .map(([, height]) => height);
        const free = inColumn.reduce((top, height) => Math.min(top, height - TAG.height), y);
        taken.push([x, free]);
        tag.lift += (y - free - tag.lift) * ease;
      }
      tag.element.style.setProperty("--lift", `${tag.lift.toFixed(0)}px`);
      move(tag.element, pixel && [pixel[0], pixel[1] - tag.lift]);
    }
  }
}

function move({ style }: HTMLElement, pixel: Point | undefined): void {
  style.visibility = pixel ? "" : "hidden";
  if (pixel) style.zIndex = String(Math.max(0, Math.round(pixel[1])));
  if (pixel) style.transform = `translate(${pixel[0].toFixed(1)}px, ${pixel[1].toFixed(1)}px)`;
}
