// The level's opaque surfaces and models, as objects of three.js.
import { COLOURINGS, materialShade } from "./colouring.js";
import { PALETTES, fromHsl } from "./colours.js";
import { Kind } from "./facets.js";
import { readMesh } from "./packed.js";
import { LEVEL_SHADER } from "./shaders.js";
import { cornersOf, distanceBetween, facesOf, middleOf, placed } from "./vectors.js";

const SKY_RGB = [150, 205, 255], DOOR_RGB = [205, 140, 84];
const MODEL_TINTS = { door: DOOR_RGB, ai: [190, 140, 240], item: [110, 215, 185], light: [250, 225, 140], other: [222, 212, 196] };

const isSeeThrough = ({ facets, report }, id) => facets.kind[id] === Kind.water ||
  (facets.kind[id] !== Kind.structure && facets.kind[id] < Kind.sky && report.materials[facets.material[id]]?.translucent);
/** Whether the level's meshes hold it. Facets of models are coarse, and serve only the plan and rays. */
const isMeshed = (state, id) => state.facets.material[id] >= 0 && state.facets.kind[id] !== Kind.tool && !isSeeThrough(state, id);

/** Glass and water, and a box for each model that only a catalog knows. */
export function seeThroughShapes(state) {
  const { facets, report } = state, shapes = [];
  for (let id = 0; id < facets.count; id++)
    if (isSeeThrough(state, id)) shapes.push({ polygon: facets.polygon(id), colour: facets.kind[id] === Kind.water ? "#3d8fe0" : "#d5ecff", fill: 0.22 });
  for (const { model, placement } of report.entities) {
    if (model === undefined || report.models[model].text || !report.models[model].bounds) continue;
    for (const polygon of facesOf(cornersOf(report.models[model].bounds).map((corner) => placed(placement, corner))))
      shapes.push({ polygon, colour: "#7a6248", fill: 0.14, width: 1 });
  }
  return shapes;
}

function geometryOf({ facets, report }, ids) {
  const { points, first } = facets, count = ids.reduce((sum, id) => sum + first[id + 1] - first[id], 0);
  const positions = new Float32Array(count), indices = [];
  let end = 0;
  for (const id of ids) {
    const start = end / 3, twoSided = facets.kind[id] !== Kind.structure && facets.kind[id] !== Kind.sky && report.materials[facets.material[id]].twoSided;
    for (let at = first[id]; at < first[id + 1]; at++) positions[end++] = points[at];
    for (let corner = start + 2; corner < end / 3; corner++) {
      indices.push(start, corner, corner - 1);
      if (twoSided) indices.push(start, corner - 1, corner);
    }
  }
  const geometry = new THREE.BufferGeometry();
  geometry.setAttribute("position", new THREE.BufferAttribute(positions, 3));
  geometry.setAttribute("tint", new THREE.BufferAttribute(new Uint8Array(count / 3 * 4), 4, true));
  geometry.setIndex(indices);
  return geometry;
}

export class LevelMeshes {
  scene = new THREE.Scene();
  sky = new THREE.Group();
  #state;
  #parts = [];

  /** A mesh for each cell, so that what is out of view is not drawn. */
  constructor(state, uniforms) {
    this.#state = state;
    const options = { ...LEVEL_SHADER, uniforms, extensions: { derivatives: true } }, material = new THREE.ShaderMaterial(options);
    for (const { ids, min, max } of state.cells.all) {
      for (const [isSky, some] of Map.groupBy(ids.filter((id) => isMeshed(state, id)), (id) => state.facets.kind[id] === Kind.sky)) {
        const geometry = geometryOf(state, some);
        geometry.boundingSphere = new THREE.Sphere(new THREE.Vector3(...middleOf([min, max])), distanceBetween(min, max) / 2);
        (isSky ? this.sky : this.scene).add(new THREE.Mesh(geometry, material));
        this.#parts.push({ ids: some, tints: geometry.attributes.tint });
      }
    }
    this.scene.add(this.sky);
    this.#addModels(state.report, options);
    this.scene.updateMatrixWorld(true);
    this.scene.autoUpdate = false;
  }

  #addModels({ models, entities }, options) {
    const materials = Object.fromEntries(Object.entries(MODEL_TINTS).map(([kind, rgb]) => {
      const uniforms = { ...options.uniforms, tint: { value: new THREE.Vector4(...rgb, 255).divideScalar(255) } };
      return [kind, new THREE.ShaderMaterial({ ...options, uniforms, defines: { MODEL: 1 }, side: THREE.DoubleSide })];
    }));
    const geometries = models.map(({ text }) => {
      if (!text) return null;
      const { points, indices } = readMesh(text), geometry = new THREE.BufferGeometry();
      geometry.setAttribute("position", new THREE.BufferAttribute(points, 3));
      geometry.setIndex(new THREE.BufferAttribute(indices, 1));
      return geometry;
    });
    for (const { model, placement: p, kind } of entities) {
      if (!geometries[model]) continue;
      const mesh = Object.assign(new THREE.Mesh(geometries[model], materials[kind] ?? materials.other), { matrixAutoUpdate: false });
      mesh.matrix.set(p[0], p[3], p[6], p[9], p[1], p[4], p[7], p[10], p[2], p[5], p[8], p[11], 0, 0, 0, 1);
      this.scene.add(mesh);
    }
  }

  /** By the colouring, with a shade for each material. Areas that the selection leaves out are grey. */
  paint() {
    const state = { ...this.#state, palette: PALETTES.space }, { facets, report, selection } = state;
    const colourOf = COLOURINGS[state.colouring].painter(state, null), dimmed = fromHsl(0, 0, 0.5);
    const inFocus = selection?.areas ? new Set(selection.areas) : null, shades = report.materials.map(materialShade);
    for (const { ids, tints } of this.#parts) {
      let at = 0;
      for (const id of ids) {
        const kind = facets.kind[id], isSky = kind === Kind.sky, shade = isSky ? 1 : shades[facets.material[id]];
        const rgb = isSky ? SKY_RGB : inFocus && !inFocus.has(facets.area[id]) ? dimmed : kind === Kind.door ? DOOR_RGB : colourOf(id);
        const alpha = isSky || report.materials[facets.material[id]].drawn ? 255 : 0;
        for (let corner = facets.first[id]; corner < facets.first[id + 1]; corner += 3) {
          for (let channel = 0; channel < 3; channel++) tints.array[at++] = rgb[channel] * shade;
          tints.array[at++] = alpha;
        }
      }
      tints.needsUpdate = true;
    }
  }
}
