import type { BufferGeometry, Color, Group, Material, Matrix4 } from "three";
import { Instances, paint } from "../../stage/shapes";

const FIRST_CAPACITY = 16;

/** All that is drawn with one model, in one draw call. A scene does not say how many to expect, so it grows. */
export class Batch {
  private instances: Instances;

  /** Of two batches that lie on the ground, the one with the higher `layer` is drawn on top. */
  constructor(
    private readonly parent: Group,
    private readonly geometry: BufferGeometry,
    private readonly material: Material = paint(),
    private readonly layer = 0,
  ) {
    this.instances = this.allocate(FIRST_CAPACITY);
  }

  empty(): void {
    this.instances.empty();
  }

  put(matrix: Matrix4, tint?: Color): void {
    if (this.instances.count === this.instances.instanceMatrix.count) this.grow();
    this.instances.put(matrix, tint);
  }

  private grow(): void {
    const full = this.instances;
    this.instances = this.allocate(full.count * 4);
    this.instances.instanceMatrix.set(full.instanceMatrix.array);
    this.instances.instanceColor?.set(full.instanceColor?.array ?? []);
    this.instances.count = full.count;
    full.removeFromParent();
    full.dispose();
  }

  private allocate(capacity: number): Instances {
    const instances = new Instances(this.geometry, capacity, this.material);
    instances.renderOrder = this.layer;
    instances.castShadow = !this.material.transparent;
    instances.receiveShadow = this.material.transparent;
    this.parent.add(instances);
    return instances;
  }
}
