"""How far training error flatters each model: simulated, beside the theory."""

import pandas as pd
from markupsafe import Markup

from core.arrays import Floats
from core.tables import model_table

from ...drawing.markup import Content, heading, margined, row, table
from ...drawing.words import amount, counted, degrees_of_freedom, uncertain
from ..context import Context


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
        [map(heading, ["Model", "p = df", f"average of {sets}", "2pσ²/n"])],
        (
            row(name, cells(model), "best" if family.values[model] == focus else None)
            for model, name in enumerate(family.names)
        ),
    )
