"""How far training error flatters each model: simulated, beside the theory."""

import pandas as pd
from markupsafe import Markup

from core.arrays import Floats
from core.tables import model_table

from ...drawing.markup import heading, row, table
from ...drawing.words import amount, brief, counted
from ..base import Context


def _optimism(context: Context) -> dict[str, Floats]:
    run, settings = context.run, context.settings
    return {
        "df": run.df,
        "simulated": run.average.in_sample - run.average.train,
        "theory": 2 * run.df * settings.sigma2 / settings.n,
    }


def optimism_to_download(context: Context) -> pd.DataFrame:
    return model_table(context.family, **_optimism(context))


def optimism_table(context: Context, focus: int) -> Markup:
    df, simulated, theory = _optimism(context).values()
    sets = counted(context.run.settings.B, "set")
    return table(
        f"Optimism at n = {context.settings.n}: in-sample minus training error",
        [map(heading, ["Model", "p = df", f"average of {sets}", "2pσ²/n"])],
        (
            row(
                name,
                [brief(df[model], 3), amount(simulated[model], 3), amount(theory[model], 3)],
                "best" if model == focus else None,
            )
            for model, name in enumerate(context.family.names)
        ),
    )
