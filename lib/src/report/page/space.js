// The 3D view. It draws only when something has changed.
import { byId } from "./dom.js";
import { Eye } from "./eye.js";
import { Kind } from "./facets.js";
import { spaceLayers } from "./layers.js";
import { OUTLINE_SHADER } from "./shaders.js";
import { LevelMeshes, seeThroughShapes } from "./space_level.js";
import { markMaterials, marksOf } from "./space_marks.js";
import { lookoutOn, vantageOn } from "./vantage.js";
import { RADIANS, anglesTowards, boundsOf, clamp, cornersOf, distanceBetween, plus, radiusOf } from "./vectors.js";

const VOID_COLOUR = 0x10131c;
const FAR_PLANE = 4e6, MOST_SPACE_PIXELS = 5e6;
const FROM_ABOVE = { yaw: 65, pitch: 52 };

/** Null where the browser has no WebGL, or none with depth textures. */
function makeRenderer(canvas) {
  const attributes = { antialias: false, alpha: false, depth: false, preserveDrawingBuffer: true };
  const quick = canvas.getContext("webgl", { ...attributes, failIfMajorPerformanceCaveat: true });
  const context = quick ?? canvas.getContext("webgl", attributes);
  if (!context?.getExtension("WEBGL_depth_texture")) return null;
  const name = context.getParameter(context.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? context.RENDERER);
  return Object.assign(new THREE.WebGLRenderer({ canvas, context }), { inSoftware: !quick || /swiftshader|llvmpipe/i.test(name) });
}

export class Space {
  eye;
  /** What is above this height is left out. */
  cut = Infinity;
  #state;
  #renderer;
  #camera = new THREE.PerspectiveCamera();
  #target = new THREE.WebGLRenderTarget(1, 1, { minFilter: THREE.NearestFilter, magFilter: THREE.NearestFilter });
  #uniforms = Object.fromEntries(["cut", "haze", "pixel", "pixelAngle", "ratio", "nearPlane", "farPlane", "colours", "depths"].map((name) => [name, { value: 0 }]));
  #level;
  #outline = new THREE.Scene();
  #materials;
  /** By layer: `{ source, shapes, group }`. */
  #marks = new Map();
  #painted = false;
  #frame = 0;

  /** Null without WebGL. */
  static create(state) {
    const renderer = makeRenderer(byId("space"));
    return renderer && new Space(state, renderer);
  }

  constructor(state, renderer) {
    const uniforms = this.#uniforms;
    this.#state = state;
    this.#renderer = Object.assign(renderer, { autoClear: false });
    this.canvas = renderer.domElement;
    this.#target.depthTexture = Object.assign(new THREE.DepthTexture(), { format: THREE.DepthStencilFormat, type: THREE.UnsignedInt248Type });
    uniforms.colours.value = this.#target.texture;
    uniforms.depths.value = this.#target.depthTexture;
    this.#level = new LevelMeshes(state, uniforms);
    const outliner = new THREE.ShaderMaterial({ ...OUTLINE_SHADER, uniforms, depthTest: false });
    this.#outline.add(Object.assign(new THREE.Mesh(new THREE.PlaneBufferGeometry(2, 2), outliner), { frustumCulled: false }));
    this.#materials = { cut: markMaterials(uniforms), whole: markMaterials({ ...uniforms, cut: { value: FAR_PLANE } }) };
    this.#camera.up.set(0, 0, 1);
    new ResizeObserver(() => this.redraw()).observe(this.canvas);
    this.canvas.addEventListener("webglcontextrestored", () => this.redraw());
    this.fit();
  }

  get size() { return { width: Math.max(this.canvas.clientWidth, 1), height: Math.max(this.canvas.clientHeight, 1) }; }
  get #aspect() { return this.size.width / this.size.height; }

  moveTo(eye) {
    this.eye = eye;
    this.redraw();
    this.#state.changed();
  }

  setCut(height) {
    this.cut = height;
    this.moveTo(this.eye);
  }

