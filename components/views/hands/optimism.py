"""How far training error flatters each model: simulated, beside the theory."""

import pandas as pd
from markupsafe import Markup

from core.arrays import Floats
from core.tables import model_table

from ...drawing.layers import Layer
from ...drawing.markup import Content, margined, table
from ...drawing.words import amount, counted, degrees_of_freedom, uncertain
from ..context import Context

OPTIMISM = Layer(
    "optimism", "Optimism", is_usual=False, needs_truth=True, holds=("optimism-table",)
)


def _optimism(context: Context) -> dict[str, Floats]:
    average, df = context.run.average, context.df
    per_df = 2 * context.settings.sigma2 / context.settings.n
    return {
        "df": df.value,
        "simulated": average.in_sample - average.train,
        "theory": per_df * df.value if per_df else 0 * average.train,
        "theory_se": per_df * df.se if per_df else 0 * average.train,
    }


def optimism_to_download(context: Context) -> pd.DataFrame:
    return model_table(context.family, **_optimism(context))


def optimism_table(context: Context, focus: float) -> Markup:
    _, simulated, theory, se = _optimism(context).values()
    sets, family = counted(context.run.settings.B, "set"), context.family

    def cells(model: int) -> list[Content]:
        wanted = uncertain(theory[model], se[model]) if se[model] else amount(theory[model], 3)
        df = degrees_of_freedom(context.df, model)
        return [margined(df), amount(simulated[model], 3), margined(wanted)]

    return table(
        f"Optimism at n = {context.settings.n}: in-sample minus training error",
        ["Model", "p = df", f"average of {sets}", "2pσ²/n"],
        ((name, cells(model)) for model, name in enumerate(family.names)),
        family.values.index(focus) if focus in family.values else None,
    )
