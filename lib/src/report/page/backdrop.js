// A picture of the floors and walls. It is made when the view comes to rest, and only moved in between.
import { COLOURINGS } from "./colouring.js";
import { fromHsl } from "./colours.js";
import { Kind } from "./facets.js";
import { Raster } from "./raster.js";

/** In units. A wall is drawn where it stands this far out from the floor, so doorways stay open. */
const KNEE_HEIGHT = 40;
const MASONRY_WIDTH = 20;

function shadeSurfaces(state, raster, ratio) {
  const { width, height, scale, view } = raster.viewport, { depths, ids } = raster, { normals, kind, area } = state.facets;
  const image = new ImageData(width, height), bytes = image.data;
  const colourOf = COLOURINGS[state.colouring].painter(state, raster), dimmed = fromHsl(0, 0, state.palette.lightness * 0.9);
  const inFocus = state.selection?.areas ? new Set(state.selection.areas) : null;
  const shadow = Math.max(1, Math.round(Math.min(3 * ratio, 6 * scale))), diagonal = shadow * (width + 1);
  let id = -1, light = 0, perColumn = 0, perRow = 0, dim = false;
  for (let pixel = 0; pixel < ids.length; pixel++) {
    if (ids[pixel] < 0) continue;
    if (ids[pixel] !== id) {
      id = ids[pixel];
      const right = normals[3 * id + view.right], up = normals[3 * id + view.up], facing = normals[3 * id + view.depth] * view.toward;
      light = (0.72 + 0.28 * facing + 0.12 * (up - right)) * (kind[id] === Kind.structure ? 1 : 0.95);
      perColumn = -right / facing / scale;
      perRow = up / facing / scale;
      dim = inFocus !== null && !inFocus.has(area[id]);
    }
    // Steps get an outline, and what stands higher casts a short shadow to the lower right.
    const z = depths[pixel];
    let shade = light;
    if (pixel > 2 * diagonal) {
      const step = 3 + 0.5 / scale, rise = 6 + 2 * shadow / scale, slope = shadow * (perColumn + perRow);
      if ((ids[pixel - 1] !== id && Math.abs(depths[pixel - 1] + perColumn - z) > step) ||
          (ids[pixel - width] !== id && Math.abs(depths[pixel - width] + perRow - z) > step)) shade *= 0.76;
      if (depths[pixel - diagonal] + slope - z > rise) shade *= 0.92;
      if (depths[pixel - 2 * diagonal] + 2 * slope - z > 3 * rise) shade *= 0.93;
    }
    const rgb = dim ? dimmed : colourOf(id, pixel);
    bytes[4 * pixel] = rgb[0] * shade;
    bytes[4 * pixel + 1] = rgb[1] * shade;
    bytes[4 * pixel + 2] = rgb[2] * shade;
    bytes[4 * pixel + 3] = 255;
  }
  return image;
}

/** Adds the stretches of an edge-on facet that stand on the surface in front of it. */
function traceWall(path, raster, i) {
  const { points, first, normals, mins, maxes, kind } = raster.facets, n = 3 * i;
  const { left, top, scale, width, height, view: { right, up, depth, toward } } = raster.viewport;
  const foot = (toward > 0 ? mins : maxes)[n + depth] * toward, head = (toward > 0 ? maxes : mins)[n + depth] * toward;
  const along = maxes[n + right] - mins[n + right] > maxes[n + up] - mins[n + up] ? right : up;
  if (head - foot < KNEE_HEIGHT / 2 || (maxes[n + along] - mins[n + along]) * scale < (kind[i] === Kind.structure ? 0.7 : 1.5)) return;
  let a = first[i], b = a;
  for (let p = a; p < first[i + 1]; p += 3) {
    if (points[p + along] < points[a + along]) a = p;
    if (points[p + along] > points[b + along]) b = p;
  }
  const x = (points[a + right] - left) * scale, y = (top - points[a + up]) * scale;
  const dx = (points[b + right] - points[a + right]) * scale, dy = (points[a + up] - points[b + up]) * scale;
  const outX = 1.5 * normals[n + right], outY = -1.5 * normals[n + up];
  const steps = Math.min(Math.ceil(Math.hypot(dx, dy) / 2), 4 * (width + height));
  for (let step = 0, drawing = false; step <= steps; step++) {
    const t = (step + 0.5) / steps, floor = raster.depthAt(x + t * dx + outX, y + t * dy + outY);
    const stands = step < steps && foot <= floor + KNEE_HEIGHT && head >= floor + KNEE_HEIGHT;
    if (stands && !drawing) path.moveTo(x + dx * step / steps, y + dy * step / steps);
    if (drawing && !stands) path.lineTo(x + dx * step / steps, y + dy * step / steps);
    drawing = stands;
  }
}

function drawWalls(context, raster, palette, ratio) {
  const paths = Object.values(Kind).map(() => new Path2D()), { scale } = raster.viewport;
  for (const i of raster.edges) traceWall(paths[raster.facets.kind[i]], raster, i);
  const stroke = (kind, colour, width) => {
    Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap: "square" });
    context.stroke(paths[kind]);
  };
  const weight = ratio * Math.min(1, 0.35 + 3 * scale / ratio);
  stroke(Kind.detail, palette.edge, 0.8 * weight);
  stroke(Kind.door, palette.leaf, 1.8 * weight);
  stroke(Kind.structure, palette.wall, 1.4 * weight);
  // Behind the floors, a broad stroke shows only where the wall itself is.
  context.globalCompositeOperation = "destination-over";
  stroke(Kind.structure, palette.masonry, MASONRY_WIDTH * scale);
}

export class Backdrop {
  /** `ratio` is how many of its pixels go to one of the viewport's. */
  constructor(state, viewport, cut, ratio) {
    const width = Math.max(1, Math.round(viewport.width * ratio)), height = Math.max(1, Math.round(viewport.height * ratio));
    const fine = viewport.with({ width, height, scale: viewport.scale * ratio });
    this.raster = new Raster(state.facets, fine, cut, state.layers.roofs || viewport.view.depth !== 2);
    this.areaMiddles = this.raster.areaMiddles();
    this.canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = this.canvas.getContext("2d");
    context.putImageData(shadeSurfaces(state, this.raster, ratio), 0, 0);
    drawWalls(context, this.raster, state.palette, ratio);
  }

  /** Takes the place of what is under it. */
  draw(context, viewport) {
    const own = this.raster.viewport, corner = own.pointAt(0, 0), zoom = viewport.scale / own.scale;
    const place = [viewport.x(corner), viewport.y(corner), own.width * zoom, own.height * zoom];
    context.clearRect(...place);
    context.drawImage(this.canvas, ...place);
  }
}