  /** To the level proper, and if it shows that already and no points are given, to everything. */
  fit(points = null) {
    const [core, whole] = [this.#state.core, this.#state.extent].map((each) => Eye.around(cornersOf(boundsOf(each)), FROM_ABOVE, this.#aspect));
    this.moveTo(!points && this.eye && distanceBetween(this.eye.position, core.position) < 1 ? whole : core);
  }

  /** Shows the item as a player would see it. Failing that, or if `other` asks for the second choice, from above. */
  reveal(item, place, other = false) {
    const vantage = item.type === "view" || !item.position ? null : lookoutOn(this.#state, item);
    const isLongWay = item.trail && !item.highlights?.some((each) => each.role === "fault") && radiusOf(item.trail) > 64;
    const standsFirst = item.type === "view" || Boolean(vantage && !isLongWay);
    this.cut = Infinity;
    if (standsFirst !== other && item.type === "view") return this.moveTo(new Eye({ ...item, pitch: 0, distance: 256 }));
    const inside = standsFirst !== other && (vantage ?? (item.position && vantageOn(this.#state, item)));
    if (inside) return this.moveTo(Eye.towards(inside.eye, inside.target));

    const margin = [96, 96, 32], { min, max } = boundsOf(place.points);
    const yaw = vantage ? anglesTowards(vantage.eye, vantage.target).yaw + 20 : FROM_ABOVE.yaw;
    const eye = Eye.around([...cornersOf({ min: plus(min, margin, -1), max: plus(max, margin) }), ...place.context], { ...FROM_ABOVE, yaw }, this.#aspect);
    const top = Math.max(place.position[2], ...(item.trail ?? []).map((point) => point[2])) + 24;
    const hidden = [place.position, ...(item.trail ?? [])].some((point) => this.#firstHit(eye.position, point, false)?.point[2] > top);
    if (hidden) this.cut = Math.round(top);
    return this.moveTo(eye);
  }

  /** Of what is drawn. */
  #firstHit(from, to, withSky = this.#level.sky.visible) {
    const { facets, cells, layers } = this.#state;
    return cells.hits(from, to).find(({ id, front, point }) =>
      front && point[2] <= this.cut && (facets.kind[id] === Kind.tool ? layers.tools : withSky || facets.kind[id] !== Kind.sky));
  }

  surfaceAt(x, y) {
    const { position } = this.eye, hit = this.#firstHit(position, plus(position, this.eye.rayThrough(x, y, this.size), FAR_PLANE / 4));
    return hit ? this.#state.facets.spot(hit.id, hit.point) : null;
  }

  /** The items of the dots near the pixel, else the entity that is drawn there. */
  itemsAt(x, y) {
    const { eye, size } = this, items = [];
    for (const { shapes, group } of this.#marks.values()) {
      for (const { dot: point, radius, item, through } of group.visible ? shapes : []) {
        const pixel = item && point[2] <= this.cut && eye.pixelOf(point, size);
        if (!pixel || Math.hypot(pixel[0] - x, pixel[1] - y) > radius + 3) continue;
        if (through || !(distanceBetween(this.#firstHit(eye.position, point)?.point ?? point, point) > 16)) items.unshift(item);
      }
    }
    const entity = items.length === 0 && this.surfaceAt(x, y)?.entity;
    return entity ? [this.#state.report.entities[entity]] : items;
  }

  repaint() {
    this.#painted = false;
    this.redraw();
  }

  redraw() {
    if (this.#frame || this.canvas.hidden) return;
    this.canvas.ariaBusy = true;
    this.#frame = requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
      this.canvas.ariaBusy = false;
    });
  }

  /** From outside, the sky's far walls would only hide the level. */
  #isInside() {
    const { cells, facets } = this.#state, { position } = this.eye;
    const isHull = ({ id }) => facets.kind[id] === Kind.structure || facets.kind[id] === Kind.sky;
    return position[2] < this.cut && [1, -1].every((way) => cells.hits(position, plus(position, [0, 0, way], FAR_PLANE / 4)).find(isHull)?.front ?? way > 0);
  }

  #aim() {
    const { eye } = this, { width, height } = this.size, renderer = this.#renderer, camera = this.#camera;
    // A graphics card smooths edges by drawing more pixels than the screen has.
    const ratio = Math.min(renderer.inSoftware ? devicePixelRatio : Math.max(devicePixelRatio, 2), Math.sqrt(MOST_SPACE_PIXELS / (width * height)));
    const columns = Math.round(width * ratio), rows = Math.round(height * ratio), slope = eye.slope(width / height);
    if (this.#target.width !== columns || this.#target.height !== rows) {
      renderer.setSize(columns, rows, false);
      this.#target.setSize(columns, rows);
    }
    const inside = (this.#level.sky.visible = this.#isInside());
    const near = inside ? 2 : clamp(eye.distance / 100, 2, 512);
    Object.assign(camera, { fov: 2 * Math.atan(slope) / RADIANS, aspect: width / height, near, far: FAR_PLANE });
    camera.position.set(...eye.position);
    camera.lookAt(...eye.pivot);
    camera.updateProjectionMatrix();
    const values = {
      cut: Math.min(this.cut, FAR_PLANE), haze: inside ? 2000 : 2000 + 6 * eye.distance, pixel: new THREE.Vector2(1 / columns, 1 / rows),
      pixelAngle: 2 * slope / rows, ratio, nearPlane: near, farPlane: FAR_PLANE,
    };
    for (const [name, value] of Object.entries(values)) this.#uniforms[name].value = value;
  }

  /** A layer's marks are made anew only when its `source` is another. */
  #marksScene() {
    const state = this.#state, scene = new THREE.Scene();
    const ring = state.selection?.position && state.selection.type !== "view" && radiusOf([state.selection.position, ...state.place.own]) < 12
      ? [{ dot: state.selection.position, radius: 26, ring: true, colour: "#ffb400", through: 1 }]
      : [];
    const layers = [
      { id: "see-through", on: true, shapes: seeThroughShapes },
      ...spaceLayers(state),
      { id: "selection", on: true, whole: true, source: state.selection, shapes: () => [...state.shapes, ...ring] },
    ];
    layers.forEach(({ id, on, whole, source, shapes: make }, order) => {
      let marks = this.#marks.get(id);
      if (on && (!marks || marks.source !== source)) {
        for (const object of marks?.group.children ?? []) object.geometry.dispose();
        const shapes = make(state);
        this.#marks.set(id, (marks = { source, shapes, group: marksOf(shapes, this.#materials[whole ? "whole" : "cut"]) }));
      }
      if (!marks) return;
      marks.group.children.forEach((object, i) => { object.renderOrder = i; });
      scene.add(Object.assign(marks.group, { visible: Boolean(on), renderOrder: order }));
    });
    return scene;
  }

  #draw() {
    const renderer = this.#renderer, camera = this.#camera;
    if (!this.#painted) this.#level.paint();
    this.#painted = true;
    this.#aim();
    renderer.setRenderTarget(this.#target);
    renderer.setClearColor(VOID_COLOUR);
    renderer.clear();
    renderer.render(this.#level.scene, camera);
    renderer.setRenderTarget(null);
    renderer.render(this.#outline, camera);
    const marks = this.#marksScene();
    renderer.render(marks, camera);
    marks.dispose();
  }
}
