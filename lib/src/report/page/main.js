import { Address } from "./address.js";
import { ChangeList, changeShapes } from "./changes.js";
import { PALETTES } from "./colours.js";
import { coreOf } from "./core.js";
import { CostList } from "./cost.js";
import { byId, command, counted, element } from "./dom.js";
import { Facets } from "./facets.js";
import { FindingList } from "./findings.js";
import { planGestures, setUpButtons, setUpKeys, setUpPointer } from "./input.js";
import { cardOf, itemIn, keyOf, placeOf, prepareItems } from "./items.js";
import { LayerSwitches } from "./layers.js";
import { EntityList, fillStatistics, firstTab, setUpTabs, showTab, shownTab } from "./lists.js";
import { Cells } from "./rays.js";
import { shapesOf } from "./shapes.js";
import { setUpFlight, spaceGestures } from "./space_input.js";
import { Stage } from "./stage.js";
import { setviewposOf } from "./vantage.js";
import { VIEWS } from "./viewport.js";

const VERDICTS = {
  sealed: "Sealed",
  leaks: "Leaks",
  "no-entity-inside": "No entity inside",
  "empty-world": "No world brushes",
  "too-complex": "Too complex to seal",
  fragment: "Fragment",
};

const TABS_BY_TYPE = { finding: "findings", view: "cost", change: "changes" };

/** What the parts of the page share. */
function makeState(report) {
  prepareItems(report);
  const facets = new Facets(report.facets), corners = facets.corners(), located = report.entities.filter((entity) => entity.position);
  const extent = corners.length > 0 ? corners : located.map((entity) => entity.position);
  let cells = null;
  return {
    report,
    facets,
    get cells() { return (cells ??= new Cells(facets, facets.kind.keys(), 1024)); },
    storeys: facets.storeys(),
    /** The entities that have a position. */
    located,
    /** Points around all that is to be seen. */
    extent: [...extent, ...report.leaks.flat()],
    /** Points around what is shown first. */
    core: [...coreOf(located, extent), ...report.leaks.flat()],
    entitiesByKind: Map.groupBy(located, (entity) => entity.kind),
    palette: PALETTES.light,
    colouring: "height",
    layers: {},
    /** The selection, with its shapes of shapes.js and its place of items.js. */
    selection: null,
    shapes: [],
    place: null,
    /** Whether the storey has been changed since the selection was made. */
    stepped: false,
    /** That of the 3D view, while it is shown. */
    eye: null,
    shownFindings: [],
    foundEntities: null,
    /** To be called after any change that the controls or the address should show. */
    changed() {},
  };
}

function fillHeader({ path, verdict, profile, areas, statistics, index, lint }, select) {
  const count = (name) => statistics.counts.find((each) => each.name === name).value;
  const cause = lint.findings.find((finding) => finding.rule === (verdict === "leaks" ? "leak" : verdict));
  Object.assign(byId("name"), { textContent: path.split(/[/\\]/).at(-1), title: path });
  Object.assign(byId("verdict"), { textContent: VERDICTS[verdict], className: `badge ${verdict}`, disabled: !cause, onclick: () => select(cause, true) });
  if (index) byId("name").before(element("a", { id: "index", href: index }, "All maps"));
  byId("summary").textContent = [
    profile,
    counted(count("Entities"), "entity", "entities"),
    counted(count("Brushes"), "brush", "brushes"),
    counted(count("Patches"), "patch", "patches"),
    areas.length > 0 && counted(areas.length, "area"),
  ].filter(Boolean).join(" · ");
}

function setUpTheme(state, plan) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const use = (dark) => {
    document.documentElement.style.colorScheme = dark ? "dark" : "light";
    state.palette = dark ? PALETTES.dark : PALETTES.light;
    plan.repaint();
  };
  system.onchange = () => use(system.matches);
  byId("theme").onclick = () => use(state.palette === PALETTES.light);
  use(system.matches);
}

