// Finds the way about the moves of an analysis, which arrive as a flat list.

/** @typedef {import("../types.js").OthelloNode} Node */

export class Tree {
  /** @param {{nodes: Node[], current: number}} state Each node comes before its children. */
  constructor({ nodes, current }) {
    this.byId = new Map(nodes.map((node) => [node.id, node]));
    this.byParent = Map.groupBy(nodes, (node) => node.parent);
    this.current = this.byId.get(current);
    this.main = this.from(nodes[0]);
    /** From the start to the current move. */
    this.path = this.to(this.current);
    /** The same, and on to the end of its variation. */
    this.line = this.through(this.current);
    this.index = this.path.length - 1;
  }

  /** @type {(node: Node) => Node[]} */
  from(node) {
    const next = this.byParent.get(node.id)?.[0];
    return next ? [node, ...this.from(next)] : [node];
  }

  /** @type {(node: Node) => Node[]} */
  to(node) {
    return node.parent === null ? [node] : [...this.to(this.byId.get(node.parent)), node];
  }

  /** @type {(node: Node) => Node[]} */
  through(node) {
    return [...this.to(node).slice(0, -1), ...this.from(node)];
  }

  /** @type {(node: Node) => Node[]} The moves from the same position, itself among them. */
  siblings(node) {
    return this.byParent.get(node.parent);
  }

  /** @type {(node: Node) => Node[][]} The other lines, if its own is the first. */
  variations(node) {
    const [first, ...others] = this.siblings(node);
    return first === node ? others.map((each) => this.from(each)) : [];
  }

  /**
   * The nearest mistake of the main line in a direction, going round at the ends.
   * @param {1 | -1} direction
   * @param {?string} side Without one, both sides' mistakes count.
   */
  mistake(direction, side) {
    const here = this.path.findLastIndex((node) => this.main.includes(node));
    const marked = this.main.filter(
      ({ review, color }) => review?.mark && (side ?? color) === color,
    );
    if (direction < 0) marked.reverse();
    return marked.find((node) => (this.main.indexOf(node) - here) * direction > 0) ?? marked[0];
  }
}
