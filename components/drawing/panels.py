"""The empty frames that a view lays out once, and fills with each reply."""

from markupsafe import Markup

from .markup import Content, tag


def panel(plot_id: str, title: str, kind: str = "") -> Markup:
    """A graph with its title, downloads and caption. The caption's id is `<plot_id>-caption`."""
    downloads = [
        tag("button", form.upper(), data_image=form, aria_label=f"Download {form.upper()}: {title}")
        for form in ("png", "svg")
    ]
    return tag(
        "figure",
        tag("div", tag("h3", title), tag("span", downloads), class_="panel-title"),
        tag("div", id=plot_id, class_="plot", role="img", aria_label=title),
        tag("figcaption", id=f"{plot_id}-caption"),
        class_=f"panel {kind}",
    )


def table_panel(table_id: str, label: str, kind: str = "") -> Markup:
    scrolls = {"role": "group", "tabindex": 0, "aria_label": label}  # so that a keyboard can
    return tag("div", tag("table", id=table_id), class_=f"table-panel {kind}", **scrolls)


def takeaways(name: str) -> Markup:
    return tag("div", id=f"{name}-takeaways", class_="takeaways")


def pair(*children: Content, kind: str = "") -> Markup:
    return tag("div", children, class_=f"pair {kind}")