class ReportPage {
  constructor(report) {
    const state = (this.state = makeState(report)), select = (item, reveal) => this.select(item, reveal);
    fillHeader(report, select);
    byId("layers").open = innerWidth >= 860;
    const stage = (this.stage = new Stage(state, (space) => {
      setUpPointer(state, space, spaceGestures(space), select);
      setUpFlight(space);
    }));
    const actions = { select, redraw: () => stage.redraw(), waysTo: (item) => this.#waysTo(item) };
    this.findings = new FindingList(state, actions);
    this.entities = new EntityList(state, actions);
    this.switches = new LayerSwitches(state, stage);
    setUpTheme(state, stage.plan);
    this.changes = new ChangeList(report, select);
    this.costs = new CostList(report, select);
    setUpTabs(state);
    fillStatistics(report, this.entities);
    setUpPointer(state, stage.plan, planGestures(stage.plan), (item) => select(item, stage.view === "3d"));
    setUpButtons(stage);
    setUpKeys(stage, { n: () => this.#step(1), p: () => this.#step(-1), Escape: () => select(null), "/": () => this.#search() });
    this.#followAddress();
  }

  /** `item` may be null. With `reveal`, the stage moves to it. */
  select(item, reveal = false) {
    const { state, stage } = this, recolours = item?.areas || state.selection?.areas, isFinding = item?.type === "finding";
    const shapes = item?.type === "change" ? changeShapes(state, item, true) : shapesOf(state, item);
    Object.assign(state, { selection: item, shapes, place: item && placeOf(state, item), stepped: false });
    if (TABS_BY_TYPE[item?.type]) showTab(TABS_BY_TYPE[item.type]);
    if (item?.type === "view") this.costs.explain(item);
    this.changes.mark(item?.type === "change" ? item : null);
    this.findings.mark(isFinding ? item : null);
    byId("card").hidden = !item || isFinding;
    if (item && !isFinding) byId("card").replaceChildren(cardOf(state.report, item), this.#waysTo(item));
    if (reveal) stage.reveal();
    else if (state.place && item.type !== "spot" && stage.view !== "3d") stage.plan.uncover(state.place.position);
    if (recolours) stage.repaint();
    else stage.redraw();
    state.changed();
  }

  #waysTo(item) {
    const line = setviewposOf(this.state, item), onclick = () => this.stage.changeSide();
    return element("div", {}, line && command(line),
      Boolean(item.position ?? item.bounds) && element("button", { type: "button", className: "look", title: "Key: v", onclick },
        element("span", { className: "if-plan" }, "Show in 3D"), element("span", { className: "if-3d" }, "From inside / above")));
  }

  /** Selects the next finding or change in the list, or with -1 the one before. */
  #step(direction) {
    const listed = shownTab() === "changes" ? this.state.report.changes.lines : this.findings.listed, at = listed.indexOf(this.state.selection);
    if (listed.length > 0) this.select(listed.at(at < 0 && direction < 0 ? -1 : (at + direction) % listed.length), true);
  }

  #search() {
    if (shownTab() !== "entities") showTab("findings");
    document.querySelector("[role=tabpanel]:not([hidden]) [type=search]").select();
    this.state.changed();
  }

  #describe() {
    const { state, stage, switches } = this, unless = (value, usual) => (value === usual ? "" : `${value}`);
    return {
      ...(state.selection && keyOf(state.selection)),
      tab: unless(shownTab(), firstTab()),
      view: unless(stage.view, "top"),
      cut: unless(stage.active.cut, Infinity),
      at: stage.lookout.join(),
      colour: unless(state.colouring, switches.usualColouring),
      layers: switches.flipped.join(),
      hide: this.findings.hidden.join(),
      filter: byId("finding-filter").value,
      find: byId("entity-filter").value,
    };
  }

  /** An address may be typed, or be from another revision of the map: what it names wrongly is passed over. */
  #restore({ tab, view, cut, at, colour, layers = "", hide = "", filter = "", find = "", ...key }) {
    const { state, stage } = this, lookout = at?.split(",").map(Number).filter(Number.isFinite) ?? [];
    this.select(null);
    this.findings.setFilter(filter, hide.split(","));
    this.entities.find(find);
    this.switches.set(colour, layers.split(","));
    stage.setView(view === "3d" || Object.hasOwn(VIEWS, view) ? view : "top");
    stage.setCut(Infinity);
    const item = itemIn(state, key), passes = item?.type !== "finding" || state.shownFindings.includes(item);
    if (!item || !passes) stage.active.fit(state.core);
    this.select(passes ? item : null, true);
    if (lookout.length > 0) stage.lookout = lookout;
    if (cut || lookout.length > 0) stage.setCut(Number.isFinite(Number(cut)) ? Number(cut) : Infinity);
    if (tab || lookout.length > 0 || !item) showTab(tab);
    stage.showControls();
  }

  #followAddress() {
    const address = new Address(() => this.#describe(), (fields) => this.#restore(fields));
    let queued = false;
    this.state.changed = () => {
      if (queued) return;
      queued = true;
      queueMicrotask(() => {
        queued = false;
        this.stage.showControls();
        address.update();
      });
    };
  }
}

new ReportPage(JSON.parse(byId("data").textContent));
