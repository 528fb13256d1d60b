"""Each element's ARIA role, explicit or implied by HTML."""

from sayward.page.tree import Node

TEXT_ROLES = frozenset({"textbox", "searchbox", "spinbutton"})
CHECKABLE_ROLES = frozenset({"checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"})
CONTROL_ROLES = (
    TEXT_ROLES
    | CHECKABLE_ROLES
    | {"button", "link", "combobox", "listbox", "option", "menuitem", "slider", "tab", "treeitem"}
)
LANDMARK_ROLES = frozenset({"banner", "complementary", "contentinfo", "form", "main", "navigation", "region", "search"})
_KNOWN_ROLES = (
    CONTROL_ROLES
    | LANDMARK_ROLES
    | set(
        "alert alertdialog article cell columnheader dialog grid gridcell group heading img list "
        "listitem menu menubar paragraph radiogroup row rowheader status table tablist tabpanel "
        "toolbar tree".split()
    )
)
# Synonyms, and roles that ARIA derives from a known one.
_BASE_ROLES = {
    **dict.fromkeys(("doc-backlink", "doc-biblioref", "doc-glossref", "doc-noteref"), "link"),
    "directory": "list",
    "image": "img",
    "treegrid": "grid",
}
_TAG_ROLES = {
    **{f"h{level}": "heading" for level in range(1, 7)},
    "article": "article",
    "aside": "complementary",
    "button": "button",
    "dialog": "dialog",
    "fieldset": "group",
    "footer": "contentinfo",
    "form": "form",
    "header": "banner",
    "img": "img",
    "li": "listitem",
    "main": "main",
    "menu": "list",
    "nav": "navigation",
    "ol": "list",
    "p": "paragraph",
    "search": "search",
    "summary": "button",
    "table": "table",
    "td": "cell",
    "textarea": "textbox",
    "th": "columnheader",
    "tr": "row",
    "ul": "list",
}
_INPUT_ROLES = {
    **dict.fromkeys(("button", "submit", "reset", "image", "file", "color"), "button"),
    "checkbox": "checkbox",
    "hidden": "",
    "number": "spinbutton",
    "radio": "radio",
    "range": "slider",
    "search": "searchbox",
}


def is_rich_editor(node: Node) -> bool:
    return "contenteditable" in node.attrs and node.attrs["contenteditable"].lower() in ("", "true", "plaintext-only")


def takes_keys(node: Node) -> bool:
    """A script's slider, or one section of a date: it has a value, but only single keys change it."""
    return node.tag != "input" and node.attr("role") in ("slider", "spinbutton")


def takes_text(node: Node) -> bool:
    if node.tag == "input":
        return _INPUT_ROLES.get(node.input_type or "", "textbox") in TEXT_ROLES | {"slider"}
    return (node.tag == "textarea" or is_rich_editor(node)) and not takes_keys(node)


def role_of(node: Node) -> str:
    """The role, or "" for an element with no meaning of its own."""
    for role in node.attr("role").lower().split():
        if role in _KNOWN_ROLES or role in _BASE_ROLES:
            return _BASE_ROLES.get(role, role)
    if node.input_type:
        role = _INPUT_ROLES.get(node.input_type, "textbox")
        suggests = role == "textbox" and "list" in node.attrs and node.input_type != "password"
        return "combobox" if suggests else role
    if node.tag in ("a", "area"):
        return "link" if "href" in node.attrs else ""
    if node.tag == "select":
        is_list = "multiple" in node.attrs or node.attr("size") not in ("", "0", "1")
        return "listbox" if is_list else "combobox"
    return "textbox" if is_rich_editor(node) else _TAG_ROLES.get(node.tag, "")
