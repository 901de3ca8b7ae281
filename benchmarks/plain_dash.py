"""The baseline page: the same core, with Dash's usual wiring and a trace for every curve."""

import numpy as np
import plotly.graph_objects as go
from dash import Dash, Input, Output, dcc, html

from core import Settings, simulate
from core.experiment.fitted import Fitted

app = Dash(__name__, health_endpoint="health")
server = app.server
app.layout = html.Div(
    [
        dcc.Slider(2, 200, 1, value=25, id="n", updatemode="drag", marks=None),
        dcc.Input(id="seed", type="number", value=0),
        html.Div(
            [dcc.Graph(id="fit-plot"), dcc.Graph(id="error-plot")],
            style={"display": "grid", "gridTemplateColumns": "1fr 1fr"},
        ),
        html.Table(id="error-table"),
    ]
)


@app.callback(
    Output("fit-plot", "figure"),
    Output("error-plot", "figure"),
    Output("error-table", "children"),
    Input("n", "value"),
    Input("seed", "value"),
)
def update(n, seed):
    settings = Settings(n=n, seed=seed, max_degree=min(5, n - 1))
    run, fit, at = simulate(settings), Fitted.one_set(settings, 0), np.linspace(-1, 1, 201)
    x, y = fit.points()
    fits, errors = go.Figure(go.Scatter(x=x, y=y, mode="markers")), go.Figure()
    for curve in (settings.truth(at), *fit.curves(at)[..., 0]):
        fits.add_scatter(x=settings.span.to_x(at), y=curve)
    for line in (*run.train[:100], *run.test[:100], *run.average):
        errors.add_scatter(y=line, mode="lines", line={"width": 1}, showlegend=False)
    rows = [html.Tr([html.Td(f"{e:.2f}") for e in row]) for row in np.transpose(run.average)]
    return fits, errors, html.Tbody(rows)
