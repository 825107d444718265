import {
  Color,
  ConeGeometry,
  CylinderGeometry,
  Group,
  IcosahedronGeometry,
  MeshBasicMaterial,
  RingGeometry,
  Vector3,
} from "three";
import type { TerrainLink } from "../generated/sim";
import { Instances, matrixOf, mixPoints, model, type Point, part, yawOf } from "./shapes";

/** The two ends of a link, in the direction that it is taken. */
export interface LinkEnds {
  from: Point;
  to: Point;
}

const ONE_WAY = new Color("#ff9f1c");
const BOTH_WAYS = new Color("#a06bff");
const DOT_SPACING = 0.7;
const MOST_DOTS_ON_A_LINK = 40;
/** An arrowhead stops this far short of its end, clear of whoever stands there. */
const ARROW_GAP = 0.9;

function lengthOf({ from, to }: LinkEnds): number {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

/** A place on the arc over a link. `share` runs from 0 at its start to 1 at its end. */
export function placeOnArc(ends: LinkEnds, share: number): Vector3 {
  const [x, z] = mixPoints(ends.from, ends.to, share);
  const top = Math.min(6, 1.8 + lengthOf(ends) * 0.18);
  return new Vector3(x, 4 * share * (1 - share) * top, z);
}

/** How high above the ground somebody is drawn who has got this far along a link, if they are on one. */
export function heightOnLink(ends: LinkEnds | undefined, at: Point): number {
  if (!ends) return 0;
  const gone = lengthOf({ from: ends.from, to: at });
  const length = lengthOf(ends);
  return gone < length ? placeOnArc(ends, gone / length).y : 0;
}

/** Evenly spaced places on the arc over a link. */
export function dotsOnArc(ends: LinkEnds): Vector3[] {
  const count = Math.min(MOST_DOTS_ON_A_LINK, Math.ceil(lengthOf(ends) / DOT_SPACING) + 4);
  return Array.from({ length: count }, (_, index) => placeOnArc(ends, (index + 0.5) / count));
}

/**
 * Each link is a dotted arc. It has a pad at each end where it can be entered, and an arrowhead at each end that it
 * leads to. So the two kinds differ in shape as well as in colour.
 */
export function drawLinks(links: TerrainLink[]): Group {
  const root = new Group();
  if (links.length === 0) return root;
  const unlit = (): MeshBasicMaterial => new MeshBasicMaterial();
  const pad = model(
    part(new CylinderGeometry(0.95, 1.05, 0.12, 16), "#8f8f8f"),
    part(new CylinderGeometry(0.72, 0.72, 0.2, 16), "#ffffff"),
  );
  const pads = new Instances(pad, 2 * links.length);
  pads.castShadow = false;
  const ring = new RingGeometry(0.55, 0.8, 16).rotateX(-Math.PI / 2).translate(0, 0.08, 0);
  const landings = new Instances(ring, links.length, unlit());
  const dots = new Instances(new IcosahedronGeometry(0.17), MOST_DOTS_ON_A_LINK * links.length, unlit());
  const arrow = part(new ConeGeometry(0.42, 1, 6), "#ffffff", { turn: [0, 0, -Math.PI / 2] });
  const arrows = new Instances(arrow, 2 * links.length);

  for (const link of links) {
    const colour = link.is_both_ways ? BOTH_WAYS : ONE_WAY;
    const directions = link.is_both_ways ? [link, { from: link.to, to: link.from }] : [link];
    for (const ends of directions) {
      pads.put(matrixOf({ at: [ends.from[0], 0, ends.from[1]] }), colour);
      putArrow(arrows, ends, colour);
    }
    if (!link.is_both_ways) landings.put(matrixOf({ at: [link.to[0], 0, link.to[1]] }), colour);
    for (const dot of dotsOnArc(link)) dots.put(matrixOf({ at: dot.toArray() }), colour);
  }
  return root.add(pads, landings, dots, arrows);
}

function putArrow(arrows: Instances, ends: LinkEnds, colour: Color): void {
  const share = Math.max(0.7, 1 - ARROW_GAP / lengthOf(ends));
  const place = placeOnArc(ends, share);
  const onward = placeOnArc(ends, share + 0.001).sub(place);
  const pitch = Math.atan2(onward.y, Math.hypot(onward.x, onward.z));
  arrows.put(matrixOf({ at: place.toArray(), turn: [0, yawOf([onward.x, onward.z]), pitch] }), colour);
}
