import type { Vector3 } from "three";
import type { Camera } from "./camera";
import type { Point } from "./shapes";
import { arrange, type InCrowd, type Tag } from "./tags";

const FLOAT_SECONDS = 1.1;
const MOST_FLOATING = 24;

interface Anchor {
  element: HTMLElement;
  place: Vector3;
}

/** Pins elements of the page to places in the world. Text stays sharp that way, and can be read by tools. */
export class Anchors {
  private readonly tags = new Set<Anchor & Tag>();
  private floatingTexts: (Anchor & { age: number })[] = [];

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
  floatText(text: string, place: Vector3, tone: string): void {
    if (this.floatingTexts.length >= MOST_FLOATING) return;
    const words = document.createElement("span");
    words.className = `remark ${tone}`;
    words.textContent = text;
    const element = document.createElement("div");
    element.className = "anchored";
    element.append(words);
    // Several at one place would otherwise print over each other.
    element.style.marginTop = `${(this.floatingTexts.length % 3) * 14}px`;
    element.classList.toggle("leftward", this.floatingTexts.length % 2 === 1);
    this.host.append(element);
    this.floatingTexts.push({ element, place: place.clone(), age: 0 });
  }

  clearFloatingTexts(): void {
    for (const { element } of this.floatingTexts) element.remove();
    this.floatingTexts = [];
  }

  update(seconds: number): void {
    for (const floating of this.floatingTexts) {
      move(floating.element, this.camera.pixelOf(floating.place));
      if (floating.age >= FLOAT_SECONDS) floating.element.remove();
      floating.age += seconds;
    }
    this.floatingTexts = this.floatingTexts.filter(({ element }) => element.isConnected);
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
