// Reeve's shapes on a canvas. This is all that a game needs to show them in a browser.
import type { Picture, Shape } from "./reeve/index.js";

type Pen = OffscreenCanvasRenderingContext2D;

const styles = new Map<number, string>();

function styleOf(colour: number): string {
  if (!styles.has(colour)) styles.set(colour, `#${colour.toString(16).padStart(6, "0")}`);
  return styles.get(colour)!;
}

function trace(pen: Pen, points: Float32Array, { first, points: count }: Shape): void {
  pen.beginPath();
  for (let i = 2 * first; i < 2 * (first + count); i += 2) pen.lineTo(points[i], points[i + 1]);
}

function imageOf(pixels: Int32Array, columns: number): OffscreenCanvas {
  const image = new ImageData(columns, pixels.length / columns);
  const bytes = new DataView(image.data.buffer);
  pixels.forEach((colour, i) => bytes.setInt32(4 * i, (colour << 8) | 0xff));
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")!.putImageData(image, 0, 0);
  return canvas;
}

function drawShape(pen: Pen, picture: Picture, points: Float32Array, shape: Shape): void {
  const at = 2 * shape.first;
  const x = points[at];
  const y = points[at + 1];
  pen.globalAlpha = shape.opacity;
  pen[shape.kind === "line" ? "strokeStyle" : "fillStyle"] = styleOf(shape.colour);
  switch (shape.kind) {
    case "polygon":
      trace(pen, points, shape);
      return pen.fill();
    case "line":
      trace(pen, points, shape);
      pen.lineWidth = shape.width;
      return pen.stroke();
    case "disc":
      pen.beginPath();
      pen.arc(x, y, shape.width, 0, 2 * Math.PI);
      return pen.fill();
    case "text":
      pen.font = `bold ${shape.width}px system-ui, sans-serif`;
      return pen.fillText(picture.words(shape.content), x, y);
    case "image":
      pen.globalAlpha = 1;
      return pen.drawImage(imageOf(picture.pixels(shape.content), shape.width), x, y, points[at + 2] - x, points[at + 3] - y);
  }
}

export function render(picture: Picture): ImageBitmap {
  const { width, height } = picture.view();
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d")!;
  pen.lineCap = pen.lineJoin = "round";
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.imageSmoothingEnabled = false;
  const points = picture.points();
  for (const shape of picture.shapes()) drawShape(pen, picture, points, shape);
  return canvas.transferToImageBitmap();
}
