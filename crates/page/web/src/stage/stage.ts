import { type Object3D, Scene, WebGLRenderer } from "three";
import { Anchors } from "./anchors";
import { Camera } from "./camera";
import { Daylight } from "./daylight";
import { Particles } from "./particles";
import { QualityGovernor } from "./quality";
import { type Bounds, release } from "./shapes";
import { Spotlight } from "./spotlight";
import { WorkshopOverlay } from "./workshop-overlay";

/** The 3D view that every game draws in. */
export class Stage {
  readonly camera: Camera;
  readonly anchors: Anchors;
  readonly particles = new Particles();
  readonly spotlight = new Spotlight();
  readonly workshopOverlay = new WorkshopOverlay();
  private readonly scene = new Scene();
  private readonly daylight = new Daylight(this.scene);
  private readonly quality = new QualityGovernor();
  private renderer: WebGLRenderer;
  private shown: Object3D | undefined;
  private headroom = 0;
  private secondsSincePicture = Infinity;

  /** Gives nothing if the browser has no WebGL 2. */
  static create(host: HTMLElement): Stage | undefined {
    const probe = document.createElement("canvas").getContext("webgl2");
    probe?.getExtension("WEBGL_lose_context")?.loseContext();
    return probe ? new Stage(host) : undefined;
  }

  private constructor(readonly host: HTMLElement) {
    this.camera = new Camera(host);
    this.anchors = new Anchors(host, this.camera);
    this.renderer = this.createRenderer();
    this.scene.add(this.particles.root, this.spotlight.root, this.workshopOverlay.root);
    new ResizeObserver(() => {
      this.renderer.setSize(host.clientWidth, host.clientHeight);
      this.camera.resize();
    }).observe(host);
  }

  /** Replaces what is on show. */
  show(root: Object3D, bounds: Bounds, headroom = 0): void {
    this.shown?.removeFromParent();
    this.shown?.traverse(release);
    this.shown = root;
    this.secondsSincePicture = Infinity;
    this.scene.add(root);
    this.particles.clear();
    this.anchors.clearFloatingTexts();
    this.headroom = headroom;
    this.frame(bounds);
  }

  /** Lights this part of the ground, and points the camera at it. */
  frame(bounds: Bounds): void {
    this.daylight.cover(bounds);
    this.camera.frame(bounds, this.headroom);
  }

  /** Calls `update` before each frame, with the seconds since the last. */
  run(update: (seconds: number) => void): void {
    let last = performance.now();

    const frame = (now: number): void => {
      requestAnimationFrame(frame);
      const { gaps } = this.quality.current;
      const seconds = Math.max(0, now - last) / 1000;
      if (seconds < (gaps?.update ?? 0)) return;
      last = now;
      if (this.quality.measure(seconds)) this.replaceRenderer();
      update(seconds);
      this.particles.update(seconds);
      this.camera.update(seconds);
      this.anchors.update(seconds);
      this.secondsSincePicture += seconds;
      if (this.secondsSincePicture < (gaps?.picture ?? 0)) return;
      this.secondsSincePicture = 0;
      this.renderer.render(this.scene, this.camera.lens);
    };
    requestAnimationFrame(frame);
  }

  /** Antialiasing is fixed when a canvas is made, so a change of quality takes a new one. */
  private replaceRenderer(): void {
    this.renderer.domElement.remove();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
    this.renderer = this.createRenderer();
  }

  private createRenderer(): WebGLRenderer {
    const { antialias, shadows, pixelRatio } = this.quality.current;
    const renderer = new WebGLRenderer({ antialias });
    renderer.shadowMap.enabled = shadows;
    renderer.setPixelRatio(pixelRatio);
    renderer.setSize(this.host.clientWidth, this.host.clientHeight);
    this.host.prepend(renderer.domElement);
    return renderer;
  }
}
