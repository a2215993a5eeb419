import { download } from "../ui/download.ts";
import { SVG, setAttributes } from "./compose.ts";

/** Over 300 dots an inch across a printed page. */
const PNG_SCALE = 3;
/** Browsers refuse a canvas with a longer side. */
const LONGEST_SIDE = 16_000;

/** Black on white, whatever the page's colours. It takes `svg` over. */
export async function saveFigure(svg: SVGSVGElement, name: string, format: "svg" | "png"): Promise<void> {
  setAttributes(svg, { color: "#000" });
  svg.prepend(setAttributes(document.createElementNS(SVG, "rect"), { width: "100%", height: "100%", fill: "#fff" }));
  const file = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  download(`${name}.${format}`, format === "svg" ? file : await toPng(file));
}

async function toPng(svg: Blob): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode();
  const scale = Math.min(PNG_SCALE, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
