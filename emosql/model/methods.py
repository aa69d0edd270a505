"""The methods. Choices, help, views, macros and the PostgreSQL script all come from this list."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Method:
    name: str
    view: str
    about: str  # ends the comment on its view
    weights: str  # the file in sql/ that gives its row per term
    kept: str = "true"  # the column of the model that says which words it uses
    view_file: str = "dictionary"
    damps_counts: bool = False  # a word that comes n times counts 1 + ln n
    is_amplified: bool = False  # it takes --amplify and --idf
    is_fitted: bool = False  # it has an intercept, audiences and ranges


def _pruned(rule: str, emotion: str) -> Method:
    about = f"less the words likelier to turn up than to evoke their {emotion} emotion"
    return Method(f"rtf-{rule}", f"dictionary_{rule}", about, "rtf_weights", f"kept_by_{rule}")


REFINED = Method(
    "refined",
    "dictionary_refined",
    "a ridge regression",
    "refined_weights",
    view_file="dictionary_refined",
    damps_counts=True,
    is_fitted=True,
)
RTF = Method("rtf", "dictionary", "the mean of each word's documents", "rtf_weights")
METHODS = {
    method.name: method
    for method in (
        REFINED,
        RTF,
        _pruned("max", "strongest"),
        _pruned("ave", "average"),
        _pruned("min", "rarest"),
        Method(
            "tfidf",
            "dictionary_tfidf",
            "with --amplify 1 the same as rtf",
            "tfidf_weights",
            is_amplified=True,
        ),
    )
}
