import { PALETTES } from "./colours.js";
import { coreOf } from "./core.js";
import { byId, counted } from "./dom.js";
import { Facets } from "./facets.js";
import { FindingList } from "./findings.js";
import { setUpButtons, setUpKeys, setUpPointer } from "./input.js";
import { cardOf, placeOf, prepareItems } from "./items.js";
import { setUpLayers } from "./layers.js";
import { fillCost, fillStatistics, setUpEntities, setUpTabs, showTab } from "./lists.js";
import { Plan } from "./plan.js";

const VERDICTS = {
  sealed: "Sealed",
  leaks: "Leaks",
  "no-entity-inside": "No entity inside",
  "empty-world": "No world brushes",
  "too-complex": "Too complex to seal",
  fragment: "Fragment",
};

/** What the parts of the page share. */
function makeState(report) {
  prepareItems(report);
  const facets = new Facets(report.facets), corners = facets.corners();
  const extent = corners.length > 0 ? corners : report.entities.map((entity) => entity.position);
  return {
    report,
    facets,
    storeys: facets.storeys(),
    /** Points around all that is to be seen. */
    extent: [...extent, ...report.leaks.flat()],
    /** Points around what is shown first. */
    core: [...coreOf(report.entities, extent), ...report.leaks.flat()],
    entitiesByKind: Map.groupBy(report.entities, (entity) => entity.kind),
    palette: PALETTES.light,
    colouring: "height",
    layers: {},
    cut: Infinity,
    selection: null,
    shownFindings: [],
    foundEntities: null,
  };
}

function fillHeader({ path, verdict, profile, areas, statistics }) {
  const count = (name) => statistics.counts.find((each) => each.name === name).value;
  Object.assign(byId("name"), { textContent: path.split(/[/\\]/).at(-1), title: path });
  Object.assign(byId("verdict"), { textContent: VERDICTS[verdict], className: `badge ${verdict}` });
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

function start(report) {
  const state = makeState(report);
  fillHeader(report);
  byId("layers").open = innerWidth >= 860;
  const plan = new Plan(state), redraw = () => plan.redraw();

  /** `item` may be null. With `reveal`, the plan moves to it. */
  const select = (item, reveal = false) => {
    const recolours = item?.areas || state.selection?.areas, isFinding = item?.type === "finding";
    state.selection = item;
    if (isFinding) showTab("findings");
    findings.mark(isFinding ? item : null);
    byId("card").hidden = !item || isFinding;
    if (item && !isFinding) byId("card").replaceChildren(cardOf(report, item));
    const place = reveal && item && placeOf(item);
    if (place) plan.reveal(...place);
    else if (recolours) plan.repaint();
    else plan.redraw();
  };
  const findings = new FindingList(state, select, redraw);

  setUpTheme(state, plan);
  setUpLayers(state, plan);
  setUpTabs();
  fillCost(report, select);
  fillStatistics(report, setUpEntities(state, select, redraw));
  setUpPointer(state, plan, select);
  setUpButtons(plan);
  setUpKeys(plan, {
    n: () => findings.step(1),
    p: () => findings.step(-1),
    Escape: () => select(null),
    "/": () => {
      showTab("findings");
      byId("finding-filter").focus();
    },
  });
}

start(JSON.parse(byId("data").textContent));
