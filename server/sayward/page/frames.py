"""Joins the documents of a page's frames into one tree."""

from collections.abc import Mapping

from sayward.page.tree import Box, Node, Tree


def shown(frames: Mapping[str, Tree]) -> dict[str, Tree]:
    """Without the documents of frames that have gone."""
    paths = {"", *(node.frame for tree in frames.values() for node in tree.nodes.values())}
    return {path: tree for path, tree in frames.items() if path in paths}


def joined(frames: Mapping[str, Tree], path: str = "") -> Tree:
    """`frames` is keyed by path, and the top document's is "". A frame's content hangs like a shadow root's."""
    tree = frames[path]
    inside = {other for other in frames if other and other.rpartition("/")[0] == path}
    holders = {n.frame: n for n in tree.nodes.values() if n.frame in inside and n.box}.values() if inside else ()
    if not holders:
        return tree
    nodes, view = dict(tree.nodes), tree.view
    for holder in holders:
        inner = joined(frames, str(holder.frame))
        nodes[holder.id] = holder.model_copy(update={"shadow": [inner.view.root]})
        nodes |= {node.id: _placed(node, inner.view.viewport, holder) for node in inner.nodes.values()}
        if view.focus == holder.id:
            view = view.model_copy(update={"focus": inner.view.focus, "caret": inner.view.caret})
    return Tree(tree.document, nodes, view)


def _placed(node: Node, viewport: Box | None, holder: Node) -> Node:
    """With its box in the outer document. What the frame has scrolled away, or is itself covered by, is covered."""
    if node.box is None or viewport is None or holder.box is None:
        return node
    left, top, width, height = node.box[0] - viewport[0], node.box[1] - viewport[1], *node.box[2:]
    is_outside = left + width <= 0 or top + height <= 0 or left >= viewport[2] or top >= viewport[3]
    box = (holder.box[0] + left, holder.box[1] + top, width, height)
    return node.model_copy(update={"box": box, "covered": node.covered or is_outside or holder.covered})
