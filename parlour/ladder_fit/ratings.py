"""Puts a fit on the scale of people's ratings."""

from collections.abc import Iterable, Sequence

import numpy as np

from parlour.ladder_fit.bradley_terry import fit
from parlour_engine.ladder.fit_messages import FitJob, Rated
from parlour_engine.rating_model import POINTS_PER_LOG_ODDS, STANDARD_ERRORS_FOR_95_PERCENT


def rate(job: FitJob, totals: Iterable[Sequence[int]]) -> list[Rated]:
    """`totals` are HeadToHeads. Those against somebody who is not in the job are left out."""
    size, index = len(job.entrants), {id: number for number, id in enumerate(job.entrants)}
    rows = [(index[a], index[b], *rest) for a, b, *rest in totals if b in index]
    fitted = fit(size, job.seats, rows)
    mean = np.full(size, 1 / size)
    anchor = mean if job.anchor is None else np.eye(size)[index[job.anchor]]
    leads = fitted.strengths - anchor @ fitted.strengths
    ratings = job.anchor_rating + POINTS_PER_LOG_ODDS * leads
    margins = STANDARD_ERRORS_FOR_95_PERCENT * POINTS_PER_LOG_ODDS * fitted.errors_from(anchor)
    variances = fitted.errors_from(mean) ** 2
    columns = ratings, ratings - margins, ratings + margins, fitted.strengths, variances
    return [Rated(*row) for row in np.column_stack(columns).tolist()]
