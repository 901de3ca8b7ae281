"""A Dash component for fixed HTML."""

from dash.development.base_component import Component

from ..drawing.markup import Content, join


class Native(Component):
    """Holds native inputs and MathML, which Dash has no components for.

    React never looks inside. So a drag costs it nothing, and a callback stays quick: Dash
    consults every component on the page several times for each one.
    """

    _namespace = "lab"  # assets/js/base.js
    _type = "Native"

    def __init__(self, *content: Content) -> None:
        self._prop_names = self.available_properties = ["markup"]
        self._valid_wildcard_attributes = self.available_wildcard_properties = []
        super().__init__(markup=str(join(content)))
