// The ways to colour the floors.
import { HEAT, areaHue, fromHsl } from "./colours.js";
import { Kind } from "./facets.js";
import { boundsOf, meanOf } from "./vectors.js";

const HEIGHT_STEPS = 32;

/** How many lights reach the surface at each pixel. Shadows are ignored, as the renderer pays for them too. */
function countLights(raster, lights) {
  const { viewport, depths } = raster, { width, height, scale, left, top, view } = viewport;
  const counts = new Uint8Array(depths.length);
  for (const { corners, planes } of lights) {
    const { min, max } = boundsOf(corners);
    const firstColumn = Math.max(0, Math.floor(viewport.x(min))), lastColumn = Math.min(width, viewport.x(max));
    for (let row = Math.max(0, Math.floor(viewport.y(max))); row < Math.min(height, viewport.y(min)); row++) {
      const v = top - (row + 0.5) / scale;
      for (let column = firstColumn; column < lastColumn; column++) {
        const pixel = row * width + column;
        if (depths[pixel] === -Infinity || counts[pixel] === HEAT.length - 1) continue;
        const u = left + (column + 0.5) / scale, w = depths[pixel] * view.toward;
        let p = 0;
        while (p < 24 && planes[p + view.right] * u + planes[p + view.up] * v + planes[p + view.depth] * w + planes[p + 3] <= 0) p += 4;
        if (p === 24) counts[pixel]++;
      }
    }
  }
  return counts;
}

/** The same for the middle of each facet. */
function countLightsOnFacets({ facets, cells }, lights) {
  const counts = new Uint8Array(facets.count);
  for (const { position, corners, planes } of lights) {
    const { min, max } = boundsOf(corners);
    for (const id of cells.near(position, Math.max(...max.map((high, axis) => high - min[axis])) / 2)) {
      const [x, y, z] = meanOf(facets.polygon(id));
      if ([0, 4, 8, 12, 16, 20].every((p) => planes[p] * x + planes[p + 1] * y + planes[p + 2] * z + planes[p + 3] <= 0))
        counts[id] = Math.min(counts[id] + 1, HEAT.length - 1);
    }
  }
  return counts;
}

const hashOf = (name) => [...name].reduce((hash, letter) => (31 * hash + letter.charCodeAt(0)) % 9973, 7);
/** In 3D, neighbours of different materials differ a little in brightness. */
export const materialShade = ({ name }) => 0.85 + 0.03 * (hashOf(name) % 6);

const heatColours = ({ lightness }) => HEAT.map((rgb) => rgb.map((value) => (lightness > 0.5 ? 40 + 0.84 * value : 0.66 * value)));
const costStep = (report) => Math.max(1, ...report.views.map((view) => view.triangles)) / (HEAT.length - 2);
const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** `painter` gives a function from a facet and a pixel to red, green and blue. In 3D there is no raster, and no pixel. */
export const COLOURINGS = {
  areas: {
    name: "Areas",
    applies: (report) => report.areas.length > 0,
    painter({ report, facets, palette: { saturation, lightness } }) {
      const colours = report.areas.map((_, area) => fromHsl(areaHue(area), saturation, lightness));
      const none = fromHsl(0, 0, lightness), water = fromHsl(208, saturation + 0.1, lightness * 0.94);
      return (id) => (facets.kind[id] === Kind.water ? water : colours[facets.area[id]] ?? none);
    },
  },
  height: {
    name: "Height",
    applies: () => true,
    painter({ facets, storeys, palette: { saturation, lightness } }) {
      const low = (storeys[0] ?? 0) - 32, rise = (storeys.at(-1) ?? 0) + 96 - low;
      const colours = Array.from({ length: HEIGHT_STEPS }, (_, step) => fromHsl(230 - 6.5 * step, 0.8 * saturation, lightness));
      const stepOf = (id) => Math.floor((facets.maxes[3 * id + 2] - low) / rise * HEIGHT_STEPS);
      return (id) => colours[Math.min(Math.max(stepOf(id), 0), HEIGHT_STEPS - 1)];
    },
  },
  material: {
    name: "Material",
    applies: () => true,
    painter({ report, facets, palette: { saturation, lightness } }) {
      const none = fromHsl(0, 0, lightness);
      const colours = report.materials.map(({ name, drawn }) => (drawn ? fromHsl(hashOf(name) % 360, saturation + 0.15, lightness) : none));
      return (id) => colours[facets.material[id]] ?? none;
    },
  },
  overlap: {
    name: "Light overlap",
    applies: (report) => report.lights.volumes.length > 0,
    legend: () => HEAT.map((rgb, count) => [rgb, count === HEAT.length - 1 ? `${count}+` : `${count}`]),
    painter(state, raster) {
      const { volumes } = state.report.lights, colours = heatColours(state.palette);
      const counts = raster ? countLights(raster, volumes) : countLightsOnFacets(state, volumes);
      return (id, pixel = id) => colours[counts[pixel]];
    },
  },
  cost: {
    name: "Worst view",
    applies: (report) => report.views.length > 0,
    legend: (report) => HEAT.slice(1, -1).map((rgb, step) => [rgb, compact.format(Math.round((step + 1) * costStep(report)))]),
    painter({ report, facets, palette }) {
      const heat = heatColours(palette), step = costStep(report);
      const colours = report.areas.map((area) => heat[Math.min(Math.ceil(area.worstView / step), HEAT.length - 2)]);
      return (id) => colours[facets.area[id]] ?? heat[0];
    },
  },
};
