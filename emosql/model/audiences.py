"""Runs sql/model/audience/: what each audience adds to the common model."""

from emosql.engine.scope import S
from emosql.model import refining

FITTING_DOCUMENTS_PER_PENALTY = 10 / 3  # so that a large penalty silences the offsets too


def fitted(scope: S, penalty: float) -> S:
    """Binds `audiences` and `audience_weights`, given the `residuals` of the common model."""
    common = scope.given(fitting_documents=FITTING_DOCUMENTS_PER_PENALTY * penalty)
    common = common.keep("residuals", "offsets", "members").snapshot("audience_terms")
    own = common.keep("audience_counts").unbind(
        "refined", "intercepts", "audiences", "audience_weights"
    )
    own = own.using(
        counts="audience_counts", frequencies="audience_terms", errors="members", offsets="offsets"
    )
    own = refining.fitted(refining.started(own), penalty)
    return scope.bind(
        audiences=own.relation("audiences"), audience_weights=own.relation("audience_weights")
    )
