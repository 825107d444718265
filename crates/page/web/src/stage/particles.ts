import { Color, type ColorRepresentation, IcosahedronGeometry, MeshBasicMaterial, Vector3 } from "three";
import { reducedMotion } from "./quality";
import { Instances, matrixOf } from "./shapes";

const MOST = 900;

interface Particle {
  place: Vector3;
  velocity: Vector3;
  colour: Color;
  size: number;
  gravity: number;
  life: number;
  age: number;
}

export interface Burst {
  count: number;
  speed: number;
  size: number;
  /** In seconds. */
  life: number;
  gravity?: number;
}

/** Sparks, puffs and confetti, all in one draw call. */
export class Particles {
  readonly root = new Instances(new IcosahedronGeometry(1), MOST, new MeshBasicMaterial());
  private living: Particle[] = [];

  burst(place: Vector3, colour: ColorRepresentation, { count, speed, size, life, gravity = 0 }: Burst): void {
    const wanted = reducedMotion.matches ? Math.min(count, 3) : count;
    for (let made = 0; made < wanted && this.living.length < MOST; made += 1) {
      const velocity = new Vector3().randomDirection().multiplyScalar(speed * (0.4 + Math.random() * 0.6));
      velocity.y = Math.abs(velocity.y);
      this.living.push({
        place: place.clone(),
        velocity,
        colour: new Color(colour),
        size,
        gravity,
        life,
        age: 0,
      });
    }
  }

  clear(): void {
    this.living = [];
  }

  update(seconds: number): void {
    this.root.empty();
    this.living = this.living.filter(({ age, life }) => age < life);
    for (const particle of this.living) {
      const { place, velocity, size, age, life } = particle;
      const scale = size * Math.sqrt(1 - age / life);
      this.root.put(matrixOf({ at: place.toArray(), scale }), particle.colour);
      velocity.y -= particle.gravity * seconds;
      place.addScaledVector(velocity, seconds);
      particle.age += seconds;
    }
  }
}
