import type { Vector3 } from "three";
import type { Camera } from "./camera";
import type { Point } from "./shapes";
import { arrange, type InCrowd, type Tag } from "./tags";

const REMARK_SECONDS = 1.1;
const MOST_REMARKS = 24;

interface Anchor {
  element: HTMLElement;
  place: Vector3;
}

/** Pins elements of the page to places in the world. Text stays sharp that way, and can be read by tools. */
export class Anchors {
  private readonly tags = new Set<Anchor & Tag>();
  private remarks: (Anchor & { age: number })[] = [];

  constructor(
    private readonly host: HTMLElement,
    private readonly camera: Camera,
  ) {}

  /** The element follows the place as it changes. Returns a function that lets go. */
  pin(element: HTMLElement, place: Vector3, inCrowd: InCrowd): () => void {
    const tag = { element, place, inCrowd, lift: 0, shrunkFor: 0 };
    this.tags.add(tag);
    move(element, this.camera.pixelOf(place));
    return () => this.tags.delete(tag);
  }

  /** A word or a number that rises from a place and fades. */
  remark(text: string, place: Vector3, tone: string): void {
    if (this.remarks.length >= MOST_REMARKS) return;
    const words = document.createElement("span");
    words.className = `remark ${tone}`;
    words.textContent = text;
    const element = document.createElement("div");
    element.className = "anchored";
    element.append(words);
    // Several at one place would otherwise print over each other.
    element.style.marginTop = `${(this.remarks.length % 3) * 14}px`;
    element.classList.toggle("leftward", this.remarks.length % 2 === 1);
    this.host.append(element);
    this.remarks.push({ element, place: place.clone(), age: 0 });
  }

  clearRemarks(): void {
    for (const { element } of this.remarks) element.remove();
    this.remarks = [];
  }

  update(seconds: number): void {
    for (const remark of this.remarks) {
      move(remark.element, this.camera.pixelOf(remark.place));
      if (remark.age >= REMARK_SECONDS) remark.element.remove();
      remark.age += seconds;
    }
    this.remarks = this.remarks.filter(({ element }) => element.isConnected);
    this.placeTags(seconds);
  }

  private placeTags(seconds: number): void {
    for (const tag of this.tags) tag.pixel = this.camera.pixelOf(tag.place);
    arrange([...this.tags], innerHeight, seconds);
    for (const { element, pixel, lift, shrunkFor } of this.tags) {
      element.classList.toggle("shrunk", shrunkFor > 0);
      element.style.setProperty("--lift", `${lift.toFixed(0)}px`);
      move(element, pixel && [pixel[0], pixel[1] - lift]);
    }
  }
}

function move({ style }: HTMLElement, pixel: Point | undefined): void {
  style.visibility = pixel ? "" : "hidden";
  if (!pixel) return;
  const [x, y] = pixel;
  style.zIndex = String(Math.max(0, Math.round(y)));
  style.transform = `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)`;
}
