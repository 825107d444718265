import type { ComponentChildren, JSX } from "preact";
import { download } from "../files";
import { isTouch } from "../input/touch";

// The colours are attributes and not styles, so that a saved picture stands alone.
export const PAPER = "#f6f4ee";
export const INK = "#1d2333";
export const PENCIL = "#6b7386";
export const LIT = "#ffc53d";
export const BREAK = "#ee4b42";
export const GREEN = "#0f8a3c";
export const ORANGE = "#c2410c";

interface Props {
  title: string;
  width: number;
  height: number;
  /** How far it may shrink and grow to fit the drawer. A wider picture scrolls. */
  scales: [least: number, most: number];
  children: ComponentChildren;
}

/** One picture of the Diagram tab. Under a finger it never shrinks, so that its boxes are large enough to tap. */
export function Picture({ title, width, height, scales: [least, most], children }: Props): JSX.Element {
  return (
    <div
      class="picture"
      style={{ minWidth: `${width * (isTouch() ? 1 : least)}px`, maxWidth: `${width * most}px` }}
    >
      <svg viewBox={`0 0 ${width} ${height}`} font-family="monospace" font-size="11">
        <title>{title}</title>
        <rect width={width} height={height} fill={PAPER} />
        {children}
      </svg>
    </div>
  );
}

/** Hands the user all the pictures within an element as one file, each below the last. */
export function savePictures(name: string, within: Element): void {
  const sheet = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  let right = 0;
  let bottom = 0;
  for (const picture of within.querySelectorAll<SVGSVGElement>(".picture > svg")) {
    const { width, height } = picture.viewBox.baseVal;
    const copy = sheet.appendChild(picture.cloneNode(true) as SVGSVGElement);
    copy.setAttribute("y", String(bottom));
    copy.setAttribute("width", String(width));
    copy.setAttribute("height", String(height));
    right = Math.max(right, width);
    bottom += height;
  }
  sheet.setAttribute("viewBox", `0 0 ${right} ${bottom}`);
  download(`${name}.svg`, new XMLSerializer().serializeToString(sheet));
}
