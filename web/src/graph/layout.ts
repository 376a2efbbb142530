import dagre from "@dagrejs/dagre";
import { type Graph, nodeSize, type Places, type Point } from "./graph";
import { allLinks } from "./implied";

const layouts = new Map<string, Places>();

/** Places the nodes from top to bottom. The last result is kept, since a view asks again on every render. */
export function layOut(graph: Graph): Places {
  const links = allLinks(graph);
  const shape = JSON.stringify([
    graph.nodes.map((node) => node.nodeKey),
    links.map((link) => [link.source, link.target]),
  ]);
  const known = layouts.get(shape);
  if (known) return known;
  const layout = new dagre.graphlib.Graph().setGraph({ nodesep: 48, ranksep: 56, edgesep: 60 });
  // Dagre keeps nodes in plain objects, so it gets numbers rather than keys that anyone may choose.
  const ids = new Map(graph.nodes.map((node, index) => [node.nodeKey, String(index)]));
  for (const id of ids.values()) layout.setNode(id, { ...nodeSize });
  for (const link of links) layout.setEdge(ids.get(link.source) ?? "", ids.get(link.target) ?? "", {});
  dagre.layout(layout);
  const places = Object.fromEntries(
    [...ids].map(([key, id]) => {
      const { x = 0, y = 0 } = layout.node(id);
      return [key, { x: Math.round(x - nodeSize.width / 2), y: Math.round(y - nodeSize.height / 2) }];
    }),
  );
  layouts.clear();
  layouts.set(shape, places);
  return places;
}

const stub = 14;
/** An arrow stops short of the dot that links are dropped on. */
const handleRoom = 4;
const clearance = 28;

/** The corners of a link from one node's foot to another's head, in a lane that no node is in the way of. */
export function route(source: Point, target: Point, all: Point[]): { corners: Point[]; label: Point } {
  const from = { x: source.x + nodeSize.width / 2, y: source.y + nodeSize.height };
  const to = { x: target.x + nodeSize.width / 2, y: target.y - handleRoom };
  const [out, into] = [from.y + stub, to.y - stub];
  const between = all.filter(({ y }) => y < Math.max(out, into) && y + nodeSize.height > Math.min(out, into));
  const isFree = (lane: number) =>
    between.every(({ x }) => lane <= x - clearance / 2 || lane >= x + nodeSize.width + clearance / 2);
  const beside = between
    .flatMap(({ x }) => [x + nodeSize.width + clearance, x - clearance])
    .sort((a, b) => Math.abs(a - from.x) - Math.abs(b - from.x));
  const lane = [to.x, from.x, ...beside].find(isFree) ?? to.x;
  const corners = [from, { x: from.x, y: out }, { x: lane, y: out }, { x: lane, y: into }, { x: to.x, y: into }, to];
  // The label sits in the first gap between rows, where no node can cover it.
  return { corners, label: { x: lane, y: Math.min(out + 18, Math.max(out, to.y - 18)) } };
}
