import { CanvasTexture, type Material, MeshLambertMaterial, RepeatWrapping, SRGBColorSpace } from "three";
import { seededRandom } from "./shapes";

/** A material whose picture is painted here, on a square of 128 pixels that covers this many units. */
export function textured(units: number, painter: (pen: CanvasRenderingContext2D) => void): Material {
  const canvas = document.createElement("canvas");
  canvas.width = 128;
  canvas.height = 128;
  const pen = canvas.getContext("2d");
  if (pen) painter(pen);
  const map = new CanvasTexture(canvas);
  map.wrapS = RepeatWrapping;
  map.wrapT = RepeatWrapping;
  map.colorSpace = SRGBColorSpace;
  map.repeat.setScalar(1 / units);
  return new MeshLambertMaterial({ map });
}

export function paintLawn(pen: CanvasRenderingContext2D): void {
  const random = seededRandom(1);
  pen.fillStyle = "#94cb68";
  pen.fillRect(0, 0, 128, 128);
  pen.fillStyle = "#8cc462";
  pen.fillRect(0, 0, 64, 64);
  pen.fillRect(64, 64, 64, 64);
  for (let tuft = 0; tuft < 40; tuft += 1) {
    pen.fillStyle = tuft % 2 ? "#84bc5b" : "#9ed272";
    pen.fillRect(random() * 125, random() * 125, 3, 2);
  }
}

function paintStones(pen: CanvasRenderingContext2D, rows: number, columns: number, lightness: number): void {
  const random = seededRandom(2);
  const width = 128 / columns;
  const height = 128 / rows;
  pen.fillStyle = `hsl(38 18% ${lightness - 13}%)`;
  pen.fillRect(0, 0, 128, 128);
  for (let row = 0; row < rows; row += 1) {
    const shades = Array.from({ length: columns }, () => lightness + random() * 6);
    for (let column = -1; column < columns; column += 1) {
      pen.fillStyle = `hsl(40 26% ${shades.at(column)}%)`;
      pen.fillRect((column + (row % 2) / 2) * width + 1.5, row * height + 1.5, width - 3, height - 3);
    }
  }
}

export function paintPaving(pen: CanvasRenderingContext2D): void {
  paintStones(pen, 4, 3, 77);
}

export function paintBricks(pen: CanvasRenderingContext2D): void {
  paintStones(pen, 3, 2, 62);
}
